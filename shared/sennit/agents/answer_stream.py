"""One model reply on its way into the answer: as it comes, or a screened paragraph at a time."""

import re
from collections.abc import Callable

from sennit.engine.turn import Turn

Screen = Callable[[str], str | None]


class AnswerStream:
    """Writes a model's text into the answer, after a gap that parts it from earlier text."""

    def __init__(self, turn: Turn, screen: Screen | None) -> None:
        self._turn = turn
        self._screen = screen
        self._has_begun = False
        self._held = ""

    def add(self, text: str) -> None:
        if self._screen is None:
            self._say(text)
            return
        *paragraphs, self._held = re.split(r"\n[^\S\n]*\n", self._held + text)
        for paragraph in paragraphs:
            if paragraph.strip() and (passed := self._screen(paragraph.strip("\n"))):
                self._say(f"{passed}\n\n")

    def end(self) -> None:
        if self._held:
            self.add("\n\n")

    def _say(self, text: str) -> None:
        before = "" if self._has_begun else self._turn.answer.text()
        self._has_begun = True
        self._turn.say(f"\n\n{text}" if before and not before[-1].isspace() else text)
