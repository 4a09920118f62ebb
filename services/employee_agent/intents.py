"""Tells which kind of answer a question asks for, and takes out the words that say so."""

import re
from collections.abc import Sequence
from dataclasses import replace

from employee_agent.catalog import Catalog
from employee_agent.clauses import MAX_HOLDERS
from employee_agent.cursor import Cursor, DeclinedError, found_in
from employee_agent.lexer import QuestionToken
from employee_agent.query import Analysis, Reason
from employee_agent.roles import WordRole

_ASPECTS = {
    WordRole.LOCATION_WORD: "location",
    WordRole.WHERE: "location",
    WordRole.TEAM_WORD: "team",
    WordRole.TITLE_WORD: "title",
    WordRole.AVAILABILITY_WORD: "availability",
    WordRole.LEVEL_WORD: "level",
    WordRole.SKILLS: "skill",
}
_ASPECT = "(LOCATION_WORD|TEAM_WORD|TITLE_WORD|AVAILABILITY_WORD|LEVEL_WORD)"
_NOUN = "(PEOPLE|JOB|TITLE|HOLDER|RANK)"


class _RemainingTokens:
    """A question's tokens, from which each rule removes those that it has understood."""

    def __init__(self, tokens: Sequence[QuestionToken]) -> None:
        self.tokens = list(tokens)

    def has(self, pattern: str) -> bool:
        return bool(found_in(self.tokens, pattern))

    def take(self, pattern: str) -> list[QuestionToken]:
        """Takes each match out, or its group `it`. A filler stays, so that no new pairs form."""
        taken = []
        for found in found_in(self.tokens, pattern):
            for at in range(*found.span("it" if "it" in found.re.groupindex else 0)):
                taken.append(self.tokens[at])
                self.tokens[at] = replace(self.tokens[at], role=WordRole.FILLER, amount=None)
        return taken

    def number(self, pattern: str) -> int | None:
        """Takes the one bare number that stands where the pattern's group `it` does."""
        amounts = [self.tokens[f.start("it")].amount for f in found_in(self.tokens, pattern)]
        if len(amounts) != 1 or not amounts[0] or not amounts[0].is_bare or not amounts[0].low:
            return None
        self.take(pattern)
        return int(amounts[0].low)


def extract_intent(
    tokens: Sequence[QuestionToken], person: str | None, has_preferences: bool, catalog: Catalog
) -> tuple[list[QuestionToken], Analysis | None, int | None]:
    """Returns the remaining tokens, the analysis without conditions, and the number wanted."""
    words = _RemainingTokens(tokens)
    # In "their German" and "when we need", these are no sign of anyone's absence.
    for at, token in enumerate(tokens):
        if token.role is WordRole.WHILE and token.text.lower() in ("their", "job", "work", "shift"):
            words.tokens[at] = replace(token, role=WordRole.FILLER)
    if words.has("^ WHICH SKILLS THERE ARTICLE? CLOSEST") and not words.has("SKILL|NAME"):
        words.take("CLOSEST")  # "Which skills do we have most of?"
    for found in found_in(tokens, "HELD (?= ARTICLE? SKILL)"):
        if tokens[found.start()].text.lower() in ("hold", "holds"):
            words.tokens[found.start()] = replace(tokens[found.start()], role=WordRole.HAVE)
    for found in found_in(tokens, "BY (?=PLACE|TEAM)"):
        if tokens[found.start()].text.lower().startswith("across"):
            words.tokens[found.start()] = replace(tokens[found.start()], role=WordRole.BASED)
    intent = _about_a_person(words, person) if person else _risks(words)
    intent = (
        intent or _near_misses(words, has_preferences) or _team(words) or _breakdown(words, catalog)
    )
    intent = intent or _ranking(words, has_preferences, catalog)
    if words.has("COVER .* SKILL .* (AND|COMMA) .* SKILL") and not intent:
        # One person who has them all, or several between them?
        raise DeclinedError(Reason.SCOPE, Cursor(tokens).text(0))
    wanted = None
    if not intent or intent.kind in ("ranking", "stand_ins"):
        before_a_noun = f"(?P<it>AMOUNT) (SKILL|STATE|RANK|TEAM|PLACE|FILLER|MEASURE|OR)* {_NOUN}"
        wanted = words.number(f"^ [^ SKILL]*? {before_a_noun}")
        words.take(
            "ONLY (?= (IN|BASED|ARTICLE|PEOPLE|THOSE|WHO|BE)* (PLACE|TEAM|STATE|RANK|TITLE))"
        )
    words.take("(?<=PLACE|TEAM|STATE|RANK|TITLE) PEOPLE? (?P<it>ONLY) (?=COMMA|STOP|CLOSE|$)")
    if intent:
        words.take(
            "ONLY (?= (IN|BASED|ARTICLE|PEOPLE|THOSE|WHO|BE|HAVE)* (PLACE|TEAM|STATE|RANK|TITLE))"
        )
    return words.tokens, intent, wanted


