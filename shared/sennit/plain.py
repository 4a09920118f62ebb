"""A task's events as plain text, which cannot take back what it has sent."""

from itertools import takewhile

from sennit.results import Event, Result

RESTART = "[the passage restarts]"


class PlainText:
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
        if result.request:
            return f"{self.end_of_line()}{result.request.text}\n"
        if result.state == "completed":
            return self.end_of_line()
        return self.failure(
            result.error.message if result.error else f"the task was {result.state}"
        )

    def failure(self, message: str) -> str:
        return f"{self.end_of_line()}error: {' '.join(message.split())}\n"


def _end_of_line(text: str) -> str:
    return "\n" if text and not text.endswith("\n") else ""
