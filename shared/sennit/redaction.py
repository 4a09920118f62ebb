"""Keeps secrets out of logs, tasks and errors."""

import os
import re

_SECRET_NAME = re.compile(r"(KEY|KEY_ID|TOKEN|SECRET|PASSWORD|CREDENTIALS?)$|BEARER")
_SECRET_SHAPE = re.compile(
    r"\beyJ[\w-]{8,}\.[\w-]+\.[\w-]*"  # a JSON web token
    r"|(?<=[Bb]earer )[\w.~+/=-]{16,}"
)
_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)[^\s@/]+(?=@)")
# Anything shorter would also blank ordinary words.
_SHORTEST = 8


def redact(text: str) -> str:
    for name in os.environ:
        if _SECRET_NAME.search(name) and len(value := os.environ[name]) >= _SHORTEST:
            text = text.replace(value, "[secret]")
    return _URL_PASSWORD.sub(r"\1[secret]", _SECRET_SHAPE.sub("[secret]", text))
