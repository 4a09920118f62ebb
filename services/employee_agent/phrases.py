"""The English that the exact path knows. A word that is not here is never skipped."""

from functools import cache

from employee_agent import english
from employee_agent.roles import WordRole
from employee_agent.words import Keys, keys_of

# Phrases are separated by ";". Within one, "a|b" is a choice and "_" is no word.
_TABLE = {
    WordRole.COURTESY: """
        hi; hello; hey; ok; okay; so; now; then; thanks; thank you; cheers; thx; quick one|question;
        right; morning; good morning|afternoon; hiya; yo; ta; sorry; many thanks; thanks in advance;
        question; urgent; fyi
    """,
    WordRole.LIST: """
        list|show|display|find|get|fetch|give|name|identify|return|print|tell _|me|us;
        list|find|pull out|up; search|look|looking _|for; look up; help me; let me know|see;
        can|could|would|will you; can|could i|we see|get|have; do you know _|of;
        i|we need|want _|to; i'd|we'd like _|to; i|we would like _|to; need; see; if; whether;
        i|we need|want to know; i'd|we'd like to know; i|we would like to know;
        i'm|we're|im looking|searching for; i|we am|are looking|searching for; _|a|the list of;
        _|the names of; pull|bring|dig up; lookup; remind me; gimme; lemme see; i|we require; after;
        wondering; i wonder; i'm|im wondering; any idea|ideas; any chance;
        give|find|get|show me|us a couple|handful of; give|find|get|show me|us a few;
        put|pull|get together a|the list|shortlist _|of; assemble|compile a|the list|shortlist _|of
    """,
    WordRole.COUNT: """
        how many; count; headcount _|of; _|a|the count of; _|the _|total number of;
        what's|whats the _|total number of; what is the _|total number of; total;
        how big|large is
    """,
    WordRole.WHO: "who; who's; whos; who've",
    WordRole.WHICH: "which; what",
    WordRole.THERE: """
        is|are there; there is|are; do|does we|you|i have; have we got; we have; exist;
        _|do work|works here; _|do work|works for us; do we employ; do we have any; have we
    """,
    WordRole.WHAT_ABOUT: "_|and what|how about",
    WordRole.PEOPLE: """
        people; person; persons; employee; employees; staff _|member|members; staffers;
        team member|members; colleague; colleagues; coworker; coworkers; worker; workers; folks;
        ppl; member|members of staff; individuals; personnel; anyone; anybody; someone; somebody;
        everyone; everybody; of us
    """,
    WordRole.JOB: """
        _|software developer|developers|engineer|engineers; dev; devs; programmer; programmers;
        coder; coders; user; users
    """,
    WordRole.THEM: """
        them; they; he; she; ones; these _|people|employees; those people|employees;
        that|this list|group; the above; the|those|these results; the list
    """,
    WordRole.THOSE: "those; the ones",
    WordRole.EVERY: "all; every; each; our; my",
    WordRole.THAT: "that",
    WordRole.DO: "do; does",
    WordRole.CAN: "can",
    WordRole.BE: "is; are",
    WordRole.KNOW: """
        know|knows|knowing _|about; know|knows anything|something about; understand|understands;
        know|knows how to use|write; know|knows how to code|program in; know|knows how to work with;
        skilled|experienced|proficient|competent|trained|versed|fluent|knowledgeable in|with;
        skilled|good|proficient at; good|familiar|comfortable with; knowledgeable about;
        code|codes|program|programs|write|writes|develop|develops in;
        whose skills|skillset include|includes; well versed in|with; well-versed in|with;
        up to speed on|with|in; handy with; happen|happens to know; acquainted with
    """,
    WordRole.HAVE: """
        has|have|having _|got; got; possess|possesses; lists; use|uses|used|using; write|writes;
        work|works|worked|working with; speak|speaks; able to use|do; help with;
        ever|previously used; ever|previously worked with; happen|happens to have|speak
    """,
    WordRole.WITH: "with; w /",
    WordRole.ARTICLE: "a; an; the; any; some",
    WordRole.SKILLS: """
        skill; skills; skillset; skill set; experience; expertise; knowledge; proficiency;
        background; competence; competency; competencies; familiarity; know-how; as a skill;
        in|among their skills|skillset; listed as a skill; skillsets; skill sets; capability;
        capabilities; chops; exposure _|to; on their cv|profile;
        prior|previous|past experience
    """,
    WordRole.FIELD: "programming; coding; development; scripting; language",
    WordRole.KINDS: """
        languages; framework; frameworks; technology; technologies; tech; tool; tools; stuff;
        something; anything
    """,
    WordRole.IN: "in; :",
    WordRole.OF: "of; among; amongst; out of; from among",
    WordRole.RELATED_TO: "related|relating|relevant|connected to; in the area|field of; to do with",
    WordRole.RELATED: "related; -related",
    WordRole.AND: "and; plus; +; as well as; along|together with",
    WordRole.OR: "or; and / or",
    WordRole.BUT: "but; yet",
    WordRole.NOT: """
        not; no; never; don't; dont; doesn't; doesnt; isn't; isnt; aren't; arent; can't; cant;
        cannot; hasn't; hasnt; haven't; havent
    """,
    WordRole.WITHOUT: "without; w / o; unfamiliar with",
    WordRole.LACK: "lack|lacks|lacking _|in; missing",
    WordRole.EXCEPT: "except _|for; excluding",
    WordRole.NEITHER: "neither _|of; none of",
    WordRole.NOR: "nor",
    WordRole.BOTH: "both _|of",
    WordRole.ALL_OF: "all|each of",
    WordRole.EITHER: "either",
    WordRole.ANY_OF: "any|one|either of; at least one of; any one of; one or more of",
    WordRole.OR_BOTH: "_|, or both",
    WordRole.NOT_BOTH: "_|, but|and not both",
    WordRole.COMMA: ",",
    WordRole.SLASH: "/",
    WordRole.OPEN: "(",
    WordRole.CLOSE: ")",
    WordRole.STOP: ".; ?; !",
    WordRole.ALSO: "also; too; as well; additionally",
    WordRole.ASIDE: """
        please; pls; plz; right now; at the moment; at present; today; asap; urgently; atm; kindly;
        here; currently; already; altogether; in total; at all; for me; and|with _|all their skills;
        along|together with their skills; on staff; at the same time;
        in|at|within|across the|our|this _|whole|entire company|organization|business;
        in|at|within|across the|our|this organisation|org|firm|directory; on|in the|our team;
        as of now|today; presently; just now; if any; across the board; on the books; on our books;
        in the house; in-house; internally
    """,
}


