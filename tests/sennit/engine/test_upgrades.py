"""Code changes while a task waits. The task resumes correctly, or stops, or is kept."""

import runpy
from datetime import timedelta
from types import SimpleNamespace

import pytest
from strands import Agent

from sennit import SennitError, Service, current_caller
from sennit.testing import Harness, Reply, ScriptedModel, ToolCall

from .clock import advance_to_end

EFFECTS = ("charge", "refund", "note")
# The change, the reply, and how often each effect has happened in the end.
RESUMES = [
    ("approval_dropped", "approve", (1, 1, 0)),
    ("approval_dropped", "deny", (1, 0, 0)),
    ("agent_renamed", "approve", (1, 1, 0)),
    ("agent_renamed", "deny", (1, 0, 0)),
    ("inner_agent_renamed", "approve", (1, 1, 0)),
    ("inner_agent_renamed", "deny", (1, 0, 0)),
    ("instructions_changed", "approve", (1, 1, 0)),
    ("tool_added", "approve", (1, 1, 1)),
    ("finished_tool_removed", "approve", (1, 1, 0)),
    ("step_added", "approve", (1, 1, 1)),
    ("step_added", "deny", (1, 0, 1)),
    ("step_removed", "approve", (1, 1, 1)),
    ("helper_added", "approve", (1, 1, 0)),
    ("helper_added", "deny", (1, 0, 0)),
    ("helper_with_a_tool_added", "approve", (1, 1, 1)),
    ("named_helper_added", "approve", (1, 1, 1)),
    ("helper_removed", "approve", (1, 1, 0)),
    ("agent_dropped", "deny", (1, 0, 0)),
    ("approved_tool_renamed", "deny", (1, 0, 0)),
    ("own_approval_dropped", "approve", (1, 1, 0)),
    ("approval_within_a_tool_dropped", "approve", (1, 1, 0)),
    ("steps_of_one_name_swapped", "approve", (1, 1, 1)),
    ("step_renamed_on_purpose", "approve", (1, 1, 2)),
    ("first_of_one_name_removed", "approve", (1, 1, 1)),
    ("parallel_steps_alike_unchanged", "approve", (1, 1, 0)),
    ("parallel_agents_unchanged", "approve", (0, 1, 0)),
    ("inner_agent_with_the_same_call_ids_unchanged", "approve", (1, 1, 0)),
    ("slow_branch_unchanged", "deny", (1, 0, 1)),
]
# The change, the reply, and what the error names. Each has charged once, and does nothing more.
STOPS = [
    ("approved_tool_renamed", "approve", "no longer has the tool refund"),
    ("agent_replaced", "approve", "the earlier call to charge"),
    ("agent_replaced", "deny", "the decision 'deny' on refund"),
    ("agent_dropped", "approve", "the approved call to refund"),
    ("agent_put_in_a_step", "approve", "the earlier call to charge"),
    ("helper_that_charges_added", "approve", "the earlier call to charge"),
    ("twin_added", "approve", "no longer has the tool refund"),
    ("calls_renamed_by_a_hook", "approve", "the tool bill is new"),
    ("own_approval_dropped", "deny", "the step 'refund' would run"),
    ("own_choices_dropped", "hold", "the decision 'hold'"),
    ("approval_within_a_tool_dropped", "deny", "the tool refund would run"),
    ("limit_within_a_step_raised", "deny", "the step 'refund' would run"),
    ("limit_elsewhere_raised", "deny", "the step 'pay' would run"),
    ("outer_step_renamed", "approve", "the step 'charge'"),
    ("step_put_in_a_step", "approve", "the step 'charge'"),
    ("step_of_the_same_name_added", "approve", "the step 'book'"),
    ("item_added_to_a_loop_of_lambdas", "approve", "the step 'book'"),
]
BROKEN = [
    ("typo_before_the_approval", "approve", "'sya'"),
    ("typo_after_the_approval", "approve", "'setp'"),
    ("typo_in_approve", "approve", "refnud"),
]
INSISTS = ("approval_dropped_and_tool_asked_for_again", "deny", None)
LOOP = ("looped_step_edited", "approve", None)