def _about_a_person(words: _RemainingTokens, person: str) -> Analysis:
    at_risk = words.has("RISK | ONLY NAME .* (HAVE|KNOW|HELD) | SKILLS .* ONLY NAME")
    if at_risk and words.has("STAND_IN|COVER"):
        raise DeclinedError(Reason.SCOPE, Cursor(words.tokens).text(0))
    if at_risk:
        intent = _risks(words, certain=True) or Analysis("risks")
    elif words.has("STAND_IN|COVER|CLOSEST"):
        top = words.number("BEST (?P<it>AMOUNT)") or words.number("(?P<it>AMOUNT) BEST? STAND_IN")
        intent = Analysis("stand_ins", top=top)
        words.take("STAND_IN|CLOSEST|BEST|GAPS|MOST|BY SKILLS")
        if not words.has("SKILL"):
            words.take("COVER|SKILLS|HOLDER|KNOW|BY")
    else:
        raise DeclinedError(Reason.WORDS, person)
    words.take("NAME (TITLE_WORD|SKILLS|LEVEL_WORD)? | ABSENT | WHILE")
    return replace(intent, person=person)


def _risks(words: _RemainingTokens, certain: bool = False) -> Analysis | None:
    few = f"(?P<it>AMOUNT) (STATE|RANK|TEAM|PLACE|OF|EVERY|ARTICLE)* ({_NOUN}|HELD)"
    about_skills = words.has("SKILLS|KINDS|WHERE|HELD|^WHICH (BE|DO|CAN)") and not words.has(
        "SKILL"
    )
    if not (certain or words.has("RISK") or (about_skills and words.has(few))):
        return None
    amounts = [t.amount for t in words.take(few) or words.take("RISK (OF|BE)? (?P<it>AMOUNT)")]
    holders = (1, 1)
    if len(amounts) == 1 and (amount := amounts[0]):
        low, high = (int(amount.low),) * 2 if amount.is_bare else amount.whole_numbers()
        holders = (1 if words.take("OR_FEWER") else low or 1, high or 0)
    if len(set(amounts)) > 1 or not holders[0] <= holders[1] <= MAX_HOLDERS:
        raise DeclinedError(Reason.WORDS, Cursor(words.tokens).text(0))
    words.take("RISK|HELD|SKILLS|KINDS|ONLY|WHERE|KNOW|BY|COVER|RAREST|WHILE|HOLDER")
    words.take("ABSENT|NOBODY")
    return Analysis("risks", holders=holders)


def _near_misses(words: _RemainingTokens, has_preferences: bool) -> Analysis | None:
    if has_preferences or not words.has("CLOSEST"):
        return None
    words.take("CLOSEST|NOBODY|GAPS|BEST|MOST|BY")
    words.take("OR (?=FILLER)")
    top = words.number("(?P<it>AMOUNT) FILLER* PEOPLE")
    if not words.has("SKILL"):
        words.take("SKILLS")
    # "All in one person" sets no limit on the list.
    return Analysis("near_misses", top=top if top != 1 else None)


def _team(words: _RemainingTokens) -> Analysis | None:
    a_team = (
        "(^|LIST|ARTICLE|WHICH) TEAM_WORD .* COVER | (^|LIST) ARTICLE? TEAM_WORD (WITH|THAT|FILLER)"
    )
    # "Can two people cover…?" is answered by the smallest team.
    several = words.has("COVER") and words.number("^ (CAN|FILLER) (?P<it>AMOUNT) PEOPLE COVER")
    if not (several or words.has(f"FEWEST|TEAM_UP|{a_team}")) or words.has(f"WHICH {_ASPECT}"):
        return None
    words.take("FEWEST|TEAM_UP|TEAM_WORD|BEST|BY|HELD|WHILE|WHERE")
    return Analysis("team")


