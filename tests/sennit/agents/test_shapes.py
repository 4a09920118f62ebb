"""Any Strands program does on Sennit what it does on stock Strands, whenever it is killed."""

import pytest

from . import team_shapes  # noqa: F401
from .comparison import ShapeHarness, run_on_stock
from .shapes import SHAPES

pytestmark = pytest.mark.filterwarnings("ignore:.*structured_output.*:DeprecationWarning")
each_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


@each_shape
def test_a_shape_does_as_on_stock_strands_for_one_caller_after_another(shape, tmp_path):
    with ShapeHarness(shape, tmp_path) as served:
        assert served.stock.text and served.stock.charges and served.stock.model_calls
        served.check_without_a_crash()
        served.check_without_a_crash()


QUICK = {"flat", "agent_in_a_plain_tool", "direct_call_from_a_tool", "swarm_with_handoffs"}


@pytest.mark.parametrize(
    "shape",
    [
        pytest.param(shape, id=name, marks=() if name in QUICK else pytest.mark.slow)
        for name, shape in SHAPES.items()
    ],
)
def test_a_charge_at_any_depth_runs_once_if_approved_and_never_if_denied(shape, tmp_path):
    with ShapeHarness(shape, tmp_path, approve=["charge"]) as served:
        served.check_approved()
        served.check_denied()


@pytest.mark.slow
@each_shape
def test_a_crash_at_any_step_boundary_repeats_only_what_was_not_stored(shape, tmp_path):
    with ShapeHarness(shape, tmp_path) as served:
        for point, skip in served.check_without_a_crash():
            served.check_with_a_crash(point, skip)


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("agent_as_delegate", "text='cashier read"),
        ("agent_as_tool_that_keeps_its_context", "cashier read 7 messages"),
        ("graph_with_a_loop", "text='publish read"),
        ("graph_with_structured_output", "data={'summary'"),
        ("graph_with_two_final_nodes", r"\n\nquick read"),
        ("hook_that_redacts", "text='[redacted] read"),
        ("hook_that_retries_a_tool", "reserve at spare"),
        ("hook_that_retries_the_model", "text='second draft read"),
        ("specialist_that_remembers", "cashier read 7 messages"),
        ("structured_output", "data={'summary'"),
        ("summarizing_conversation_manager", "summariser read"),
        ("swarm_with_handoffs", "text='packer read"),
        ("tools_that_change_state", " MILK "),
        ("vended_stop", "text='Stopped at"),
    ],
)
def test_a_shape_does_on_stock_strands_what_its_name_says(name, sign, tmp_path):
    assert sign in repr(run_on_stock(SHAPES[name], tmp_path))
