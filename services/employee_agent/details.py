"""One directory's titles, teams, places and kinds of availability, by what people call them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from employee_agent.query import Detail, Field
from employee_agent.words import Keys, keys_of

RANKS = ("senior", "junior", "lead", "principal", "apprentice", "trainee", "graduate", "midlevel")

_SHORT = {
    **dict.fromkeys(("sr", "snr"), "senior"),
    **dict.fromkeys(("jr", "jnr"), "junior"),
    "mid": "midlevel",
    "dev": "developer",
    "mgr": "manager",
}
_OTHER_NAMES = {
    **dict.fromkeys(("nyc", "ny"), "new york"),
    **dict.fromkeys(("icu", "itu"), "intensive care"),
    **dict.fromkeys(("a and e", "ed", "er"), "emergency"),
    **dict.fromkeys(("pm", "pms"), "project manager"),
    **dict.fromkeys(("ba", "bas"), "business analyst"),
    **dict.fromkeys(("hca", "hcas"), "healthcare assistant"),
    **dict.fromkeys(("sparky", "sparkies"), "electrician"),
    **dict.fromkeys(("chippy", "chippies"), "carpenter"),
    "ldn": "london",
    "docs": "doctor",
    "sf": "san francisco",
}
# One company's backend engineer is another's backend developer.
_BUILDERS = ("developer", "engineer", "programmer", "coder")
_NOT_SOFTWARE = re.compile(
    r"\b(sales|mechanical|civil|electrical|structural|chemical|field|site(?! reliab)|process"
    r"|maintenance|manufacturing|service|support|business developer|property)\b",
    re.IGNORECASE,
)
_AVAILABILITY = {
    "free": r"(fully )?(available|free)( now| immediately)?|immediate(ly)?|now|yes|bench(ed)?"
    r"|un(assigned|allocated|staffed)|idle|y|true|100 %",
    "partly": r"(part(ly|ially)|limited|partial)( available| free| availability| booked)?"
    r"|[1-9]\d? %",
    "booked": r"(fully )?(booked|allocated|assigned|staffed|engaged|deployed|billable)|project",
    "away": r"(\w+ )?leave|holiday|vacation|sick|away|sabbatical",
    "busy": r"unavailable|not available|busy|no?|false|0 %",
}
_GRADE = re.compile(r"[ivx]+|l?\d+")


class Details:
    """Looks up the directory's titles, teams, locations and availability values by name."""

    def __init__(self, values: Mapping[Field, Sequence[str]] | None = None) -> None:
        self.values = dict(values or {})
        self._named: defaultdict[Keys, dict[Field, list[str]]] = defaultdict(dict)
        self._titles: defaultdict[Keys, list[str]] = defaultdict(list)
        self._kinds: defaultdict[str, list[str]] = defaultdict(list)
        for field, listed in self.values.items():
            for value in listed:
                for keys in set(_names(field, value)):
                    self._named[keys].setdefault(field, []).append(value)
        for title in self.values.get("title", ()):
            words = _title_words(keys_of(title))
            for run in {words[a:b] for b in range(len(words) + 1) for a in range(max(0, b - 6), b)}:
                self._titles[run].append(title)
        for value in self.values.get("availability", ()):
            said = " ".join(_state(keys_of(value)))
            kinds = (kind for kind, words in _AVAILABILITY.items() if re.fullmatch(words, said))
            self._kinds[next(kinds, "unclear")].append(value)
        self.longest_name = max(map(len, self._named), default=1) + 2
        spelled = (keys_of(value) for listed in self.values.values() for value in listed)
        self.words = {word for keys in spelled for word in keys}

    def find(self, keys: Keys) -> tuple[Detail, ...]:
        """What these words may name, in any field."""
        # A full stop belongs to a title only in "Sr." and the like.
        stops = (at for at, key in enumerate(keys) if key == ".")
        if len(keys) > self.longest_name or any(not at or len(keys[at - 1]) > 3 for at in stops):
            return ()
        other = _OTHER_NAMES.get(" ".join(keys), " ".join(keys).removesuffix("'s"))
        return self._find(keys) or self._find(tuple(other.split()))

    def _find(self, keys: Keys) -> tuple[Detail, ...]:
        found: list[Detail] = []
        spellings: dict[Field, Keys] = {
            "team": keys,
            "location": keys,
            "availability": _state(keys),
        }
        for field, name in spellings.items():
            if values := self._named.get(name, {}).get(field):
                found.append(Detail(field, tuple(values)))
        words = _title_words(keys)
        if "title" in self._named.get(words, {}) or rank_of(keys):
            shown = " ".join(words)
            shown = re.sub(r"developer$", "developer” or “engineer", shown)
            shown = shown if len(keys) == 1 else shown.replace("” or “", " or ")
            titles = tuple(self._titles.get(words, ()))
            found.append(Detail("title", titles, f"has “{shown}”", " ".join(keys)))
        return tuple(found)

    def builders(self, word: str) -> Detail | None:
        """The titles that "developers" or "engineers" means, if anyone has such a title."""
        titles = self._titles.get(("developer",), [])
        if "engineer" not in word or "software" in word:
            titles = [title for title in titles if not _NOT_SOFTWARE.search(title)]
        gist = "is a developer’s or engineer’s"
        return Detail("title", tuple(titles), gist, word) if titles else None

    def available(self, *kinds: str) -> Detail:
        return Detail("availability", tuple(v for kind in kinds for v in self._kinds.get(kind, ())))

    def given(self, field: Field, name: str) -> tuple[str, ...]:
        """The values that a model means by this name."""
        exact = [v for v in self.values.get(field, ()) if v.casefold() == name.casefold()]
        found = [detail.values for detail in self.find(keys_of(name)) if detail.field == field]
        return tuple(exact) or next(iter(found), ())


