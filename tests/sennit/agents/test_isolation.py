"""Callers never share an agent's messages or state, even when the code shares the object."""

import threading
from functools import cache

import pytest
from pydantic import BaseModel
from strands import Agent, ToolContext, tool
from strands.hooks import BeforeInvocationEvent, BeforeToolCallEvent, HookProvider
from strands.multiagent import GraphBuilder, Swarm
from strands.session import SnapshotSessionManager
from strands.storage import LocalFileStorage
from strands_tools import workflow

from sennit import current_caller
from sennit.testing import Reply, ScriptedModel, ToolCall

WORDS = ["APPLE", "BIRCH", "CEDAR"]


class Note(BaseModel):
    input: str


def words_in(text):
    return {word for word in WORDS if word in text}


def script(request):
    """Calls each tool once with what it was asked, slowly enough for callers to overlap."""
    said = " ".join(words_in(request.question)) or "nothing"
    tools = sorted(set(request.tools) - {"handoff_to_agent"}, reverse=True)
    calls = [ToolCall(name, {"input": said}) for name in tools]
    if request.system == "first":
        handoff = {"agent_name": "second", "message": said, "context": {said: said}}
        calls.append(ToolCall("handoff_to_agent", handoff))
    return Reply(said, calls[len(request.tool_results) :][:1], first_token_s=0.02)


@tool(context=True)
def note(input: str, tool_context: ToolContext) -> str:
    """Keep a note."""
    agent = tool_context.agent
    agent.state.set("notes", [*agent.state.get("notes"), input])
    agent.system_prompt += f" {input}"
    return str(agent.state.get("notes"))


def agent(model, name="clerk", **options):
    options.setdefault("tools", [note])
    return Agent(model=model, name=name, system_prompt=name, state={"notes": []}, **options)


def as_root(model):
    return agent(model)


def with_structured_output(model):
    return agent(model, structured_output_model=Note)


def as_tool(model):
    inner = agent(model)
    return lambda: agent(model, "lead", tools=[inner.as_tool(preserve_context=True)])


def as_delegate(model):
    return agent(model, "lead", tools=[agent(model).as_tool(delegate=True)])


def made_by_the_first_task(model):
    inner = cache(lambda: agent(model))

    @tool
    def consult(input: str) -> str:
        """Ask the clerk."""
        return str(inner()(input))

    return lambda: agent(model, "lead", tools=[consult])


def wrapped_by_the_first_task(model):
    inner = agent(model)
    wrappers = cache(lambda: (inner.as_tool(), graph_of(inner)))

    @tool
    def consult(input: str) -> str:
        """Ask the clerk in three ways."""
        inner(input)
        as_tool, as_graph = wrappers()
        as_graph.nodes["clerk"].reset_executor_state()
        return f"{as_graph(input)} {agent(model, 'aide', tools=[as_tool])(input)}"

    return lambda: agent(model, "lead", tools=[consult])


def graph_of(node):
    builder = GraphBuilder().set_max_node_executions(1)
    builder.add_node(node)
    return builder.build()


def in_a_new_swarm_each_time(model):
    nodes = [agent(model, "first", tools=[]), agent(model, "second")]
    return lambda: Swarm(nodes)


def in_a_swarm_that_build_keeps(model):
    return cache(in_a_new_swarm_each_time(model))


def with_one_list_of_messages(model):
    examples = [{"role": role, "content": [{"text": "Hi"}]} for role in ("user", "assistant")]
    return lambda: agent(model, messages=examples)


def graph(model):
    builder = GraphBuilder().set_max_node_executions(5)
    builder.add_edge(builder.add_node(agent(model, "a")), builder.add_node(agent(model, "b")))
    return builder.build()


def swarm(model):
    return Swarm([agent(model, "first", tools=[]), agent(model, "second")])


SHARED = [as_root, with_structured_output, as_tool, as_delegate, graph, swarm]
SHARED += [made_by_the_first_task, wrapped_by_the_first_task, with_one_list_of_messages]
SHARED += [in_a_new_swarm_each_time, in_a_swarm_that_build_keeps]


@pytest.mark.parametrize("share", SHARED)
def test_callers_at_once_never_meet_in_a_shared_object(serve, share):
    model = ScriptedModel(script)
    shop = serve(share(model))
    tokens = {word: shop.token(word.lower()) for word in WORDS}

    for _ in range(2):
        tasks = {word: shop.submit(word, token=token) for word, token in tokens.items()}
        for word, task_id in tasks.items():
            result = shop.wait(task_id, token=tokens[word])
            assert (result.state, words_in(result.text)) == ("completed", {word})

    assert all(len(words_in(repr(request))) == 1 for request in model.requests)
    assert "already processing" not in repr(model.requests)


@pytest.mark.parametrize("share", [as_root, graph, swarm])
def test_a_task_sets_no_attribute_of_a_shared_object(serve, share):
    """Fails if a newer Strands keeps more of a run on its objects than `per_task.py` lists."""
    root = share(ScriptedModel(script))
    nodes = [*getattr(root, "nodes", {}).values()]
    agents = [node.executor for node in nodes] or [root]
    objects = [root, *nodes, *agents, *(each.conversation_manager for each in agents)]
    before = [{name: (id(v), repr(v)) for name, v in vars(each).items()} for each in objects]

    assert serve(root).ask("APPLE").state == "completed"

    assert before == [{name: (id(v), repr(v)) for name, v in vars(e).items()} for e in objects]


