"""Cleans and compares untrusted text, so that no markup, link or control character gets in."""

import re
import unicodedata
from collections.abc import Sequence

# Whatever a Markdown reader or a terminal might turn into a link.
ADDRESS = re.compile(
    r"(?:\b[a-z][a-z0-9+.-]{0,20}://|\b(?:mailto|javascript|data|tel):(?=\S)|\bwww\.)\S*"
    r"|[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
    r"|\b[\w-]{2,63}\.(?-i:[a-z]{2,24}|COM|NET|ORG)\b(?:/\S*)?",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[*`<>\[\]{}|\\]|(?<!\w)[_#~]+|[_~]+(?!\w)")
_SENTENCE_END = re.compile(r"[.!?][\"”’)*]*(?:\s+|(?<=[a-z0-9]{2}\.)(?=[A-Z][a-z]))")
_ABBREVIATION = re.compile(
    r"(?:\b(?:St|Ste|Mt|Dr|Mr|Mrs|Ms|Jr|Sr|Ft|Gen|Av|Ave|No|vs|ca|approx|incl|[A-Za-z]))\.$"
)
_NUMBERS = ("no", "one", "two", "three", "four", "five")


def plain(text: str) -> str:
    visible = "".join(c for c in text if c.isspace() or unicodedata.category(c)[0] != "C")
    words = _MARKUP.sub("", visible).split()
    return " ".join(word for word in words if not ADDRESS.search(word))


def folded(text: str) -> str:
    """The text without case, accents or punctuation, for comparing names."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def holds(folded_text: str, name: str) -> bool:
    """Whether the name stands in the text as whole words."""
    return bool(key := folded(name)) and f" {key} " in f" {folded_text} "


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        sentence, after = text[start : end.end()].strip(), text[end.end() : end.end() + 1]
        inside_brackets = sentence.count("(") > sentence.count(")")
        if not (after.islower() or inside_brackets or _ABBREVIATION.search(sentence)):
            found.append(sentence)
            start = end.end()
    return [*found, rest] if (rest := text[start:].strip()) else found


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def spelled(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)
