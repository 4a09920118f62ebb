"""Reads the part of a question that says which skills people must have or lack.

A condition is a row of predicates ("knows Python or Go", "but doesn't use Java"). Where English
leaves the reach of "and", "or" or "not" open, the question is declined.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from employee_agent import wording
from employee_agent.catalog import Catalog
from employee_agent.cursor import Cursor, roles
from employee_agent.lexer import Token
from employee_agent.phrases import DEPARTMENTS, Role
from employee_agent.query import Condition, Term, joined, negated, terms_of
from employee_agent.skill_lists import ListReader, SkillList
from employee_agent.vocabulary import key_of

_LEAD = """
    (EXCEPT (ARTICLE|EVERY)* (PEOPLE|JOB|THOSE)? | NOT (THOSE|PEOPLE) (?=WHO|THAT|WITH))?
    (WHO|THAT|WHICH)? (DO|CAN|BE)? NOT? (HAVE NOT? (?=HAVE|KNOW))?
    (KNOW|HAVE|WITH|DO|LACK|WITHOUT (KNOW|HAVE)?)? NOT?
    (ARTICLE? (SKILLS|FIELD)+ (IN|OF|WITH|HAVE)?)?
    ((ARTICLE? KINDS)? THAT? BE? RELATED_TO)? NEITHER?
"""
_NEGATIONS = {Role.NOT, Role.WITHOUT, Role.LACK, Role.EXCEPT, Role.NEITHER}
_VERBS = {Role.KNOW, Role.HAVE, Role.WITH, Role.DO, Role.LACK, Role.WITHOUT}


@dataclass(frozen=True)
class _Predicate:
    condition: Condition
    lead: set[Role]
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
    predicates = [_predicate(cursor, catalog)]
    joints: list[set[Role]] = []
    while not cursor.sees("$ | CLOSE"):
        joints.append(roles(cursor.take("COMMA? (AND|OR|BUT)?")))
        predicates.append(_predicate(cursor, catalog))
        _check_joint(cursor, start, predicates[-2], joints[-1], predicates[-1])

    # A joint with a comma binds more loosely than one without: "A or B, and C".
    runs = [[predicates[0].condition]]
    inner: list[set[bool]] = [set()]
    outer: set[bool] = set()
    for joint, predicate in zip(joints, predicates[1:], strict=True):
        if Role.COMMA in joint:
            outer.add(Role.OR in joint)
            runs.append([])
            inner.append(set())
        else:
            inner[-1].add(Role.OR in joint)
        runs[-1].append(predicate.condition)
    if any(len(is_or) > 1 for is_or in (outer, *inner)):
        raise cursor.ambiguous(start)
    parts = [joined("or" if True in o else "and", run) for o, run in zip(inner, runs, strict=True)]
    return joined("or" if True in outer else "and", parts)


def _predicate(cursor: Cursor, catalog: Catalog) -> _Predicate:
    start = cursor.at
    tokens = cursor.take(_LEAD)
    lead = roles(tokens)
    negations = [token.role for token in tokens if token.role in _NEGATIONS]
    skills = ListReader(
        cursor,
        catalog,
        bracketed=lambda: read_condition(cursor, catalog),
        widely=Role.RELATED_TO in lead,
        negative=bool(negations),
    ).read()
    noun = cursor.take("(PEOPLE|JOB) THERE?")

    # "Who is Ruby?", "who can go?" and "who knows Java developers?" are not about skills.
    verb = lead & _VERBS
    if (noun and verb) or (lead & {Role.BE, Role.CAN} and not verb and not noun):
        raise cursor.stuck(start)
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
    return _Predicate(condition, lead, skills, bool(noun))


def _check_noun(cursor: Cursor, start: int, skills: SkillList, noun: Sequence[Token]) -> None:
    named = {key_of(term.said) for term in terms_of(skills.condition)}
    if noun[0].role is Role.PEOPLE and named & DEPARTMENTS:
        raise cursor.ambiguous(start, [wording.question(skills.condition)])
    # "Java and Go developers" may be one group or two.
    if len(skills.items) > 1 and skills.link != "or" and not skills.quantifier:
        options = [wording.question(joined(op, skills.items)) for op in ("and", "or")]
        raise cursor.ambiguous(start, options)


def _negation(cursor: Cursor, start: int, word: Role, skills: SkillList) -> Condition:
    none, not_all = (negated(joined(op, skills.items)) for op in ("or", "and"))
    if len(skills.items) == 1:
        if word is Role.NEITHER:
            raise cursor.stuck(start)
        if word is not Role.LACK or isinstance(skills.items[0], Term):
            return none
    elif word is Role.LACK:
        # One who "lacks A and B" has neither; one who "lacks A or B" may have one of them.
        if skills.link != "or":
            return none
    elif skills.link != "and" or (word is Role.NEITHER and not skills.quantifier):
        return none
    elif skills.quantifier and word in (Role.NOT, Role.EXCEPT):
        return not_all
    raise cursor.ambiguous(start, list(dict.fromkeys(map(wording.question, (none, not_all)))))


def _check_joint(
    cursor: Cursor, start: int, before: _Predicate, joint: set[Role], after: _Predicate
) -> None:
    explicit = after.has_verb or after.negative
    if not joint and not explicit and Role.BE not in after.lead:
        raise cursor.stuck(start)
    asks_again = Role.WHO in after.lead and cursor.tokens[0].role is Role.WHO
    doubts = (
        # "Who knows A and who knows B?" is two questions.
        bool(joint) and asks_again,
        # "Java developers and Go developers" is two groups.
        after.noun and not explicit and Role.OR not in joint and Role.BE not in after.lead,
        # "Knows A but B"
        Role.BUT in joint and not explicit and not before.negative and not after.lead,
        # "Knows A, B or doesn't know C"
        Role.OR in joint and before.skills.link == "comma" and len(before.skills.items) > 1,
        before.negative and _may_reach_on(before, joint, after),
    )
    if any(doubts):
        raise cursor.ambiguous(start)


def _may_reach_on(before: _Predicate, joint: set[Role], after: _Predicate) -> bool:
    """Whether a negation might cover the next predicate too."""
    if before.lead & {Role.EXCEPT, Role.THOSE, Role.PEOPLE} or (before.noun and not joint):
        return True
    if Role.EXCEPT in after.lead:
        return True
    if not after.has_verb and joint & {Role.BUT, Role.COMMA} and Role.AND not in joint:
        # "Doesn't know A but B" has B. "Lacks A but not B" may have B too.
        return after.negative or Role.NOT not in before.lead or Role.BUT not in joint
    if after.negative:
        # "A but not B or C but not D" may part at the "or".
        plain_or = before.skills.link == "or" and not before.skills.quantifier
        return plain_or and not before.has_verb and Role.NEITHER not in before.lead
    if Role.BUT in joint:
        return False
    return Role.OR in joint or not after.has_verb or (not joint and after.lead == {Role.WITH})