def test_outside_a_task_an_agent_that_a_task_has_used_is_stock(serve, capsys):
    shared = agent(ScriptedModel(script))
    serve(shared).ask("APPLE")

    shared("BIRCH")

    assert shared.state.get("notes") == ["BIRCH"] and words_in(repr(shared.messages)) == {"BIRCH"}
    assert words_in(capsys.readouterr().out) == {"BIRCH"}


def session(folder, name="till"):
    return SnapshotSessionManager(name, storage=LocalFileStorage(str(folder)))


def test_a_session_holds_each_message_once_through_a_wait_and_a_kill(serve, tmp_path):
    model = ScriptedModel(script)

    def build():
        return agent(model, session_manager=session(tmp_path, current_caller().subject))

    shop = serve(build, approve=["note"])
    for word in WORDS[:2]:
        waiting = shop.ask(word, context_id="one")
        shop.crash_at("before-end")
        shop.reply(waiting.task_id, "approve", token=shop.token("boss", "approver"))
        assert shop.wait(waiting.task_id).state == "completed"

    assert [m.text for m in model.requests[-1].messages if m.role == "user"] == WORDS[:2]
    kept = agent(model, session_manager=session(tmp_path, "local"))
    assert len(kept.messages) == 8 and kept.state.get("notes") == WORDS[:2]


def test_a_session_is_refused_to_a_second_caller(serve, tmp_path):
    model = ScriptedModel(script)
    shop = serve(lambda: agent(model, session_manager=session(tmp_path)))
    assert shop.ask("APPLE", token=shop.token("ann")).state == "completed"

    refused = shop.ask("BIRCH", token=shop.token("bob"))

    assert "another caller's" in refused.error.message and "BIRCH" not in repr(model.requests)
    assert "BIRCH" not in repr(agent(model, session_manager=session(tmp_path)).messages)


def test_a_swarms_session_is_left_out(serve, tmp_path):
    model, folder = ScriptedModel(script), tmp_path / "sessions"
    nodes = lambda: [agent(model, "first", tools=[]), agent(model, "second")]  # noqa: E731
    shop = serve(lambda: Swarm(nodes(), session_manager=session(folder)))
    shop.crash_at("after-step", "note")

    assert shop.ask("APPLE").text == "APPLE"
    assert len(model.requests) == 4 and not [*folder.rglob("*.json")]


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda m, folder: agent(m, session_manager=session(folder)), "session manager"),
        (lambda m, folder: Swarm([agent(m)], session_manager=session(folder)), "session manager"),
        (lambda m, _: agent(m, context_manager="auto"), "context manager"),
        (lambda m, _: agent(m, background_tasks=True), "background_tasks"),
        (lambda m, _: agent(m, tools=[workflow]), "strands.vended_tools"),
    ],
)
@pytest.mark.parametrize("within_a_tool", [False, True])
def test_what_cannot_be_made_safe_is_refused_before_it_acts(
    serve, tmp_path, make, says, within_a_tool
):
    unsafe = make(model := ScriptedModel(script), tmp_path)

    @tool
    def consult(input: str) -> str:
        """Ask it."""
        return str(unsafe(input))

    lead = agent(ScriptedModel(script), "lead", tools=[consult])
    result = serve(lead if within_a_tool else unsafe).ask("APPLE")

    assert says in result.error.message and not model.requests


def test_a_count_that_a_shared_hook_resets_is_each_tasks_own_and_its_total_is_shared(serve, until):
    class OnePayment(HookProvider):
        invocations = 0

        def register_hooks(self, registry):
            registry.add_callback(BeforeInvocationEvent, self.reset)
            registry.add_callback(BeforeToolCallEvent, self.count)

        def reset(self, _):
            self.calls = 0
            self.invocations += 1

        def count(self, event):
            self.calls += 1
            event.cancel_tool = self.calls > 1

    @tool
    def pay() -> None:
        """Pay."""
        paid.append(current_caller().subject)
        other_has_asked.wait(20)

    def twice(request):
        is_done = request.question == "Hello" or request.tool_results[1:]
        return "Done" if is_done else Reply(tools=[ToolCall("pay", {})])

    paid, other_has_asked, hook = [], threading.Event(), OnePayment()
    shop = serve(Agent(ScriptedModel(twice), tools=[pay], hooks=[hook]))
    first = shop.submit("Go", token=(ann := shop.token("ann")))
    until(lambda: paid)
    shop.ask("Hello", token=shop.token("bob"))
    other_has_asked.set()
    shop.wait(first, token=ann)

    assert (paid, hook.invocations) == (["ann"], 2)


def test_a_quota_that_a_hook_resets_once_a_day_is_shared(serve, until):
    class Quota(HookProvider):
        day = None

        def register_hooks(self, registry):
            registry.add_callback(BeforeInvocationEvent, self.roll_over)
            registry.add_callback(BeforeToolCallEvent, self.count)

        def roll_over(self, _):
            if self.day is None:
                self.day, self.used = "today", 0

        def count(self, event):
            self.used += 1
            event.cancel_tool = self.used > 3

    @tool
    def pay() -> None:
        """Pay."""
        paid.append(payer := current_caller().subject)
        if payer == "ann":
            other_has_paid.wait(20)

    def twice(request):
        return "Done" if request.tool_results[1:] else Reply(tools=[ToolCall("pay", {})])

    paid, other_has_paid = [], threading.Event()
    shop = serve(Agent(ScriptedModel(twice), tools=[pay], hooks=[Quota()]))
    first = shop.submit("Go", token=(ann := shop.token("ann")))
    until(lambda: paid)
    shop.ask("Go", token=shop.token("bob"))
    other_has_paid.set()
    shop.wait(first, token=ann)

    assert paid == ["ann", "bob", "bob"]
