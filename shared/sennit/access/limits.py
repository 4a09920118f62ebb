"""What one caller may send: how often, and how deeply nested."""

import re

from sennit.values import clock
from sennit.values.errors import BusyError, InputError, TooLargeError

MAX_NESTING = 32

_JSON_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_ALL_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def check_nesting(body: bytes) -> None:
    """Refuse deep JSON before any recursive parser sees it."""
    # Python's parser would also read UTF-16 and UTF-32, in which the strings lie elsewhere.
    if b"\0" in body[:4]:
        raise InputError("The body is not UTF-8. Send JSON as UTF-8.")
    brackets = _JSON_STRING.sub(b"", body).translate(_ALL_SQUARE, _NOT_BRACKETS)
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    # Each pass took off the innermost level. What never closes is left as well.
    if b"[]" in brackets or b"[" * (MAX_NESTING + 1) in brackets:
        raise TooLargeError(f"The body is nested more than {MAX_NESTING} deep. Flatten it.")


class RateLimit:
    """A bucket per caller that holds a minute's requests and refills evenly."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._full_at: dict[str, float] = {}
        self._tidied_at = 0.0

    @property
    def refill_s(self) -> float:
        """How long a caller who was refused has to wait, at most."""
        return 60 / self._per_minute

    def admit(self, subject: str) -> None:
        now = clock.monotonic()
        if now - self._tidied_at > 60:
            self._full_at = {who: at for who, at in self._full_at.items() if at > now}
            self._tidied_at = now
        full_at = max(now, self._full_at.get(subject, now)) + self.refill_s
        if full_at - now > 60.001:
            raise BusyError(
                f"More than {self._per_minute} requests a minute from one caller. "
                "Slow down, or raise SENNIT_RATE_LIMIT."
            )
        self._full_at[subject] = full_at
