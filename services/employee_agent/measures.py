"""Attaches each level and each number of years to the skills that it is about."""

from collections.abc import Sequence
from dataclasses import replace

from employee_agent import wording
from employee_agent.catalog import Catalog
from employee_agent.cursor import Cursor, DeclinedError, found_in, roles
from employee_agent.lexer import QuestionToken
from employee_agent.query import Measure, Reason
from employee_agent.roles import WordRole

_LINK = "(COMMA? (AND|OR) | COMMA | SLASH)"
_EACH = "(BOTH|ALL_OF|ALL_THOSE|EVERY|BY|EITHER|ANY_OF)"
# What may stand between a skill and its measure, when the measure comes last or first.
_CLOSE_BEHIND = "(SKILLS|FIELD|HOLDER|OPEN|IN|BASED|BE|OF|FILLER|ARTICLE|LEVEL_WORD)*"
_FAR_BEHIND = """(SKILLS|FIELD|HOLDER|OPEN|IN|BASED|BE|OF|FILLER|ARTICLE|PEOPLE|JOB|TITLE|RANK|PLACE
    |TEAM|STATE|WHO|THAT|WITH|HAVE|COMMA|AND|THERE|MUST|BREAK|BOTH|EVERY|BY|ALL_THOSE|ONLY|MEASURE|CLOSE|BUT)*"""
_AHEAD = f"""(SKILLS|IN|OF|WITH|BASED|HAVE|KNOW|FILLER|LEVEL_WORD|HOLDER|{_EACH})*"""


def tag_measures(tokens: Sequence[QuestionToken], catalog: Catalog) -> list[QuestionToken]:
    """Marks each amount that is a level or years as a measure, and merges adjacent ones."""
    done = list(tokens)
    # With no unit, "Java 4+" is a level. A bare "Java 8" is more likely a version.
    beside = """SKILL (SKILLS|OPEN|IN|BASED|BE|OF)* (?P<a>AMOUNT) (?!PEOPLE|OF|JOB|TITLE)
        | (?P<b>AMOUNT) (?=(IN|BASED) BOTH? SKILL)"""
    levels = {found.end() - 1 for found in found_in(tokens, beside)}
    for found in found_in(tokens, "(?<=AMOUNT) BY (?=COMMA|STOP|BREAK|AND|$)"):
        done[found.start()] = replace(
            tokens[found.start()], role=WordRole.ALL_THOSE
        )  # "4+ in each"
    for at, token in enumerate(tokens):
        amount = token.amount
        if token.role is WordRole.ANY_LEVEL:
            done[at] = replace(token, role=WordRole.MEASURE)
        elif amount and (amount.unit or (at in levels and not amount.is_bare)):
            measure = amount.measure()
            [column] = measure.columns
            if column not in catalog.columns:
                raise DeclinedError(Reason.NO_COLUMN, token.text, column=column)
            if column == "levels" and not 1 <= amount.low <= amount.high <= catalog.top_level:
                raise DeclinedError(Reason.OFF_THE_SCALE, token.text)
            if column == "levels" and amount.is_bare and amount.low * 5 <= catalog.top_level * 2:
                # So low a level is as likely to be meant exactly as to be a minimum.
                raise DeclinedError(Reason.SCOPE, token.text)
            done[at] = replace(token, role=WordRole.MEASURE, measure=measure)
    pair = """MEASURE (SKILLS|OF)* (AND|COMMA|WITH|FILLER|BASED)* MEASURE
        (?! (SKILLS|OF|IN|WITH)* SKILL)"""
    both_first = "(?<!SKILL) MEASURE AND MEASURE"
    for found in reversed(found_in(done, f"{pair} | {both_first}")):
        first, last = done[found.start()], done[found.end() - 1]
        measure = _together(first, last)
        done[found.start() : found.end()] = [replace(first, measure=measure, end=last.end)]
    return done


def _together(one: QuestionToken, other: QuestionToken) -> Measure:
    if one.measure.bounds.keys() & other.measure.bounds.keys():
        raise DeclinedError(Reason.SCOPE, one.text, other.text)
    return Measure(**one.measure.bounds, **other.measure.bounds)  # type: ignore[arg-type]