def each_tool_once(asked):
    called = [call.name for message in asked.messages for call in message.tools]
    if asked.system == "insist" and called.count("refund") == 1:
        called.remove("refund")
    left = [name for name in asked.tools if name not in [*called, "repay" * ("refund" in called)]]
    arguments = {"input": "Go on"} if left[:1] == ["clerk"] else {}
    return Reply(tools=[ToolCall(left[0], arguments)]) if left else "Done."


def rows(table):
    return pytest.mark.parametrize(
        ("change", "reply", "expected"), table, ids=[f"{c}-{r}" for c, r, _ in table]
    )


class Versions:
    """services/upgraded.py before and after the upgrade, and what their tasks have done."""

    def __init__(self, services):
        self._done = []
        self.old, self.new = (self._load(services / "upgraded.py", new) for new in (False, True))

    def effects(self, question):
        return tuple(self._done.count((question, what)) for what in EFFECTS)

    def _load(self, file, new):
        given = {"NEW": new, "DONE": self._done}
        return SimpleNamespace(**runpy.run_path(str(file), given, "upgraded"))


def decide(mesh, task_id, reply):
    return mesh.reply(task_id, reply, token=mesh.token("boss", "approver"))


@pytest.fixture
def model():
    return ScriptedModel(each_tool_once)


@pytest.fixture
def code(services):
    return Versions(services)


@pytest.fixture(scope="module")
def upgrade(database, services):
    """Each task began before the upgrade, and waits for its test to answer it."""
    code, model = Versions(services), ScriptedModel(each_tool_once)
    with Harness("hr-gateway", code.old.service, model=model, env=database()) as mesh:
        mesh.tasks, mesh.effects = {}, code.effects
        for change, reply, _ in (*RESUMES, *STOPS, INSISTS, LOOP):
            waiting = mesh.ask(f"{change} {reply}", agent="upgraded")
            assert waiting.state == "input-required", waiting.text
            mesh.tasks[change, reply] = waiting.task_id
        mesh.upgrade(code.new.service)
        yield mesh


@rows(RESUMES)
def test_a_task_resumes_through_a_change_with_its_decision_and_no_repeat(
    upgrade, change, reply, expected
):
    decide(upgrade, task_id := upgrade.tasks[change, reply], reply)
    result, effects = upgrade.wait(task_id), upgrade.effects(f"{change} {reply}")

    assert (result.state, effects) == ("completed", expected), result.text
    assert result.text in ("Done.", "refund", "Done. charge note")


@rows(STOPS)
def test_a_task_that_cannot_resume_stops_before_any_new_effect_and_names_the_step(
    upgrade, change, reply, expected
):
    decide(upgrade, task_id := upgrade.tasks[change, reply], reply)
    result, effects = advance_to_end(upgrade, task_id, by=5), upgrade.effects(f"{change} {reply}")

    assert (result.state, effects) == ("failed", (1, 0, 0)), result.text
    assert "upgraded cannot resume this task" in result.text and expected in result.text


def test_a_denied_tool_needs_approval_for_the_rest_of_its_task(upgrade):
    change, reply, _ = INSISTS
    decide(upgrade, task_id := upgrade.tasks[change, reply], reply)

    assert upgrade.wait(task_id).request.tool == "refund"
    assert upgrade.effects(f"{change} {reply}") == (1, 0, 0)


def test_steps_of_one_name_from_before_and_after_a_change_keep_their_order(upgrade):
    change, reply, _ = LOOP
    for _ in range(2):
        decide(upgrade, task_id := upgrade.tasks[change, reply], reply)
        result = upgrade.wait(task_id)

    assert (result.text, upgrade.effects(f"{change} {reply}")) == ("Done.", (2, 0, 0))


def test_an_error_that_the_reply_caused_still_fails_the_task(upgrade):
    waiting = upgrade.ask("reply_that_is_no_number", agent="upgraded")
    assert "ValueError" in upgrade.reply(waiting.task_id, "many").error.message


def test_the_deadline_runs_again_once_the_code_is_mended(harness, code, until):
    shop = harness(code.new.service)
    task_id = shop.ask("typo_then_a_hang", timeout_s=100).task_id
    decide(shop, task_id, "approve")
    until(lambda: shop.get(task_id).hop.paused)

    shop.upgrade(code.old.service)

    assert "ran out of time" in advance_to_end(shop, task_id, by=30).text


