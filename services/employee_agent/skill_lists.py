"""Reads skills in a row: "Python, AWS and either Java or Go"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from employee_agent.catalog import Catalog
from employee_agent.cursor import AmbiguityError, Cursor, DeclinedError, roles
from employee_agent.phrases import ORDINARY_WORDS
from employee_agent.query import ANY, Condition, Measure, Reason, Term, joined
from employee_agent.roles import WordRole
from employee_agent.words import keys_of

_NEXT = "(?= ARTICLE? (SKILL|UNKNOWN) | OPEN | BOTH | ALL_OF | EITHER | ANY_OF)"


@dataclass(frozen=True)
class SkillList:
    """Skills in a row, and the word that links them."""

    items: tuple[Condition, ...]
    # The word between the items; "comma" if there is none but commas, or only one item.
    link: Literal["and", "or", "comma"]
    # BOTH, ALL_OF, EITHER or ANY_OF, if the whole list is one such phrase.
    quantifier: WordRole | None = None

    @property
    def condition(self) -> Condition:
        return joined("or" if self.link == "or" else "and", self.items)


@dataclass(frozen=True)
class ListReader:
    """Parses one list of skills at the cursor."""

    cursor: Cursor
    catalog: Catalog
    bracketed: Callable[[], Condition]
    widely: bool
    negative: bool

    def read(self) -> SkillList:
        cursor, start = self.cursor, self.cursor.at
        first = self._item()
        items = [first.condition]
        links: list[WordRole] = []
        conjunction = "(AND|OR|NOR)" if self.negative else "(AND|OR)"
        while True:
            # "A, B, and C" is one list; the comma of "A or B, and C" ends one.
            comma = "COMMA?" if links[-1:] == [WordRole.COMMA] else ""
            between = cursor.take(f"({comma} {conjunction} | COMMA NOR | COMMA | SLASH) {_NEXT}")
            if not between:
                break
            if between[-1].role is WordRole.NOR and not self.negative:
                raise cursor.not_understood(start)
            links.append(WordRole.OR if between[-1].role is WordRole.NOR else between[-1].role)
            items.append(self._item().condition)
        if not links:
            return first

        words = set(links) - {WordRole.COMMA}
        if WordRole.SLASH in words or len(words) > 1 or (words and links[-1] is WordRole.COMMA):
            raise cursor.either(start, _bracketings(items, links))
        if not words:
            return SkillList(tuple(items), "comma")
        return SkillList(tuple(items), "or" if WordRole.OR in words else "and")

    def _item(self) -> SkillList:
        cursor = self.cursor
        if cursor.take("OPEN"):
            inner = self.bracketed()
            if not cursor.take("CLOSE"):
                raise cursor.not_understood()
            cursor.take("SKILLS*")
            return SkillList((inner,), "comma")
        if quantifier := cursor.take("BOTH | ALL_OF | EITHER | ANY_OF"):
            return self._quantified(quantifier[0].role)
        return SkillList((self._term(),), "comma")

    def _quantified(self, quantifier: WordRole) -> SkillList:
        cursor, start = self.cursor, self.cursor.at - 1
        cursor.take("IN")
        items = [self._item().condition]
        while cursor.take(f"COMMA {_NEXT}"):
            items.append(self._item().condition)
        link = "OR" if quantifier is WordRole.EITHER else "AND"
        # "Any of A, B and C" offers a choice just as "any of A, B or C" does.
        if quantifier is WordRole.ANY_OF and cursor.sees("COMMA? OR"):
            link = "OR"
        comma = "COMMA?" if len(items) > 1 else ""
        while cursor.take(f"{comma} {link} {_NEXT}"):
            items.append(self._item().condition)
            comma = ""
        if len(items) == 1:
            raise cursor.not_understood(start)
        every = quantifier in (WordRole.BOTH, WordRole.ALL_OF)
        return SkillList(tuple(items), "and" if every else "or", quantifier)

    def _term(self) -> Term:
        cursor, start = self.cursor, self.cursor.at
        if unheard_of := self._unheard_of_skill():
            # It may be a skill that no one has, or a person, a client or a condition.
            self._check_is_whole(unheard_of, unheard_of)
            names = [*self.catalog.near(unheard_of), unheard_of]
            raise AmbiguityError(Reason.UNKNOWN_SKILL, unheard_of, map(self.catalog.term, names))
        cursor.at = start
        cursor.take("ARTICLE")
        named = cursor.take("SKILL FIELD*")
        if not named or not named[0].meaning:
            raise cursor.not_understood(start)
        said, meaning = " ".join(token.text for token in named), named[0].meaning
        trailing = roles(cursor.take("RELATED? (FIELD|KINDS|SKILLS)*"))
        # "Cloud tools" is the topic, but "Python tools" is not Python.
        if WordRole.KINDS in trailing and not meaning.related:
            raise DeclinedError(Reason.WORDS, cursor.text(start, cursor.at))
        term = meaning.term(
            said, self.widely or bool(trailing & {WordRole.RELATED, WordRole.KINDS})
        )
        if term.absent:
            self._check_is_whole(said, meaning.name, named[0].measure)
        return replace(term, measure=named[0].measure)

    def _check_is_whole(self, said: str, name: str, measure: Measure = ANY) -> None:
        if fuller := self.catalog.fuller_names(name):
            terms = (Term(skill, (skill,), measure=measure) for skill in fuller[:5])
            raise AmbiguityError(Reason.PART_OF_A_NAME, said, terms)

    def _unheard_of_skill(self) -> str | None:
        """Takes unknown words if they stand where a skill does, and look like a name."""
        cursor = self.cursor
        # "Knows X" takes a skill. "Has X" takes anything, and so does "... and X".
        governed = cursor.follows("KNOW | SKILLS (IN|OF|WITH)")
        owned = cursor.follows("HAVE|WITH")
        tokens = cursor.take("SKILL? UNKNOWN SKILL? FIELD*")
        if not tokens or self.negative or self.widely or cursor.sees("RELATED"):
            return None
        if any(token.meaning and (token.meaning.same or token.meaning.related) for token in tokens):
            return None
        said = " ".join(token.text for token in tokens)
        # One small word before "skills" tends to be an adjective: "transferable skills".
        labelled = owned and cursor.sees("SKILLS") and (" " in said or said[0].isupper())
        return said if (governed or labelled) and self._could_be_a_name(said) else None

    def _could_be_a_name(self, said: str) -> bool:
        keys = keys_of(said)
        # A skill inside a longer word, as in "non-Python", means something else is going on.
        pieces = keys_of(re.sub(r"[-._]|'s\b", " ", said))
        return (
            len(keys) <= 3
            and all(re.fullmatch(r"\.?[^\W\d]\w*[+#]*", key) for key in keys)
            and not any(piece in ORDINARY_WORDS or piece == "non" for piece in pieces)
            and not any((m := self.catalog.find((p,))) and m.same for p in pieces)
        )


def _bracketings(items: list[Condition], links: list[WordRole]) -> list[Condition]:
    """The two things that an ambiguous list most likely means."""
    if set(links) == {WordRole.SLASH}:
        return [joined(op, items) for op in ("and", "or")]
    if not set(links) <= {WordRole.AND, WordRole.OR}:
        return []
    options = []
    for loose in (WordRole.OR, WordRole.AND):
        runs = [[items[0]]]
        for link, item in zip(links, items[1:], strict=True):
            if link is loose:
                runs.append([])
            runs[-1].append(item)
        if loose is WordRole.OR:
            options.append(joined("or", (joined("and", run) for run in runs)))
        else:
            options.append(joined("and", (joined("or", run) for run in runs)))
    return options