_keys = cache(keys_of)


def _spelled_out(phrases: str) -> list[Keys]:
    spellings: list[Keys] = []
    for phrase in phrases.split(";"):
        starts: list[Keys] = [()]
        for slot in phrase.split():
            choices = [() if word == "_" else _keys(word) for word in slot.split("|")]
            starts = [start + choice for start in starts for choice in choices]
        spellings += starts
    return spellings


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(table: dict[WordRole, str]) -> dict[Keys, WordRole]:
    return {keys: role for role, phrases in table.items() for keys in _spelled_out(phrases) if keys}


_PLAIN = _phrases(_TABLE) | {(";",): WordRole.STOP}
PHRASES = _phrases(english.TABLE) | _PLAIN
LONGEST_PHRASE = max(map(len, PHRASES))
PHRASE_WORDS = frozenset[str]().union(*PHRASES)
GRAMMAR_WORDS = frozenset(keys[0] for keys in _PLAIN if len(keys) == 1)

# Signs of a condition beyond skills and names.
CONDITION_WORDS = _words(
    """
    senior seniors junior juniors expert experts beginner beginners intermediate advanced level
    levels year years available availability unavailable busy remote remotely based located
    location office department title manager managers intern interns contractor contractors
    salary certified hired joined ideally preferably only best most least fewest top
    """
)

# Words that show that an unknown phrase is not simply the name of a skill.
ORDINARY_WORDS = CONDITION_WORDS | _words(
    """
    i me you your we us it its this him her his their there whom whose where when why how than as
    to for from by on at about into over under near around between before after since until via
    was were be been being am did had will would should could may might must shall
    one two three four five six seven eight nine ten zero several multiple many much more less
    few fewer lot lots little enough half other others another else same different similar such
    like equivalent everything nothing nobody none whatever things thing former latter previous
    very really quite just well better worse worst good bad great strong weak deep solid basic
    basics broad extensive rare unique common new old recent recently still again today tomorrow
    first last next free lead leads team teams boss ceo exactly mostly mainly maybe etc
    """
)

# "Sales staff" more likely names a team than a skill.
DEPARTMENTS = _words(
    """
    sales marketing finance accounting payroll engineering design hr humanresources legal
    support customerservice operations logistics procurement product security data it qa
    research platform management leadership administration recruiting analytics mobile
    """
)

# Grammar words whose typos are corrected. Each is too long to be confused with another word.
OFTEN_MISTYPED = _words(
    """
    available unavailable availability senior junior people anyone someone experience experienced
    ideally preferably location department closest smallest fewest skills knows speaks common
    developers engineers replacement breakdown person missing between
    """
)