def attach_measures(
    tokens: Sequence[QuestionToken], question: str, for_a_team: bool = False
) -> list[QuestionToken]:
    """Moves each measure into its skill, or into every skill of a list that it plainly covers."""
    owners = {at: _owner(tokens, at) for at, t in enumerate(tokens) if t.role is WordRole.MEASURE}
    done = list(tokens)
    for at, owner in owners.items():
        run = _run(tokens, at, owner, set(owners.values()))
        if len(run) > 1 and not _covers_all(tokens, at, run, for_a_team):
            skills = [tokens[each] for each in run]
            lead = found_in(tokens[:at], "BASED? ARTICLE? $")[0].start()
            measure = replace(tokens[at], start=tokens[lead].start)
            options = _spelled_out(question, measure, skills, tokens[owner])
            raise DeclinedError(Reason.SCOPE, tokens[at].text, options=options)
        for each in run:
            done[each] = replace(done[each], measure=_together(done[each], tokens[at]))
        for between in range(owner, at):
            if tokens[between].role in (WordRole.BOTH, WordRole.BY, WordRole.ONLY):
                done[between] = replace(tokens[between], role=WordRole.FILLER)
        # "Python experts" names people, as "Python people" does.
        noun = tokens[at].text.lower().endswith(("experts", "beginners", "novices", "gurus"))
        done[at] = replace(
            tokens[at], role=WordRole.HOLDER if noun and owner < at else WordRole.FILLER
        )
    return done


def _owner(tokens: Sequence[QuestionToken], at: int) -> int:
    before, after = tokens[:at], Cursor(tokens[at + 1 :])
    close = found_in(before, f"SKILL {_CLOSE_BEHIND} $")
    far = found_in(before, f"SKILL {_FAR_BEHIND} $")
    ahead = after.take(f"{_AHEAD} SKILL")
    if close and ahead:
        # In "Java level 4 with Kafka" the level is Java's. In "Java level 4 Kafka" no one can say.
        if roles(ahead[:1]) & {WordRole.WITH, WordRole.HAVE, WordRole.KNOW}:
            return close[0].start()
        if not (tokens[at - 1].role is not WordRole.SKILL and len(ahead) > 1):
            raise DeclinedError(Reason.SCOPE, tokens[at].text)
    if ahead:
        return at + len(ahead)
    if far:
        return far[0].start()
    # "An expert who knows Java", and "level 4 or more, Java", if there is no other skill.
    skills = [each for each, token in enumerate(tokens) if token.role is WordRole.SKILL]
    is_years = "years" in tokens[at].measure.columns
    if len(skills) == 1 and skills[0] > at and not is_years and WordRole.NOT not in roles(tokens):
        return skills[0]
    raise DeclinedError(Reason.WHICH_SKILL, tokens[at].text)


def _run(tokens: Sequence[QuestionToken], at: int, owner: int, measured: set[int]) -> list[int]:
    """The owner, and the skills listed on its far side that have no measure of their own."""
    run = [owner]
    while True:
        if owner > at:
            step = Cursor(tokens[run[-1] + 1 :]).take(f"{_LINK} SKILL")
            following = run[-1] + len(step)
        else:
            found = found_in(tokens[: run[-1]], f"SKILL {_LINK} $")
            following = found[0].start() if found else run[-1]
        if following == run[-1] or following in measured:
            return sorted(run)
        run.append(following)


def _covers_all(tokens: Sequence[QuestionToken], at: int, run: list[int], for_a_team: bool) -> bool:
    span = tokens[max(0, min(run[0], at) - 1) : max(run[-1], at) + 2]
    links = roles(tokens[run[0] : run[-1]])
    if found_in(span, _EACH) or (WordRole.OR in links and WordRole.AND not in links):
        return True
    others = sum(token.role is WordRole.MEASURE for token in tokens) > 1
    if at < run[0]:
        # "Expert in A and B" and "strong A and B skills", but not "strong A and B".
        governs = tokens[run[0] - 1].role in (WordRole.IN, WordRole.BASED) or at + 1 < run[0]
        trailing = roles(tokens[run[-1] + 1 : run[-1] + 2]) == {WordRole.SKILLS}
        is_level = "levels" in tokens[at].measure.columns
        return WordRole.AND in links and not others and ((governs and is_level) or trailing)
    return for_a_team and not others and tokens[at - 1].role is not WordRole.SKILL


def _spelled_out(
    question: str, measure: QuestionToken, skills: list[QuestionToken], owner: QuestionToken
) -> list[str]:
    """The question with the measure on every skill, and with it on the nearest alone."""
    bounds, options = wording.bounds(measure.measure), []
    for others in (bounds, " at any level"):
        edits = [(s.end, s.end, bounds if s is owner else others) for s in skills]
        text = question
        for start, end, new in sorted([*edits, (measure.start, measure.end, "")], reverse=True):
            text = text[:start] + new + text[end:]
        options.append(" ".join(text.split()))
    return options
