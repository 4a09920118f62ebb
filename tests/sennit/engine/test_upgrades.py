"""Code changes while a task waits. The task resumes correctly, or stops, or is kept."""

import httpx2
import pytest

from sennit import SennitError
from sennit.testing import Mesh, ModelServer, Reply, ToolCall

from .conftest import Case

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
FROM_AGENT = """
from strands import Agent
from upgraded import charge, refund
from sennit import Service

def build(model):
    return Agent(model=model, name="first", system_prompt="Be kind.", tools=[charge, refund])

service = Service.from_agent(build, name="shop", description="Refunds", approve=["refund"])
"""


def each_tool_once(asked):
    called = [call.name for message in asked.messages for call in message.tools]
    if asked.system == "insist" and called.count("refund") == 1:
        called.remove("refund")
    left = [name for name in asked.tools if name not in [*called, "repay" * ("refund" in called)]]
    arguments = {"input": "Go on"} if left[:1] == ["clerk"] else {}
    return Reply(tools=[ToolCall(left[0], arguments)]) if left else "Done."


def effects(case):
    return tuple(len(case.marks(what)) for what in EFFECTS)


def rows(table):
    return pytest.mark.parametrize(
        ("change", "reply", "expected"), table, ids=[f"{c}-{r}" for c, r, _ in table]
    )


def restart(mesh, name, upgraded):
    mesh.kill(name)
    mesh.members[name].env.pop("UPGRADED", None)
    mesh.members[name].env.update({"UPGRADED": "1"} if upgraded else {})
    mesh.start(name)


@pytest.fixture(scope="module")
def model():
    with ModelServer(each_tool_once) as server:
        yield server


@pytest.fixture(scope="module")
def upgrade(database, probes, services, model):
    """Each task began before the upgrade, and was answered after it."""
    env = {"PROBES": str(probes), **database()}
    with Mesh("hr-gateway", services / "upgraded.py", model=model, env=env) as mesh:
        mesh.tasks = {}
        for change, reply, _ in (*RESUMES, *STOPS, INSISTS, LOOP):
            case = Case(probes)
            waiting = mesh.ask(f"{change} {case}", agent="upgraded")
            assert waiting.state == "input-required", waiting.text
            mesh.tasks[change, reply] = waiting.task_id, case
        restart(mesh, "upgraded", upgraded=True)
        for (_, reply), (task_id, _) in mesh.tasks.items():
            mesh.reply(task_id, reply, token=mesh.token("boss", "approver"))
        yield mesh


@rows(RESUMES)
def test_a_task_resumes_through_a_change_with_its_decision_and_no_repeat(
    upgrade, change, reply, expected
):
    task_id, case = upgrade.tasks[change, reply]
    result = upgrade.wait(task_id)

    assert (result.state, effects(case)) == ("completed", expected), result.text
    assert result.text in ("Done.", "refund", "Done. charge note")


@rows(STOPS)
def test_a_task_that_cannot_resume_stops_before_any_new_effect_and_names_the_step(
    upgrade, change, reply, expected
):
    task_id, case = upgrade.tasks[change, reply]
    result = upgrade.wait(task_id)

    assert (result.state, effects(case)) == ("failed", (1, 0, 0)), result.text
    assert "upgraded cannot resume this task" in result.text and expected in result.text


def test_a_denied_tool_needs_approval_for_the_rest_of_its_task(upgrade):
    task_id, case = upgrade.tasks[INSISTS[:2]]
    assert (upgrade.wait(task_id).request.tool, effects(case)) == ("refund", (1, 0, 0))


def test_steps_of_one_name_from_before_and_after_a_change_keep_their_order(upgrade):
    task_id, case = upgrade.tasks[LOOP[:2]]
    upgrade.wait(task_id)
    upgrade.reply(task_id, "approve", token=upgrade.token("boss", "approver"))
    assert (upgrade.wait(task_id).text, effects(case)) == ("Done.", (2, 0, 0))


def test_the_deadline_runs_again_once_the_code_is_mended(mesh, services, until):
    shop = mesh(services / "upgraded.py", env={"UPGRADED": "1"})
    task_id = shop.ask("typo_then_a_hang", timeout_s=1).task_id
    shop.reply(task_id, "approve", token=shop.token("boss", "approver"))
    until(lambda: shop.get(task_id).hop.paused)

    restart(shop, "upgraded", upgraded=False)

    assert "ran out of time" in shop.wait(task_id).text


