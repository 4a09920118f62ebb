"""Declines questions whose words are all known, but whose conditions are not what they seem.

The grammar takes each title, team, place and skill for a condition on everyone who is sought.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from employee_agent.cursor import Cursor, DeclinedError, found_in, roles
from employee_agent.lexer import QuestionToken
from employee_agent.qualifiers import QUALIFIER
from employee_agent.query import Analysis, Reason
from employee_agent.roles import WordRole

_CONDITION = f"(SKILL|JOB|{QUALIFIER})"
_PAUSE = "COMMA STOP BREAK OPEN CLOSE"
_POST = "(TITLE|RANK|JOB)"
_GROUP = f"ARTICLE? ({_POST}+ PEOPLE? | (PLACE|TEAM) PEOPLE)"
_GLUE = "(PEOPLE|IN|BASED|WHO|THAT|BE|WITH|ARTICLE|KNOW|HAVE|FILLER)*"
_ANYONE = r"all|any( \w+)?|(any|every)(one|body)?"
_EXCLUDING = r"(except|exclud|without|other than|a\w+ from|besides|leav|ignor|skip|minus|no )"
_NOT = rf"({_EXCLUDING}|\w+ but |not |\w+n'?t )"
_DENIED = f"({_NOT}|outside ).*"
_ALLOWED = r"fine|ok(ay)? with|(will|would) do|is enough"
_WANTING = (
    r"(look|search|ask)\w*( for)?|seeking|hunting|hoping|after|want(s|ed)?|should|must( \w+)?"
    r"|(needs?|ha\w+( got)?) to( \w+)?|getting|gets|starting|trying to|could do with|lined up"
    r"|choose|knew|staffing|sourcing|resourcing"
)
_ASKS = "(AND|BUT|COURTESY|FILLER)* (LIST|WHO|WHICH|COUNT|THERE|DO|BE|CAN|PEOPLE|ARTICLE)"
_SENTENCE = f"(^|[{_PAUSE}]) COURTESY*"
_THEN_ASKS = f"[^{_PAUSE} MUST LIST]*? {_CONDITION} .* [{_PAUSE} BUT] {_ASKS} .* (SKILL|{_POST})"
_THEN_WHO = f"[^{_PAUSE} MUST LIST NICE]* [{_PAUSE}] (COURTESY|BUT|AND)* WHO .* SKILL"

# Each is a pattern of roles, and the words that the token at its group `it` must be.
# These first rules also apply to questions about skills alone.
_EVEN_IF_PLAIN = (
    # How things stand, before the question: "we have a Java person, who knows React?"
    (f"{_SENTENCE} (?P<it>.) {_THEN_ASKS}",
     r"(i|we)( have|'ve( got| just)?)|there( is| are|'s)|it'?s|it|this|got|have|had"),
    (f"{_SENTENCE} FILLER (?P<it>HAVE|KNOW|DO|FILLER) {_THEN_ASKS}",
     r"ha(ve|d)( got)?|got|use[ds]?|know|speak|do|run|write|work(ed)? with"),
    (f"{_SENTENCE} (ARTICLE|EVERY|FILLER)? (CLIENT|WORK) (?P<it>HAVE|KNOW|BE) {_THEN_ASKS}", ".*"),
    (f"^ (?P<it>FILLER) [^{_PAUSE} MUST LIST]* {_CONDITION} LIST? {_THEN_WHO}",
     "i|we|i'?m|as|for"),
    (f"^ (?= [^{_PAUSE}]* {_CONDITION}) (ARTICLE|EVERY|THEM|TEAM_WORD|PEOPLE|{_CONDITION})+ "
     f"(?P<it>HAVE|KNOW|BE) {_THEN_WHO}", ".*"),
    # Two questions: "who knows Java? And React?"
    ("SKILL (?P<it>STOP) (AND|OR) SKILL $", r"\?"),
    # What people are doing or wish to do: "who is using Java?", "who is looking for Java work?"
    ("(WHO|BE) (?P<it>.) ARTICLE? SKILL", "using|doing|working (on|with)"),
    ("(?P<it>WHO) (HAVE|FILLER|BASED) ARTICLE? SKILL WORK", "who'?s"),
    ("WHO (BE|FILLER)? (?P<it>.) (ARTICLE|KNOW|HAVE)* SKILL", _WANTING),
    ("(WHO|PEOPLE) BE (?P<it>BASED|IN) ARTICLE? SKILL WORK", ".*"),
)  # fmt: skip
_ANYWHERE = (
    # "But" as "except": "in any office but Berlin".
    (f"(?P<it>.) (?= .* BUT (ARTICLE|EVERY)* (?!STATE) (?P<plain>{_CONDITION}))", _ANYONE),
    # What follows may say who is left out: "except seniors in Berlin".
    (f"(?P<it>RANK|TITLE) (?= {_GLUE} {_CONDITION})", f"{_NOT}.*"),
    (f"(?P<it>STATE) (?= {_GLUE} {_CONDITION})", f"{_EXCLUDING}.*"),
    (f"(?P<it>{QUALIFIER}) (?= {_GLUE} {_CONDITION})", rf"{_NOT}.*\b(those|people|\w+one)\b.*"),
    (f"(?P<it>PLACE|TEAM) (?= {_CONDITION})", f"{_EXCLUDING}.*"),
    # The exclusion may reach on: "outside Berlin and the Data team".
    (f"(?P<it>{QUALIFIER}) COMMA? AND (THOSE | PEOPLE | ARTICLE? (PLACE|TEAM))", _DENIED),
    (f"(?P<it>{QUALIFIER}) (COMMA? AND {_CONDITION} | COMMA (PLACE|TEAM))", f"{_EXCLUDING}.*"),
    # A preference, or a requirement: "ideally Kafka, not Go".
    ("IDEALLY SKILL COMMA (?P<it>NOT|WITHOUT) SKILL", ".*"),
    # Allowed, and not demanded: "juniors are fine", "else Go", "no Kafka needed".
    (f"(^|[{_PAUSE} BUT]) (?! [^{_PAUSE}]* (OR|MEASURE)) [^{_PAUSE}]*? {_CONDITION} "
     f"(PEOPLE|BE|ALSO|SKILLS|FILLER)* (?P<it>FILLER) ALSO? ([{_PAUSE}]|$)", _ALLOWED),
    (f"(?P<it>FILLER) (?= (ARTICLE|IN|BASED|WITH|ALSO)* {_CONDITION})", "(ok|okay) with|possibly"),
    (f"{_CONDITION} .* [{_PAUSE} BUT] {_CONDITION} PEOPLE? (BE|CAN|FILLER) (ARTICLE|ALSO|FILLER)* "
     f"(?P<it>FILLER) ALSO? ([{_PAUSE}]|$)", "(?!wanted).*"),
    (f"{QUALIFIER} (PEOPLE|JOB|BE|ALSO|FILLER)* (?P<it>NICE)", "welcome|optional"),
    (f"[{_PAUSE} BUT AND] THEM? (?P<it>CAN|FILLER) ALSO? FILLER (ARTICLE|IN|BASED)* "
     "(PLACE|TEAM|TITLE|RANK)", "can|could|might"),
    (f"[{_PAUSE}] (?P<it>.) (?= ARTICLE? {_CONDITION})", "else|then|actually"),
    ("(?P<it>NOT) SKILL SKILLS? BE? MUST (COMMA|STOP|$)", "no"),
    # Added, and not demanded: "Java people, juniors too".
    (f"[{_PAUSE}] AND? (?P<it>ALSO) (TITLE|RANK) $", ".*"),
    (f"[{_PAUSE}] AND? (TITLE|RANK) PEOPLE? (?P<it>ALSO)", ".*"),
    # About whoever asks: "I'm in Berlin", "the Data team needs Java", "we have Java, need Go".
    (f"(?P<it>.) (?= (ARTICLE|IN|BASED)* {QUALIFIER})", "i'?m|am"),
    (f"{QUALIFIER} BE? (?P<it>.) (?= .* {_CONDITION})",
     "(need|want|require)s?|(ask(s|ed|ing)|looking) for"),
    (f"(^|[{_PAUSE}]) (?P<it>.) HAVE? (ARTICLE|AMOUNT)? {_CONDITION} .* [{_PAUSE} BUT] "
     f"FILLER? (LIST|WHO) .* {_CONDITION}", "(i|we)( have|'ve( got)?)?"),
    # About whom they are to work with: "who can help juniors", "Java people for an architect".
    (f"(?P<it>.) (?= (ARTICLE|EVERY)? ({_POST}|TEAM))", "(to )?help|work(s|ed|ing)? with"),
    (f"SKILL PEOPLE? COMMA? (?P<it>FILLER) (ARTICLE|EVERY) SKILL? {_POST} (?!WORK)", "for"),
    ("(?P<it>FILLER) (ARTICLE|EVERY|IN|BASED)* PLACE", "(to )?help"),
    ("SKILL (PEOPLE|JOB|TITLE) (?P<it>FILLER) FILLER* ARTICLE SKILL WORK", ".*"),
    (f"WHO (CAN|HAVE|FILLER)+ (?P<it>ARTICLE) FILLER? {_POST}", "an?"),
    ("(CAN|FILLER) ARTICLE? (TEAM|PLACE) (?P<it>.)", "borrow|ask|call( on)?|use|get|take|book"),
    (f"WHO (?P<it>CAN|FILLER) SKILL (ARTICLE|EVERY)? (PEOPLE|{_POST})", "can|could|would"),
    ("CAN (?P<it>RANK)", "lead"),
    ("(WHO|FILLER) (?P<it>RANK) (ARTICLE | SKILL (WORK|WHILE|TEAM_WORD))", "leads?"),
    # How long they are wanted: "free for 2 years", "a 2 year project".
    (f"(PEOPLE|JOB|{QUALIFIER}) (?P<it>FILLER) ARTICLE? MEASURE (?! (OF|IN|SKILLS)* SKILL)", "for"),
    ("(?P<it>MEASURE) WORK", ".*y(ea)?r"),
    # Not a minimum: "around level 3". Not an office: "on the Berlin project".
    ("(?P<it>FILLER) MEASURE", "around|about"),
    ("(?P<it>BASED) ARTICLE PLACE WORK", ".*on"),
    # Not where they are now: "who can work in Berlin?", "for a client in Berlin".
    ("(?P<it>CAN|FILLER) FILLER? BASED ARTICLE? PLACE", "can|could|would|might|able to"),
    ("(?P<it>FILLER) (IN|BASED) ARTICLE? PLACE", "for .* (client|customer)"),
    ("(?P<it>FILLER) (IN|BASED|ARTICLE)* (PLACE|TEAM|TITLE|RANK)", "been"),
    # Perhaps "available": "who is around?"
    ("(WHO|BE|PEOPLE) (?P<it>FILLER)", "around|(on|at|to) hand"),
    # Of one person, and not the company: "who has Java as their main skill?"
    ("WHO .* SKILL .* (?P<it>COMMON)", "main|biggest|dominant"),
    # Other than which? "In another team", "Java and other skills".
    ("(?P<it>FILLER) (SKILLS|KINDS|FIELD|PLACE|TEAM)", "(an)?other"),
    # Demand, and not supply: "how many Java people do we need?"
    ("^ COUNT .* (PEOPLE|JOB|TITLE) (DO|BE|FILLER)+ (?P<it>LIST|MUST) $",
     r"((i|we) )?(need|want|require)(e?d)?"),
    # Yes or no: "is everyone in Berlin available?"
    ("^ BE (?P<it>.)", "all|every(one|body)?"),
    # Two questions: "the best Java and the best Go person".
    ("BEST SKILL PEOPLE? (AND|COMMA) ARTICLE? (?P<it>BEST)", ".*"),
    ("SKILL PEOPLE .* STOP SKILL (?P<it>PEOPLE)", ".*"),
)  # fmt: skip
# One member, and not all of them: "with an architect", "with someone in Berlin".
_IN_A_TEAM = (
    (f"(?P<it>ARTICLE) (?= SKILL? {_POST} (?!TEAM_WORD))", "an?"),
    (f"(?P<it>PEOPLE) (?= (IN|BASED|WHO|BE|ARTICLE)* {QUALIFIER})", "some(one|body)"),
    ("(?P<it>RANK) SKILL", ".*"),
    # No team at all: "pull together everyone with Java", "list the team with Java".
    (
        "^ [^ COVER FEWEST]* (?P<it>TEAM_UP) (?! .* (COVER|FEWEST|TEAM_WORD|TEAM_UP))",
        r"\w+ together|assemble",
    ),
    ("^ [^ SKILL COVER]* (?P<it>SKILL) [^ SKILL COVER]* $", ".*"),
    # Listed among the needs: "with architects and Java".
    (f"(WITH|HAVE|COVER|MUST|IN|AND) {_GROUP} (COMMA? AND|COMMA) (?P<it>SKILL|MEASURE)", ".*"),
    (f"(?P<it>SKILL) MEASURE? COMMA? (AND|WITH) {_GROUP} (?! ONLY|{QUALIFIER}|PEOPLE|JOB)", ".*"),
    (f"(?P<it>MUST) {_GROUP}", "(?!.* be$).*"),
    (f"SKILL MEASURE? COMMA (?P<it>{_POST}) (IN|BASED)", ".*[^s]"),
    (f"(?P<it>SKILL) MEASURE? COMMA {_GROUP} (COMMA|AND)+ SKILL", ".*"),
)
# Skills that no one else has, or that everyone has, are not just the group's skills.
_OF_SKILLS = (
    (f"(?P<it>.) (?= (IN|BASED|ARTICLE|PEOPLE|EVERY|HELD)* {_CONDITION})", "only|just|solely"),
    ("DO (?P<it>.)", "all|every(one|body)?"),
    ("(?P<it>HELD)", "thin.*|short|weak|scarce|worr.*|.*trouble|stuck"),
    ("(?P<it>FILLER) $", "want(s|ed)?|ask\\w* for"),
)
# About the one who is away: "who can cover for Mary? She is in Berlin."
_OF_A_PERSON = (("(?P<it>.) (BE|IN|BASED|ARTICLE)+ (PLACE|TEAM|TITLE|RANK)", "s?he('s)?"),)
# A whole group's leaving: "what would we lose if Berlin left?"
_OF_RISKS = (
    (f"{QUALIFIER} PEOPLE? (?P<it>ABSENT)", ".*"),
    (f"(?P<it>ABSENT) ARTICLE? {QUALIFIER}", ".*"),
)


def check(tokens: Sequence[QuestionToken], intent: Analysis | None) -> None:
    _decline(tokens, _suspects(tokens, intent))


def check_any_question(tokens: Sequence[QuestionToken]) -> None:
    _decline(tokens, _EVEN_IF_PLAIN)


def _decline(tokens: Sequence[QuestionToken], suspects: Iterable[tuple[str, str]]) -> None:
    for pattern, words in suspects:
        for found in found_in(tokens, f"(?= {pattern})"):
            # "But not in Berlin" says what it means.
            if found.groupdict().get("plain") and is_denied(tokens[found.start("plain")]):
                continue
            if re.fullmatch(words, tokens[found.start("it")].text, re.IGNORECASE):
                raise DeclinedError(Reason.SCOPE, Cursor(tokens).text(0))


def is_denied(token: QuestionToken) -> bool:
    return bool(re.match(_DENIED, token.text, re.IGNORECASE))


def _suspects(
    tokens: Sequence[QuestionToken], intent: Analysis | None
) -> Iterator[tuple[str, str]]:
    # Titles and places are known by now, so the first rules may find more.
    yield from _EVEN_IF_PLAIN
    yield from _ANYWHERE
    if not intent:
        return
    if intent.person:
        yield from _OF_A_PERSON
    elif intent.kind == "team":
        yield from _IN_A_TEAM
    elif intent.kind == "risks":
        yield from _OF_RISKS
    elif intent.by == "skill" and not roles(tokens) & {
        WordRole.COMMON,
        WordRole.RAREST,
        WordRole.BEST,
    }:
        yield from _OF_SKILLS
