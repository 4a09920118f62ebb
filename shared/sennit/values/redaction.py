"""Keeps secrets out of logs, tasks and errors."""

import os
import re
from urllib.parse import quote

_SECRET_NAME = re.compile(r"(KEY|KEY_ID|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$|BEARER", re.IGNORECASE)
# Callers' text passes through these, so none may take more than linear time.
_SECRET_SHAPE = re.compile(
    r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]++\.[\w-]*"  # a JSON web token
    r"|(?<=[Bb]earer )[\w.~+/=-]{16,}"
    r"|(?<=[?& ]password=)[^\s&'\"]+"
    r"|(?<=PRIVATE KEY-----)[\w\s\\+/=]{32,}"
)
_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)[^\s/]+(?=@)")
# Anything shorter would also blank ordinary words.
_SHORTEST = 8

_from_files: set[str] = set()


def keep_secret(value: str) -> None:
    """Mask this from now on: a credential that no variable's name marks as one."""
    _from_files.add(value)


def redact(text: str) -> str:
    # The longest first, or one that begins another would leave the other's end showing.
    for secret in sorted(_known_secrets(), key=len, reverse=True):
        text = text.replace(secret, "[secret]")
    return _URL_PASSWORD.sub(r"\1[secret]", _SECRET_SHAPE.sub("[secret]", text))


def _known_secrets() -> set[str]:
    """Each as it is, and as a URL or a repr would show it."""
    values = [os.environ[name].strip() for name in os.environ if _SECRET_NAME.search(name)]
    return {
        form
        for value in (*values, *_from_files)
        if len(value) >= _SHORTEST
        for form in (value, quote(os.fsencode(value), safe=""), repr(value)[1:-1])
    }
