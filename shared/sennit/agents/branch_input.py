"""What a branch was given, in the forms by which a replay compares it with a stored one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from sennit.agents.stored_values import freeze
from sennit.values.results import digest

_WORD = re.compile(r"\w(?:[\w.@/-]*\w)?")
_DATES = ("%Y-%m-%d", "%B %d, %Y", "%d %B %Y", "%m/%d/%Y", "%d/%m/%Y", "%A")
_CLOCK = re.compile(r"(?<![\d:])(\d\d:\d\d)(?::\d\d(?:\.\d+)?)?|\b(\d{10})(?:\d{3})?(?:\.\d+)?\b")


class Fact(NamedTuple):
    """The digests of a text or id that a branch's tools are given."""

    exact: str
    timeless: str
    # False if the calling agent holds it too.
    is_own: bool
    is_made_up: bool


@dataclass
class BranchInput:
    """`who` does the work, such as an agent's name and tools. `given` is the work."""

    who: list[Any]
    given: Any
    facts: list[Fact] = field(default_factory=list)
    # The text of each message that an agent already has.
    history: list[str] = field(default_factory=list)

    @cached_property
    def exact(self) -> str:
        facts = [fact.exact for fact in self.facts if fact.is_own]
        return digest(self.who, freeze(self.given), facts, self.history)

    @cached_property
    def subject(self) -> list[list[str]]:
        """The facts that a replay must give again, each in either of its forms."""
        return [[f.exact, f.timeless] for f in self.facts if f.is_own and not f.is_made_up]

    @cached_property
    def heard(self) -> set[str]:
        return words_in(self.history)

    @cached_property
    def marks(self) -> list[str]:
        return [digest(each) for each in self.who]

    @cached_property
    def timeless(self) -> str:
        return timeless_digest(self.given)

    @cached_property
    def words(self) -> set[str]:
        return words_in(freeze(self.given))


def timeless_digest(value: Any) -> str:
    """A digest that leaves out the present date and time, which many prompts hold."""
    return digest(_without_now(repr(freeze(value))))


def numbers_in(words: set[str]) -> set[str]:
    """Of words such as INV-1001. One with many, such as a UUID, would match by chance."""
    return {found[1] for word in words if (found := re.fullmatch(r"\D*(\d+)\D*", word))}


def words_in(value: Any) -> set[str]:
    return {word for text in _texts(value) for word in _WORD.findall(text.casefold())}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and value.get("sennit.kind") == "bytes":
        return
    if isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts(member)
    elif value is not None:
        yield str(value)


def _without_now(text: str) -> str:
    now = datetime.now(UTC)
    moments = [at - timedelta(minutes=ago) for at in (now, now.astimezone()) for ago in (0, 1)]
    minutes = {f"{moment:%H:%M}" for moment in moments}

    def mask(found: re.Match[str]) -> str:
        is_now = found[1] in minutes if found[1] else abs(int(found[2]) - now.timestamp()) < 120
        return "<time>" if is_now else found[0]

    for date in {moment.strftime(form) for moment in moments for form in _DATES}:
        text = text.replace(date, "<date>")
    return _CLOCK.sub(mask, text)