def _breakdown(words: _RemainingTokens, catalog: Catalog) -> Analysis | None:
    if words.has("BEST|LONGEST") and not words.has(
        "BEST AMOUNT? COMMON? (TEAM|PLACE)? SKILLS (?!IN SKILL) | COMMON | RAREST"
    ):
        return None
    rarest = words.has("RAREST")
    grouping = f"""(BY|EVERY) (ARTICLE|EVERY)? (?P<a>{_ASPECT}) | WHICH (?P<b>{_ASPECT})
        | (?P<c>WHERE) | (?P<d>{_ASPECT}) (BREAKDOWN|BY $)
        | (BREAKDOWN OF|COMMON) (SKILL|ARTICLE)* (?P<e>{_ASPECT})"""
    places = [found.start(found.lastgroup or 0) for found in found_in(words.tokens, grouping)]
    aspects = {_ASPECTS[words.tokens[at].role] for at in places}
    of_skills = """(COMMON|RAREST|BEST AMOUNT?|BY|EVERY|BREAKDOWN OF) (TEAM|PLACE|FILLER)* SKILLS
        | SKILLS (BREAKDOWN | BE ARTICLE? (COMMON|RAREST))
        | (WHICH|COUNT) FILLER? SKILLS (DO|BE|THERE|HAVE|COMMON) (?! .* (LIST|MUST))"""
    no_one = not words.has("SKILL|WHO|PEOPLE|MUST|. LIST|MEASURE") and words.has("SKILLS")
    named = [token.text.lower() for token in words.tokens if token.role is WordRole.SKILLS]
    if (words.has(of_skills) or no_one) and any("skill" in w or "competenc" in w for w in named):
        aspects.add("skill")
    if len(aspects) > 1 and words.has("SKILL SKILLS") and not words.has("COMMON|RAREST"):
        aspects.discard("skill")  # "Python skills by team"
    if len(aspects) != 1:
        return None
    [by] = aspects
    if by != "skill" and (column := {"level": "levels"}.get(by, by)) not in catalog.columns:
        raise DeclinedError(Reason.NO_COLUMN, words.tokens[places[0]].text, column=column)
    # "Which teams have no Python?" asks for groups that a count leaves out.
    asks_which = words.has(f"WHERE | WHICH {_ASPECT}")
    other = (
        "NOT|WITHOUT|LACK|NEITHER|FEWEST|NOBODY|WHO .* (WHERE|WHICH)|WHERE (CAN|DO|FILLER)* LIST"
    )
    if by != "skill" and (rarest or (asks_which and words.has(other))):
        return None
    top = words.number("BEST (?P<it>AMOUNT)") or words.number(
        "(?P<it>AMOUNT) (SKILLS BE ARTICLE?)? (COMMON|RAREST)"
    )
    words.take("BY|BREAKDOWN|COMMON|RAREST|MOST|BEST")
    words.take("|".join(role.name for role, aspect in _ASPECTS.items() if aspect == by))
    if by == "skill" and not words.has("SKILL"):
        words.take("KNOW|HELD")
    return Analysis("breakdown", by=by, rarest_first=rarest, top=top)


def _ranking(words: _RemainingTokens, has_preferences: bool, catalog: Catalog) -> Analysis | None:
    if not has_preferences and not words.has("BEST|LONGEST"):
        return None
    top = words.number("(BEST|LONGEST) (?P<it>AMOUNT)") or words.number(
        "(?P<it>AMOUNT) (BEST|LONGEST)"
    )
    said = words.take("BY? WHILE? (LEVEL_WORD|YEARS_WORD) | BY SKILLS | BEST | LONGEST")
    words.take("BY (?=SKILL)")
    if has_preferences:
        words.take("CLOSEST|GAPS|BY")
    text = Cursor(said).text(0)
    by = "years" if re.search("year|longest|experience", text.lower()) else "levels"
    if has_preferences and by == "levels":
        return Analysis("ranking", top=top)
    # Where there are only levels, they tell who is "most experienced"; and the same for years.
    if by not in catalog.columns and not re.search("year|longest|level|rat", text.lower()):
        by = next((other for other in ("levels", "years") if other in catalog.columns), by)
    if by not in catalog.columns:
        raise DeclinedError(Reason.NO_COLUMN, text, column=by)
    return Analysis("ranking", by=by, top=top)
