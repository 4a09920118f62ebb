"""Questions that hold no condition on skills, matched whole: profiles, the skill list, paging."""

import re

_SHOW = (
    r"(?:(?:can|could|would) you )?"
    r"(?:(?:show|list|display|get|give|tell|find|look ?up|(?:pull|bring) up|open|describe)"
    r"(?: me| us)? )"
)
_WHAT_IS = r"(?:what (?:is|are) |what's )"
_SKILLS = r"(?:skills?|skill ?sets?|expertise|competencies|technologies)"
_OURS = r"(?:we|you|(?:our |the )?(?:people|employees|staff|company|directory|team))"
_REFERS_BACK = r"(?:and )?(?:what|how) about|and"
_NAME = r"(?P<name>\w[\w.'-]*(?:,? \(?\w[\w.'-]*\)?){0,5}?)"


def _any_of(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


_MORE = _any_of(
    rf"{_SHOW}?(?:the |some )?(?:more|next|next page|next 50|rest of them|more results)",
    rf"{_SHOW}?the rest|more people|continue|go on|keep going|any more",
)
_SKILL_LIST = _any_of(
    rf"(?:{_SHOW}|{_WHAT_IS})?(?:(?:a |the )?list of )?(?:all )?(?:of )?(?:the |our )?"
    rf"(?:available |known )?{_SKILLS}(?: list| available| we have| there are)?",
    rf"{_SHOW}?(?:what|which|(?P<count>how many))(?: different| distinct| unique)? {_SKILLS}"
    rf"(?: are there| exist| are (?:available|listed|known|tracked)| are| can i search for"
    rf"| (?:do |does )?{_OURS} (?:have|know|know about|cover|track|list))?",
)
# These can only be about a person.
_PROFILE = _any_of(
    rf"{_SHOW}?(?:what|which|how many) {_SKILLS} (?:does|do|has) {_NAME} (?:have|know|got|list)",
    rf"{_SHOW}?what (?:does {_NAME} know)",
    rf"{_SHOW}?what {_NAME} knows",
    rf"what can {_NAME} do",
    rf"{_WHAT_IS}{_NAME} (?:trained in|good at|skilled in|skilled at|experienced in)",
    rf"(?:{_SHOW}|{_WHAT_IS})?(?:all )?{_NAME}(?:'s|') (?:{_SKILLS}|profile|background)",
    rf"(?:{_SHOW}|{_WHAT_IS})?(?:all )?(?:the )?(?:{_SKILLS}|profile) (?:of|for) {_NAME}",
)
# These are about a person only if the directory has someone of that name.
_MAYBE_PROFILE = _any_of(
    rf"(?:who is|who's|tell me about|profile|{_REFERS_BACK}) {_NAME}",
    rf"{_NAME} ?[-–—:,?] (?:{_WHAT_IS}(?:his|her|their) )?(?:{_SKILLS}|profile|details)",
    rf"{_NAME} ?[-–—:,?] what (?:can|do|does) (?:they|he|she) (?:do|know)",
    rf"{_SHOW}?(?:the |a )?(?:full |quick )?"
    r"(?:details|info|information|record|profile|rundown|summary|everything)"
    rf"(?: we have| you have)? (?:on|for|of|about) {_NAME}",
    rf"what (?:do we|can you tell me)(?: know| have)? (?:about|on) {_NAME}",
    rf"(?:who is|who's) {_NAME},? and what (?:can|do|does) (?:they|he|she) (?:do|know)",
    rf"(?:who is|who's) {_NAME},? and what (?:is|are) (?:he|she|they) good at",
    rf"where (?:is|does) {_NAME}(?: based| located| work| sit)?",
    rf"(?:what|which) (?:team|office|department|site) is {_NAME} (?:in|on|at)",
    rf"(?:{_SHOW}|{_WHAT_IS}){_NAME}'s "
    r"(?:title|role|team|location|availability|levels|details|record|full profile)",
    rf"(?:{_SHOW}|is there )?(?:anyone|someone|people|employees?) (?:named|called) {_NAME}",
    rf"{_SHOW}?{_NAME}(?: {_SKILLS}| profile| details)?",
)
_CHECK = _any_of(
    rf"(?:does|is|can|has) {_NAME} (?P<not>not )?"
    r"(?P<rest>(?:know|have|use|lack|work|code|program|got|used|worked"
    r"|do(?! know| have)|skilled|experienced|proficient|familiar|good) .+)",
    rf"is {_NAME} (?P<not>not )?(?P<rest>(?:available|free|busy|based|senior|an? expert)\b.*)",
)


def asks_for_more(question: str) -> bool:
    return bool(_match(_MORE, question))


def first_row(question: str) -> int | None:
    """The number in "Rows from 51", which a table offers as the way to the rest of it."""
    found = re.fullmatch(r"rows from ([1-9]\d{0,8})", question, re.IGNORECASE)
    return int(found[1]) if found else None


def skill_list(question: str) -> tuple[bool, bool]:
    """Whether the question asks for the directory's skills, and whether only for their number."""
    found = _match(_SKILL_LIST, question)
    return bool(found), bool(found and found.groupdict().get("count"))


def profile(question: str) -> tuple[str, bool] | None:
    """The name whose profile is asked for, and whether the words are surely meant as a name."""
    if found := _match(_PROFILE, question):
        return _name(found), True
    if found := _match(_MAYBE_PROFILE, question):
        return _name(found), False
    return None


def refers_back(question: str) -> bool:
    return bool(re.match(rf"(?:{_REFERS_BACK}) ", question, re.IGNORECASE))


def check(question: str) -> tuple[str, str] | None:
    """The name and the condition of "Does Mary know Python?"."""
    found = _match(_CHECK, question)
    if not found:
        return None
    return _name(found), ("does not " if found["not"] else "") + found["rest"]


def _name(found: re.Match[str]) -> str:
    return re.sub(
        r"^(?:employee|staff|id)(?: id| number| no\.?)? #?", "", found["name"], flags=re.IGNORECASE
    )


def _match(patterns: list[re.Pattern[str]], question: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(question) for pattern in patterns)), None)