def rank_of(keys: Keys) -> bool:
    words = _title_words(keys)
    return len(words) == 1 and words[0] in RANKS


def _names(field: Field, value: str) -> Iterator[Keys]:
    keys = keys_of(value)
    if field == "availability":
        yield _state(keys)
    elif field == "title":
        yield from _jobs(value)
    else:
        # "Austin, TX" is Austin, and "Berlin Office" is Berlin.
        for name in (keys, *map(keys_of, re.split(r"[,/()|]| [-–] ", value))):
            bare = tuple(key for key in name if key not in ("team", "department", "office", "."))
            yield from filter(None, (name, bare, tuple(key for key in name if key != ".")))


def _jobs(title: str) -> Iterator[Keys]:
    """The ends of a title, such as "data engineer" and "engineer". A rank is read by itself."""
    main = re.split(r"[,(|]| [-–] | of ", title)[0]
    for name in (title, main):
        words = _title_words(keys_of(name))
        while len(words) > 1 and _GRADE.fullmatch(words[-1]):
            yield from [words] if words[0] not in RANKS else []
            words = words[:-1]
        starts = range(len(words)) if name is main else range(min(1, len(words)))
        yield from (words[at:] for at in starts if words[at] not in RANKS and len(words) - at <= 6)


@lru_cache(maxsize=4096)
def _title_words(keys: Keys) -> Keys:
    text = re.sub(r"\b(front|back|full|mid) (end|stack|level)\b", r"\1\2", " ".join(keys))
    text = re.sub(r"\b(senior|junior|lead|principal) ?level\b", r"\1", text)
    words = (_SHORT.get(word, word) for word in map(_singular, text.split()) if word != ".")
    return tuple("developer" if word in _BUILDERS else word for word in words)


def _singular(word: str) -> str:
    for plural, singular in (("wives", "wife"), ("men", "man"), ("ies", "y"), ("ches", "ch")):
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def _state(keys: Keys) -> Keys:
    while len(keys) > 1 and keys[0] in ("on", "the", "a"):
        keys = keys[1:]
    return keys
