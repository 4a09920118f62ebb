"""Reads a question that has conditions beyond skills, or that asks for more than a list.

Each step takes the words that it understands out of the question. A word that is left at the
end, and is not known to be harmless, gets the question declined.
"""

from collections.abc import Sequence
from dataclasses import replace

from employee_agent import absences, ambiguities, intents, measures, preferences, qualifiers
from employee_agent.catalog import Catalog
from employee_agent.cursor import Cursor, DeclinedError, found_in, roles
from employee_agent.lexer import QuestionToken
from employee_agent.query import (
    Analysis,
    Condition,
    Detail,
    LastAnswer,
    PeopleQuery,
    PeopleRequest,
    Reason,
    all_of,
    leaves_of,
    narrowed,
    needs_and_limits,
    negated,
    parts_of,
    terms_of,
)
from employee_agent.roles import WordRole
from employee_agent.skill_logic import skills_of

# Words that make a question stand by itself, and not refer to the last answer.
_ASKS = {
    WordRole.LIST,
    WordRole.COUNT,
    WordRole.WHO,
    WordRole.WHICH,
    WordRole.THERE,
    WordRole.PEOPLE,
    WordRole.SKILL,
}
# After a list, these are about its people: "how many are available?", "any seniors?"
_OF_THEM = f"""(COUNT|WHICH) BE (IN|BASED|ARTICLE)* {qualifiers.QUALIFIER} $
    | ARTICLE? RANK ONLY? $ | TITLE ONLY $"""
_FOLLOWED = ("ranking", "stand_ins")


def is_needed(tokens: Sequence[QuestionToken]) -> bool:
    """Whether the question has a word that the grammar of skills-only questions cannot read."""
    return any(
        token.role.value >= WordRole.AMOUNT.value
        or (token.details and token.role is not WordRole.PEOPLE)
        for token in tokens
    ) or bool(found_in(tokens, "IN UNKNOWN | SKILL .* STOP | ^ HAVE PEOPLE"))


def read(
    tokens: Sequence[QuestionToken], question: str, catalog: Catalog, earlier: LastAnswer | None
) -> PeopleRequest | Analysis:
    tokens, person = absences.extract_person(tokens)
    tokens = measures.tag_measures(qualifiers.tag_qualifiers(tokens, catalog), catalog)
    if WordRole.UNKNOWN in roles(tokens):
        raise Cursor(tokens).not_understood()
    tokens = qualifiers.group_qualifiers(tokens, catalog)
    back = (
        bool(
            found_in(
                tokens, f"^ [^ SKILL {qualifiers.QUALIFIER}]* (THEM | OF THOSE | ^ BREAKDOWN THAT)"
            )
        )
        and not person
    )
    back = back and bool(earlier or not found_in(tokens, "THEM MUST"))
    if earlier and (earlier.query or earlier.analysis) and Cursor(tokens).sees(_OF_THEM):
        back = True
    opener = Cursor(tokens).take("WHAT_ABOUT | (AND|BUT) ONLY? | ONLY")
    tokens = tokens[len(opener) :]
    must, preferred = preferences.split_preferences(tokens)
    must, intent, wanted = intents.extract_intent(must, person, bool(preferred), catalog)
    ambiguities.check(tokens, intent)
    qualifiers.check_they_say_where_people_are(must, intent)
    condition = _condition(must, question, catalog, bool(intent and intent.kind == "team"))
    nice = [
        need for run in preferred for need in _preferred_conditions(run, must, question, catalog)
    ]

    # "Without juniors" names no one, so it narrows the last answer.
    said = roles([token for token in must if not ambiguities.is_denied(token) or not token.details])
    said |= roles(opener)
    bare = not said & (
        _ASKS - {WordRole.PEOPLE} if opener else _ASKS | {WordRole.TITLE, WordRole.RANK}
    )
    if intent and intent.kind in ("team", "stand_ins", "risks"):
        back = bare = False
    elif intent and intent.kind == "near_misses":
        back = bare = not any(terms_of(condition))
    elif intent and intent.by == "skill":
        bare = False
    if preferred and not condition and not back and not (bare and earlier):
        raise DeclinedError(Reason.SCOPE, question)
    query = PeopleQuery(condition)
    if back or (earlier and bare) or roles(opener) - {WordRole.ONLY, WordRole.AND}:
        if not back and WordRole.ALSO in said and said & {WordRole.PLACE, WordRole.TEAM}:
            # "London too" may want both lists, or only the new one.
            raise DeclinedError(Reason.SCOPE, question)
        if not intent and earlier and earlier.analysis:
            return _again(earlier.analysis, condition, back)
        query = _following(earlier, condition, replacing=not back)
    elif opener and (earlier or WordRole.SKILL in said):
        # "Only Java people in Berlin" may start afresh, or mean that they know nothing else.
        raise DeclinedError(Reason.SCOPE, question)

    if intent:
        return _analysis(intent, query, nice, question)
    job = next((token.text for token in must if token.role is WordRole.JOB), None)
    if not condition or (job and not any(terms_of(query.condition))):
        raise DeclinedError(Reason.WORDS, job or question)
    count = WordRole.COUNT in said or bool(bare and earlier and earlier.count)
    return PeopleRequest(query, count, role=job, wanted=wanted)


