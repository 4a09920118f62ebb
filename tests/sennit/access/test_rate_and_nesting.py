import json
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.access import limits
from sennit.access.limits import MAX_NESTING, RateLimit, check_nesting
from sennit.values.errors import BusyError, TooLargeError

texts = st.text('[]{}"\\aé\n', max_size=6)
values = st.recursive(
    texts | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


def depth(value):
    if not isinstance(value, list | dict):
        return 0
    return 1 + max(map(depth, value.values() if isinstance(value, dict) else value), default=0)


def refused(body):
    try:
        check_nesting(body)
    except TooLargeError:
        return True
    return False


@settings(derandomize=True, deadline=None, database=None)
@given(values, values, st.integers(MAX_NESTING - 4, MAX_NESTING + 1))
def test_json_is_refused_exactly_when_it_is_too_deep(value, sibling, wraps):
    for level in range(wraps):
        value = [sibling, value] if level % 2 else {"]": value}
    body = json.dumps(value, ensure_ascii=False).encode()
    assert refused(body) == (depth(value) > MAX_NESTING)


@pytest.mark.parametrize("body", [b"[" * 100, b'{"a":' * 100, b"[[]," * 100])
def test_nesting_that_never_closes_is_refused_too(body):
    assert refused(body)


@pytest.mark.parametrize("body", [b"", b'{"question": "cut off [[', b"{", b"]]]"])
def test_malformed_json_is_left_for_the_parser_to_explain(body):
    assert not refused(body)


def test_callers_allowance_refills_evenly_and_is_their_own(monkeypatch):
    clock = SimpleNamespace(now=1000.0)
    monkeypatch.setattr(limits, "clock", SimpleNamespace(monotonic=lambda: clock.now))
    limit = RateLimit(per_minute=30)

    def admitted(subject):
        for count in range(100):
            try:
                limit.admit(subject)
            except BusyError:
                return count
        return None

    assert (admitted("ann"), admitted("bob")) == (30, 30)
    clock.now += limit.refill_s
    assert admitted("ann") == 1
    clock.now += 3600
    assert admitted("ann") == 30