def test_broken_code_keeps_a_task_and_its_decision_until_it_is_mended(
    harness, database, code, model, until
):
    shop = harness("hr-gateway", code.old.service, model=model, env=database())
    waiting = [shop.ask(change, agent="upgraded").task_id for change, *_ in BROKEN]
    shop.upgrade(code.new.service)

    for task_id, (_, reply, slip) in zip(waiting, BROKEN, strict=True):
        decide(shop, task_id, reply)
        until(lambda task_id=task_id, slip=slip: slip in shop.get(task_id).hop.paused)
    shop.upgrade(code.old.service)

    assert [advance_to_end(shop, each).state for each in waiting] == ["completed"] * len(BROKEN)
    assert [code.effects(change) for change, *_ in BROKEN] == [(1, 1, 0)] * len(BROKEN)


def test_a_task_that_no_code_can_resume_fails_in_the_end(harness, code, until):
    shop = harness(code.old.service, env={"SENNIT_WAIT_DAYS": "1"})
    task_id = shop.ask("typo_before_the_approval").task_id
    shop.upgrade(code.new.service)
    decide(shop, task_id, "approve")
    until(lambda: shop.get(task_id).hop.paused)

    shop.advance(timedelta(days=2))

    assert "could not go on" in advance_to_end(shop, task_id, by=60).error.message


@pytest.fixture
def agent_service(code):
    """A service of one agent. Its prompt is a function, which each build calls."""

    def declare(name="first", prompt=lambda: "Be kind."):
        def build(model):
            tools = [code.old.charge, code.old.refund]
            return Agent(model=model, name=name, system_prompt=prompt(), tools=tools)

        return Service.from_agent(build, name="shop", description="Refunds", approve=["refund"])

    return declare


def test_the_one_agent_of_a_service_resumes_and_remembers_whatever_changed(
    harness, agent_service, code, model
):
    shop = harness(agent_service(), model=model)
    shop.wait(decide(shop, shop.ask("a", context_id="c").task_id, "deny").task_id)
    model.script = [Reply(tools=[ToolCall("charge"), ToolCall("refund")]), "Done."]
    waiting = shop.ask("b", context_id="c")

    shop.upgrade(agent_service("the second", lambda: "Be brief."))
    decide(shop, waiting.task_id, "approve")

    assert shop.wait(waiting.task_id).text == "Done."
    assert (code.effects("a"), code.effects("b")) == ((1, 0, 0), (1, 1, 0))
    assert model.requests[-1].messages[0].text == "a"


def test_a_typo_in_build_fails_ready_and_costs_no_waiting_task(harness, agent_service, code, model):
    shop = harness(agent_service(), model=model)
    waiting = shop.ask("refund")

    shop.upgrade(agent_service(prompt=lambda: PORMPT), wait=False)  # noqa: F821

    assert shop.http.get("/ready").status_code == 503
    with pytest.raises(SennitError, match=r"cannot build its agent \(NameError"):
        decide(shop, waiting.task_id, "approve")
    assert "PORMPT" in shop.log("shop")
    assert shop.get(waiting.task_id).request == waiting.request

    shop.upgrade(agent_service())
    decide(shop, waiting.task_id, "approve")
    assert (shop.wait(waiting.task_id).text, code.effects("refund")) == ("Done.", (1, 1, 0))


def test_an_agent_that_is_built_for_its_caller_is_ready_all_the_same(harness, agent_service, model):
    shop = harness(agent_service(prompt=lambda: current_caller().subject), model=model)
    assert shop.ask("refund").request.tool == "refund"


@pytest.mark.real
def test_a_denial_binds_a_replica_that_would_not_have_asked(harness, postgres, code, model):
    env = {"SENNIT_DATABASE_URL": postgres.new_database()}
    asking, other = (harness(each.service, model=model, env=env) for each in (code.old, code.new))
    task_id = asking.ask("approval_dropped").task_id

    decide(other, task_id, "deny")

    assert (other.wait(task_id).state, code.effects("approval_dropped")) == ("completed", (1, 0, 0))
