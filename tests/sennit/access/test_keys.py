"""The stages of a rotation, with a clock that the test moves."""

import time
from types import SimpleNamespace

import jwt
import pytest

from sennit.access import keys
from sennit.access.keys import PUBLISH_FIRST_S, RETIRE_AFTER_S, Keyring
from sennit.cli.keys import change
from sennit.values.errors import ConflictError, InputError


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=time.time())
    clock.time, clock.time_ns = lambda: clock.now, lambda: int(clock.now * 1e9)
    monkeypatch.setattr(keys, "time", clock)
    return clock


@pytest.fixture
def keyring(tmp_path, monkeypatch):
    monkeypatch.setenv("SENNIT_HOME", str(tmp_path))
    return Keyring(tmp_path, "clerk")


def signing(keyring):
    return jwt.get_unverified_header(keyring.sign({}))["kid"]


def test_new_key_is_published_before_it_signs_and_the_old_one_outlives_its_tokens(keyring, clock):
    old = signing(keyring)
    clock.now += 1000
    new = keyring.rotate()
    assert [key["kid"] for key in keyring.public_keys()] == [old, new]
    assert signing(keyring) == old

    clock.now += PUBLISH_FIRST_S + 1
    assert signing(keyring) == new
    with pytest.raises(ConflictError, match="may still carry the old key"):
        keyring.retire()

    clock.now += RETIRE_AFTER_S
    assert (keyring.retire(), keyring.ids()) == ([old], [new])


def test_leaked_key_is_replaced_at_once(keyring, clock, capsys):
    leaked = signing(keyring)
    clock.now += 1
    change("clerk", rotate=True, retire=True, now=True)
    assert capsys.readouterr().out.split() == [signing(keyring)] != [leaked]


@pytest.mark.parametrize(("rotate", "retire", "now"), [(True, True, False), (True, False, True)])
def test_options_that_cannot_work_together_change_nothing(keyring, rotate, retire, now):
    with pytest.raises(InputError, match="--now"):
        change("clerk", rotate, retire, now)
    assert keyring.ids() == []


def test_home_with_only_a_public_key_says_why_it_cannot_sign(keyring, tmp_path):
    (tmp_path / "keys" / "clerk" / f"{keyring.rotate()}.pem").unlink()
    with pytest.raises(InputError, match="Only clerk's own SENNIT_HOME"):
        keyring.sign({})
