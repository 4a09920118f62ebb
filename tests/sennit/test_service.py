"""Slips in a declaration are named where they are made."""

from types import SimpleNamespace

import pytest

from sennit import InputError, Service, Skill
from sennit.registry import resolve

DESK = {"name": "desk", "description": "Takes orders"}


@pytest.mark.parametrize(
    ("declare", "says"),
    [
        (lambda: Service(**DESK, handler=print, needs="prices"), "needs= takes a list of str"),
        (lambda: Service(**DESK, handler=print, skills=["Pay"]), "skills= takes a list of Skill"),
        (lambda: Service(**DESK, handler=print, skills=Skill("Pay", "Pays")), "skills="),
        (lambda: Skill("Pay", "Pays", examples="Pay for tea"), "examples="),
        (lambda: Service.from_agent(print, **DESK, approve="refund"), "approve="),
        (lambda: Service.from_agent(SimpleNamespace(), **DESK), "an Agent, a Graph"),
        (lambda: resolve("no_such_module:handle"), "No module named 'no_such_module'"),
        (lambda: resolve("json:handle"), "no attribute 'handle'"),
    ],
)
def test_a_slip_is_bad_input_that_names_the_argument(declare, says):
    with pytest.raises(InputError, match=says):
        declare()
