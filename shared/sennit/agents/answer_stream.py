"""One model reply on its way into the answer: as it comes, or a screened paragraph at a time."""

import re
from collections.abc import Callable

Screen = Callable[[str], str | None]


class AnswerStream:
    """Writes a model's text into the answer, after `gap`, which parts it from earlier text."""

    def __init__(self, say: Callable[[str], None], screen: Screen | None, gap: str) -> None:
        self._say = say
        self._screen = screen
        self._gap = gap
        self._held = ""

    def add(self, text: str) -> None:
        if self._screen is None:
            self._say(self._gap + text)
            self._gap = ""
            return
        *paragraphs, self._held = re.split(r"\n[^\S\n]*\n", self._held + text)
        for paragraph in paragraphs:
            if paragraph.strip() and (passed := self._screen(paragraph.strip("\n"))):
                self._say(f"{self._gap}{passed}\n\n")
                self._gap = ""

    def end(self) -> None:
        if self._held:
            self.add("\n\n")