def test_broken_code_keeps_a_task_and_its_decision_until_it_is_mended(
    mesh, database, probes, services, model, new_case, until
):
    env = {"PROBES": str(probes), **database()}
    shop = mesh("hr-gateway", services / "upgraded.py", model=model, env=env)
    cases = [new_case() for _ in BROKEN]
    waiting = [
        shop.ask(f"{change} {case}", agent="upgraded").task_id
        for (change, *_), case in zip(BROKEN, cases, strict=True)
    ]
    restart(shop, "upgraded", upgraded=True)

    for task_id, (_, reply, slip) in zip(waiting, BROKEN, strict=True):
        shop.reply(task_id, reply, token=shop.token("boss", "approver"))
        until(lambda task_id=task_id, slip=slip: slip in shop.get(task_id).hop.paused)
    restart(shop, "upgraded", upgraded=False)

    assert [shop.wait(task_id).state for task_id in waiting] == ["completed"] * len(BROKEN)
    assert [effects(case) for case in cases] == [(1, 1, 0)] * len(BROKEN)


def test_a_task_that_no_code_can_resume_fails_in_the_end(mesh, probes, services, case, until):
    shop = mesh(services / "upgraded.py", env={"PROBES": str(probes)})
    task_id = shop.ask(f"typo_before_the_approval {case}").task_id
    restart(shop, "upgraded", upgraded=True)
    shop.reply(task_id, "approve", token=shop.token("boss", "approver"))
    until(lambda: shop.get(task_id).hop.paused)

    shop.members["upgraded"].env["SENNIT_WAIT_DAYS"] = str(1 / 86_400)
    restart(shop, "upgraded", upgraded=True)

    assert "could not go on" in shop.wait(task_id).error.message


def test_an_error_that_the_reply_caused_still_fails_the_task(upgrade, case):
    waiting = upgrade.ask(f"reply_that_is_no_number {case}", agent="upgraded")
    assert "ValueError" in upgrade.reply(waiting.task_id, "many").error.message


@pytest.fixture
def shop(mesh, probes, services, model, tmp_path):
    source = tmp_path / f"shop_{tmp_path.name[-8:]}.py"
    source.write_text(f"import sys; sys.path.append({str(services)!r})\n{FROM_AGENT}")
    shop = mesh(source, model=model, env={"PROBES": str(probes)})

    def edit(*pairs):
        shop.kill()
        for old, new in pairs:
            source.write_text(source.read_text().replace(old, new))
        shop.start(wait=False)

    shop.edit, shop.boss = edit, shop.token("boss", "approver")
    return shop


def test_the_one_agent_of_a_service_resumes_and_remembers_whatever_changed(shop, model, case):
    shop.wait(
        shop.reply(shop.ask(f"a {case}", context_id="c").task_id, "deny", token=shop.boss).task_id
    )
    model.script = [Reply(tools=[ToolCall("charge"), ToolCall("refund")]), "Done."]
    waiting = shop.ask(f"b {case}", context_id="c")

    shop.edit(("first", "the second"), ("Be kind.", "Be brief."))
    shop.start()
    shop.reply(waiting.task_id, "approve", token=shop.boss)
    result, model.script = shop.wait(waiting.task_id), each_tool_once

    assert (result.text, effects(case)) == ("Done.", (2, 1, 0))
    assert model.requests[-1].messages[0].text == f"a {case}"


def test_a_typo_in_build_fails_ready_and_costs_no_waiting_task(shop, case, until):
    waiting = shop.ask(f"refund {case}")

    shop.edit(("return Agent(", "return Agnett("))

    def readiness():
        try:
            return shop.http.get("/ready")
        except httpx2.TransportError:
            return None

    assert until(readiness).status_code == 503
    with pytest.raises(SennitError, match=r"cannot build its agent \(NameError"):
        shop.reply(waiting.task_id, "approve", token=shop.boss)
    assert "Agnet" in shop.log("shop")
    assert shop.get(waiting.task_id).request == waiting.request

    # Of another length: Python takes a file of the same size and second for the one that it cached.
    shop.edit(("return Agnett(", "return Agent("))
    shop.start()
    shop.reply(waiting.task_id, "approve", token=shop.boss)
    assert (shop.wait(waiting.task_id).text, effects(case)) == ("Done.", (1, 1, 0))


def test_an_agent_that_is_built_for_its_caller_is_ready_all_the_same(shop, case):
    shop.edit(
        ('"Be kind."', "current_caller().subject"),
        ("import Service", "import Service, current_caller"),
    )
    shop.start()
    assert shop.ask(f"refund {case}").request.tool == "refund"


@pytest.mark.real
def test_a_denial_binds_a_replica_that_would_not_have_asked(
    mesh, postgres, probes, services, model, case
):
    env = {"PROBES": str(probes), "SENNIT_DATABASE_URL": postgres.new_database()}
    asking = mesh(services / "upgraded.py", model=model, env=env)
    other = mesh(services / "upgraded.py", model=model, env=env | {"UPGRADED": "1"})
    task_id = asking.ask(f"approval_dropped {case}").task_id

    other.reply(task_id, "deny", token=other.token("boss", "approver"))

    assert (other.wait(task_id).state, effects(case)) == ("completed", (1, 0, 0))
