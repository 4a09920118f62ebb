"""A task's events as plain text, which cannot take back what it has sent."""

from itertools import takewhile

from sennit.values.results import Event, Result

RESTART = "[the passage restarts]"


class PlainText:
    """Turns one task's events into text to print, and marks where the answer was rewritten."""

    def __init__(self) -> None:
        self._answer = ""

    def piece(self, event: Event) -> str:
        if event.type != "text":
            return ""
        before = self._answer
        self._answer = before + event.text if event.append else event.text
        if self._answer.startswith(before):
            return self._answer[len(before) :]
        sent, lines = before.split("\n")[:-1], self._answer.split("\n")
        same = sum(takewhile(bool, map(str.__eq__, sent, lines[:-1])))
        return "\n".join([_end_of_line(before) + RESTART, *lines[same:]])

    def end_of_line(self) -> str:
        return _end_of_line(self._answer)

    def ending(self, result: Result) -> str:
        files = (f"file: {file.path(result.task_id)}\n" for file in result.files)
        listed = self.end_of_line() + "".join(files)
        if result.request:
            return f"{listed}{result.request.text}\n{result.request.role_line()}"
        if result.state == "completed":
            return listed
        why = result.error.message if result.error else f"the task was {result.state}"
        late = result.hop.describe_late_calls() if result.hop else ""
        return listed + (late and f"{late}\n") + _error_line(why)

    def failure(self, message: str) -> str:
        return self.end_of_line() + _error_line(message)


def _error_line(message: str) -> str:
    return f"error: {' '.join(message.split())}\n"


def _end_of_line(text: str) -> str:
    return "\n" if text and not text.endswith("\n") else ""
