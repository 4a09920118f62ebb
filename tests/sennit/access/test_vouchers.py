"""A voucher is stored with its reply, and may be checked only after an upgrade."""

import pytest

from sennit.access.tokens import request_digest
from sennit.values.results import Request

LOCKED = {"tool": "pay", "arguments": {"cents": 5}, "refused": {"approve": "Locked"}}


@pytest.mark.parametrize(
    ("members", "released"),
    [
        ({}, "3d0bb01a8d29f491cf072dd26a8ba447"),
        ({"tool": "pay", "arguments": {}}, "91cd9a6a23b444218d9a7921b61055df"),
        (LOCKED, "346a10ea051e40196babf6fec98f8e9e"),
    ],
)
def test_a_request_has_the_digest_that_the_first_release_signed(members, released):
    asked = Request(id="r", kind="approval", agent="shop", text="Pay?", choices=["deny"], **members)
    assert request_digest(asked, "ann") == released
