"""Reads the part of a question that says which skills people must have or lack.

A condition is a row of predicates ("knows Python or Go", "but doesn't use Java"). Where English
leaves the reach of "and", "or" or "not" open, the question is declined.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from employee_agent.catalog import Catalog
from employee_agent.cursor import AmbiguityError, Cursor, found_in, roles
from employee_agent.lexer import QuestionToken
from employee_agent.phrases import DEPARTMENTS
from employee_agent.query import Condition, Reason, Term, joined, negated, terms_of
from employee_agent.roles import WordRole
from employee_agent.skill_lists import ListReader, SkillList
from employee_agent.vocabulary import key_of

_LEAD = """
    (EXCEPT (ARTICLE|EVERY)* (PEOPLE|JOB|THOSE)? | NOT (THOSE|PEOPLE) (?=WHO|THAT|WITH))?
    (WHO|THAT|WHICH)? (DO|CAN|BE)? NOT? (HAVE NOT? (?=HAVE|KNOW))?
    (KNOW|HAVE|WITH|DO|LACK|WITHOUT (KNOW|HAVE)?)? NOT?
    (ARTICLE? (SKILLS|FIELD)+ (IN|OF|WITH|HAVE)?)?
    ((ARTICLE? KINDS)? THAT? BE? RELATED_TO)? NEITHER?
