"""What one caller may send: how often, and how deeply nested."""

import re
import time
from itertools import accumulate

from sennit.errors import BusyError, TooLargeError

MAX_NESTING = 32

_JSON_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def check_nesting(body: bytes) -> None:
    """Refuse deep JSON before any recursive parser sees it."""
    brackets = _JSON_STRING.sub(b"", body).translate(None, _NOT_BRACKETS)
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
    if any(depth > MAX_NESTING for depth in depths):
        raise TooLargeError(f"The body is nested more than {MAX_NESTING} deep. Flatten it.")


class RateLimit:
    """A bucket per caller that holds a minute's requests and refills evenly."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._full_at: dict[str, float] = {}
        self._tidied_at = 0.0

    def admit(self, subject: str) -> None:
        now = time.monotonic()
        if now - self._tidied_at > 60:
            self._full_at = {who: at for who, at in self._full_at.items() if at > now}
            self._tidied_at = now
        full_at = max(now, self._full_at.get(subject, now)) + 60 / self._per_minute
        if full_at - now > 60.001:
            raise BusyError(
                f"More than {self._per_minute} requests a minute from one caller. "
                "Slow down, or raise SENNIT_RATE_LIMIT."
            )
        self._full_at[subject] = full_at