def _condition(
    tokens: Sequence[QuestionToken], question: str, catalog: Catalog, for_a_team: bool = False
) -> Condition | None:
    tokens = measures.attach_measures(tokens, question, for_a_team)
    # With no skill, these ask for something else: "who has experience in Berlin?"
    if WordRole.SKILL not in roles(tokens) and (
        idle := found_in(tokens, "SKILLS|HOLDER|FIELD|KNOW")
    ):
        raise DeclinedError(Reason.WORDS, tokens[idle[0].start()].text)
    limits = qualifiers.limits_of(tokens)
    return all_of([skills_of(tokens, question, catalog), *limits])


def _preferred_conditions(
    tokens: list[QuestionToken], must: Sequence[QuestionToken], question: str, catalog: Catalog
) -> tuple[Condition, ...]:
    skills = [token for token in must if token.role is WordRole.SKILL]
    if (
        WordRole.MEASURE in roles(tokens)
        and WordRole.SKILL not in roles(tokens)
        and len(skills) == 1
    ):
        tokens = [skills[0], *tokens]  # "Java, ideally at level 4"
    tokens = [token for token in tokens if token.role is not WordRole.BEST]
    if not (condition := _condition(tokens, question, catalog)):
        raise DeclinedError(Reason.WORDS, Cursor(tokens).text(0))
    return parts_of(condition)


def _following(
    earlier: LastAnswer | None, condition: Condition | None, replacing: bool
) -> PeopleQuery:
    if not earlier or not earlier.query:
        raise DeclinedError(Reason.NOTHING_EARLIER)
    return _extended(earlier.query, condition, replacing)


def _extended(query: PeopleQuery, condition: Condition | None, replacing: bool) -> PeopleQuery:
    """After a list for Berlin, "what about London?" is not about those who are in both."""
    fields = {part.field for part in parts_of(condition) if isinstance(part, Detail)}
    clashing = [p for p in parts_of(query.condition) if isinstance(p, Detail) and p.field in fields]
    titled = "title" in fields and any(part.field == "title" for part in clashing)
    if replacing and (any(terms_of(condition)) or titled):
        raise DeclinedError(Reason.SCOPE)
    opposed = [
        old
        for old in parts_of(query.condition)
        if any(old == negated(new) or new == negated(old) for new in parts_of(condition))
    ]
    replaced = [*clashing, *opposed] if replacing else []
    kept = [part for part in parts_of(query.condition) if part not in replaced]
    return narrowed(PeopleQuery(all_of(kept), query.name), condition)


def _again(last: Analysis, condition: Condition | None, picks: bool) -> Analysis:
    """Repeats the last analysis among fewer people. "Which of them" after a team is declined."""
    if not condition or (picks and (last.kind not in _FOLLOWED or last.top)):
        raise DeclinedError(Reason.NOTHING_EARLIER)
    return replace(last, query=_extended(last.query, condition, not picks), offset=0)


def _analysis(
    intent: Analysis, query: PeopleQuery, nice: list[Condition], question: str
) -> Analysis:
    skills = list(terms_of(query.condition))
    if intent.kind in ("team", "near_misses"):
        needs, limits = needs_and_limits(query.condition)
        fits = len(needs) > 1 or (intent.kind == "team" and len(skills) == 1)
        intent, query = replace(intent, needs=needs), PeopleQuery(limits, query.name)
    elif intent.kind == "ranking":
        intent, fits = replace(intent, needs=tuple(nice)), bool(nice or skills)
    else:
        # "Is Python a risk?" is not about the skills of those who know Python.
        fits = not skills if intent.kind == "risks" else intent.by != "level" or len(skills) == 1
    if not fits or query.name or (intent.kind != "ranking" and nice):
        raise DeclinedError(Reason.WORDS, question)
    if intent.by == "level" and not any(
        leaf in parts_of(query.condition) for leaf in leaves_of(skills[0])
    ):
        raise DeclinedError(Reason.WORDS, question)
    return replace(intent, query=query)