"""
_NEGATIONS = {WordRole.NOT, WordRole.WITHOUT, WordRole.LACK, WordRole.EXCEPT, WordRole.NEITHER}
_VERBS = {WordRole.KNOW, WordRole.HAVE, WordRole.WITH, WordRole.DO, WordRole.LACK, WordRole.WITHOUT}


@dataclass(frozen=True)
class _Predicate:
    """One part of a condition, such as "knows Python or Go"."""

    condition: Condition
    lead: set[WordRole]
    skills: SkillList
    # It ends in a noun: "Python developers".
    noun: bool

    @property
    def negative(self) -> bool:
        return bool(self.lead & _NEGATIONS)

    @property
    def has_verb(self) -> bool:
        return bool(self.lead & _VERBS)


def read_condition(cursor: Cursor, catalog: Catalog) -> Condition:
    start = cursor.at
    predicates: list[_Predicate] = []
    joints: list[set[WordRole]] = []
    while not predicates or not cursor.sees("$ | CLOSE"):
        if predicates:
            joints.append(roles(cursor.take("COMMA? (AND|OR|BUT)?")))
        began = cursor.at
        try:
            predicates.append(_predicate(cursor, catalog))
        except AmbiguityError as error:
            # What is offered must be the whole question, or picking it would drop a condition.
            lead = roles(Cursor(cursor.tokens[began:]).take(_LEAD))
            one_skill = error.declined.reason is not Reason.SCOPE
            alone = not found_in(cursor.tokens[began : cursor.at], "SKILL .* (SKILL|UNKNOWN)")
            whole = cursor.sees("(SKILLS|PEOPLE)* $") and not any(WordRole.OR in j for j in joints)
            whole = whole and not (one_skill and lead & _NEGATIONS)
            before = [predicate.condition for predicate in predicates]
            kept = error.readings if whole and (alone or not one_skill) else []
            readings = (joined("and", [*before, reading]) for reading in kept)
            raise AmbiguityError(error.declined.reason, error.words, readings) from None
    for at, joint in enumerate(joints):
        if _is_doubtful(cursor, start, predicates[at], joint, predicates[at + 1]):
            raise cursor.either(start, _reaches(predicates, joints, at + 1))

    # A joint with a comma binds more loosely than one without: "A or B, and C".
    runs = [[predicates[0].condition]]
    inner: list[set[bool]] = [set()]
    outer: set[bool] = set()
    for joint, predicate in zip(joints, predicates[1:], strict=True):
        if WordRole.COMMA in joint:
            outer.add(WordRole.OR in joint)
            runs.append([])
            inner.append(set())
        else:
            inner[-1].add(WordRole.OR in joint)
        runs[-1].append(predicate.condition)
    if any(len(is_or) > 1 for is_or in (outer, *inner)):
        raise cursor.ambiguous(start)
    parts = [joined("or" if True in o else "and", run) for o, run in zip(inner, runs, strict=True)]
    return joined("or" if True in outer else "and", parts)


def _reaches(predicates: list[_Predicate], joints: list[set[WordRole]], at: int) -> list[Condition]:
    """Both meanings of "A, not B, and C", where the "not" may also cover the predicate `at`."""
    doubtful = predicates[at]
    if any(WordRole.OR in joint for joint in joints) or not predicates[at - 1].negative:
        return []
    if doubtful.negative or doubtful.noun or doubtful.has_verb:
        return []
    parts = [predicate.condition for predicate in predicates]
    denied = negated(joined("or", doubtful.skills.items))
    return [joined("and", parts), joined("and", [*parts[:at], denied, *parts[at + 1 :]])]


def _predicate(cursor: Cursor, catalog: Catalog) -> _Predicate:
    start = cursor.at
    tokens = cursor.take(_LEAD)
    lead = roles(tokens)
    negations = [token.role for token in tokens if token.role in _NEGATIONS]
    skills = ListReader(
        cursor,
        catalog,
        bracketed=lambda: read_condition(cursor, catalog),
        widely=WordRole.RELATED_TO in lead,
        negative=bool(negations),
    ).read()
    noun = cursor.take("(PEOPLE|JOB) THERE?")

    # "Who is Ruby?", "who can go?" and "who knows Java developers?" are not about skills.
    verb = lead & _VERBS
    if (noun and verb) or (lead & {WordRole.BE, WordRole.CAN} and not verb and not noun):
        raise cursor.not_understood(start)
    if noun:
        _check_noun(cursor, start, skills, noun)
    if len(negations) > 1:
        raise cursor.ambiguous(start)

    condition = skills.condition
    if negations:
        condition = _negation(cursor, start, negations[0], skills)
    elif skills.link == "or":
        cursor.take("OR_BOTH")
        if len(skills.items) == 2 and cursor.take("NOT_BOTH (?= $|CLOSE)"):
            condition = joined("and", [condition, negated(joined("and", skills.items))])
    if noun and noun[0].role is WordRole.JOB and noun[0].details:
        title = noun[0].details[0]
        if negations:
            condition = joined("or", [condition, negated(title)])
        else:
            condition = joined("and", [condition, title])
    return _Predicate(condition, lead, skills, bool(noun))


def _check_noun(
    cursor: Cursor, start: int, skills: SkillList, noun: Sequence[QuestionToken]
) -> None:
    named = {key_of(term.said) for term in terms_of(skills.condition)}
    a_team = any(token.details for token in cursor.tokens[start : cursor.at - len(noun)])
    if noun[0].role is WordRole.PEOPLE and (a_team or named & DEPARTMENTS):
        raise cursor.either(start, [skills.condition])
    # "Java and Go developers" may be one group or two.
    if len(skills.items) > 1 and skills.link != "or" and not skills.quantifier:
        title = noun[0].details[:1] if noun[0].role is WordRole.JOB else ()
        lists = (joined("and", skills.items), joined("or", skills.items))
        raise cursor.either(start, (joined("and", [each, *title]) for each in lists))


def _negation(cursor: Cursor, start: int, word: WordRole, skills: SkillList) -> Condition:
    none, not_all = (negated(joined(op, skills.items)) for op in ("or", "and"))
    if len(skills.items) == 1:
        if word is WordRole.NEITHER:
            raise cursor.not_understood(start)
        if word is not WordRole.LACK or isinstance(skills.items[0], Term):
            return none
    elif word is WordRole.LACK:
        # One who "lacks A and B" has neither; one who "lacks A or B" may have one of them.
        if skills.link != "or":
            return none
    elif skills.link != "and" or (word is WordRole.NEITHER and not skills.quantifier):
        return none
    elif skills.quantifier and word in (WordRole.NOT, WordRole.EXCEPT):
        return not_all
    raise cursor.either(start, (none, not_all))


def _is_doubtful(
    cursor: Cursor, start: int, before: _Predicate, joint: set[WordRole], after: _Predicate
) -> bool:
    explicit = after.has_verb or after.negative
    if not joint and not explicit and WordRole.BE not in after.lead:
        raise cursor.not_understood(start)
    asks_again = WordRole.WHO in after.lead and cursor.tokens[0].role is WordRole.WHO
    doubts = (
        # "Who knows A and who knows B?" is two questions.
        bool(joint) and asks_again,
        # "Java developers and Go developers" is two groups.
        after.noun and not explicit and WordRole.OR not in joint and WordRole.BE not in after.lead,
        # "Knows A but B"
        WordRole.BUT in joint and not explicit and not before.negative and not after.lead,
        # "Knows A, B or doesn't know C"
        WordRole.OR in joint and before.skills.link == "comma" and len(before.skills.items) > 1,
        before.negative and _may_reach_on(before, joint, after),
    )
    return any(doubts)


def _may_reach_on(before: _Predicate, joint: set[WordRole], after: _Predicate) -> bool:
    """Whether a negation might cover the next predicate too."""
    if before.lead & {WordRole.EXCEPT, WordRole.THOSE, WordRole.PEOPLE} or (
        before.noun and not joint
    ):
        return True
    if WordRole.EXCEPT in after.lead:
        return True
    if not after.has_verb and joint & {WordRole.BUT, WordRole.COMMA} and WordRole.AND not in joint:
        # "Doesn't know A but B" has B. "Lacks A but not B" may have B too.
        return after.negative or WordRole.NOT not in before.lead or WordRole.BUT not in joint
    if after.negative:
        # "A but not B or C but not D" may part at the "or".
        plain_or = before.skills.link == "or" and not before.skills.quantifier
        return plain_or and not before.has_verb and WordRole.NEITHER not in before.lead
    if WordRole.BUT in joint:
        return False
    return (
        WordRole.OR in joint or not after.has_verb or (not joint and after.lead == {WordRole.WITH})
    )
