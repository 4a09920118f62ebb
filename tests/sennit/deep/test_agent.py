"""A deep agent by itself: its plan, its files, its model and its arguments."""

import asyncio
import gc
import inspect

import pytest
from strands import Agent, tool

from sennit import InputError, ModelError
from sennit.deep import Budget, Sandbox, Workspace, async_create_deep_agent, create_deep_agent
from sennit.testing import Reply, ScriptedModel, ToolCall

PLAN = [{"content": "Write", "status": "completed"}, {"content": "Send", "status": "pending"}]
HELPER = {"name": "helper", "description": "Helps", "prompt": "Help."}


def use(name, **arguments):
    return Reply(tools=[ToolCall(name, arguments)])


@tool
def ledger(rows: int) -> str:
    """Many rows."""
    return "".join(f"row {n}\n" for n in range(rows))


async def test_both_ways_give_a_strands_agent_that_plans_and_writes():
    script = [use("todo_write", todos=PLAN), use("write_file", path="/a.md", content="A"), "Done."]
    blocking = create_deep_agent(None, "Be brief.", ScriptedModel(script), name="ours")
    awaited = await async_create_deep_agent(None, "Be brief.", ScriptedModel(script), name="ours")
    for agent in blocking, awaited:
        assert isinstance(agent, Agent) and agent.name == "ours"
        assert agent.state.get() == {"todos": [], "files": {}}
        assert str(await agent.invoke_async("Go")) == "Done.\n"
        assert agent.state.get() == {"todos": PLAN, "files": {"a.md": "A"}}
        assert agent.model.requests[0].system.startswith("Be brief.")
        assert "shell" not in agent.tool_names
    assert inspect.iscoroutinefunction(async_create_deep_agent)


def test_plain_functions_are_tools_of_the_agent_and_of_its_sub_agents():
    def add(a: int, b: int) -> int:
        """Add."""
        return a + b

    async def double(n):
        return 2 * n

    both = Reply(tools=[ToolCall("add", {"a": 1, "b": 2}), ToolCall("double", {"n": 4})])
    own = ScriptedModel([both, "Ok."])
    script = [use("add", a=2, b=3), use("subagent", task="Sum", agent_type="helper"), "Done."]
    helper = HELPER | {"tools": ["add", double], "model": own}
    agent = create_deep_agent([[add]], "", ScriptedModel(script), [helper])
    agent("Go")
    assert agent.model.requests[1].tool_results == ["5"]
    assert own.requests[-1].tool_results == ["3", "8"]


def test_a_plan_with_an_unknown_status_is_sent_back_and_the_old_one_stays():
    model = ScriptedModel([use("todo_write", todos=[{"content": "x", "status": "done"}]), "Oh."])
    agent = create_deep_agent(model=model, initial_state={"todos": PLAN, "mine": 1})
    agent("Go")
    assert "in_progress" in model.requests[-1].tool_results[0]
    assert agent.state.get() == {"todos": PLAN, "files": {}, "mine": 1}


@pytest.mark.parametrize("real", [True, False], ids=["folder", "virtual"])
def test_parallel_edits_lose_nothing(folder, real):
    edits = [ToolCall("edit_file", {"path": "a", "old": f"<{n}>", "new": "x"}) for n in range(20)]
    first = use("write_file", path="a", content="".join(f"<{n}>" for n in range(20)))
    model = ScriptedModel([first, Reply(tools=edits), "Done."])
    agent = create_deep_agent(model=model, workspace=folder if real else None)
    agent("Go")
    assert ((folder / "a").read_text() if real else agent.state.get("files")["a"]) == "x" * 20


def test_a_large_result_goes_to_a_file_that_can_be_searched():
    script = [use("ledger", rows=3), use("ledger", rows=9000), use("grep", pattern="w 8999"), "Ok."]
    agent = create_deep_agent([ledger], model=ScriptedModel(script))
    agent("Go")
    small, large, found = agent.model.requests[-1].tool_results
    [(path, text)] = agent.state.get("files").items()
    assert small == ledger(3) and text == ledger(9000)
    assert path in large and len(large) < 2000
    assert found == f"{path}:9000: row 8999"


def test_a_full_workspace_still_keeps_a_large_result_out_of_the_context():
    full = {"files": {"a": "x" * 5_000_000, "b": "x" * 5_000_000}}
    model = ScriptedModel([use("ledger", rows=9000), "Ok."])
    create_deep_agent([ledger], model=model, initial_state=full)("Go")
    [told] = model.requests[-1].tool_results
    assert "could not be saved: There is no room" in told and len(told) < 2000


@pytest.mark.parametrize("model", [None, "gpt-4o"])
def test_with_no_provider_the_error_says_how_to_set_one(model):
    with pytest.raises(ModelError, match="Set DEFAULT_PROVIDER"):
        create_deep_agent(model=model)


@pytest.fixture
def young_garbage():
    """All that the test makes stays in the youngest generation, which is quick to collect."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("young_garbage")
@pytest.mark.parametrize("provider", ["openai", "anthropic", "ollama", "bedrock"])
def test_a_bare_id_means_the_default_provider_call_after_call(provide, provider, caplog):
    server = provide(["One.", "Two."], provider)
    agent = create_deep_agent(model="small:1b")
    assert [str(agent("Go")), str(agent("Again"))] == ["One.\n", "Two.\n"]
    assert [request.model_id for request in server.requests] == ["small:1b"] * 2

    async def drop():
        agent.model = None
        gc.collect(0)
        await asyncio.sleep(0.05)

    # A client that is dropped with connections of a closed loop logs a traceback.
    asyncio.run(drop())
    assert "Event loop is closed" not in caplog.text


@pytest.mark.parametrize(("name", "asked"), [("ollama:small:1b", "small:1b"), ("Ollama", "usual")])
def test_an_id_may_name_its_provider(provide, monkeypatch, name, asked):
    server = provide(["One."], "ollama")
    monkeypatch.delenv("DEFAULT_PROVIDER")
    monkeypatch.setenv("OLLAMA_MODEL", "usual")
    create_deep_agent(model=name)("Go")
    assert server.requests[0].model_id == asked


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"subagents": [{"name": "a", "description": "b"}]}, "Sub-agent 1: prompt"),
        ({"subagents": [HELPER | {"promt": "x"}]}, "Sub-agent 1: promt"),
        ({"subagents": [HELPER, HELPER]}, "Two sub-agents are named 'helper'"),
        ({"subagents": HELPER}, "must be a list"),
        ({"subagents": [HELPER | {"tools": ["shell"]}]}, "names the tool 'shell'"),
        ({"subagents": ["localhost:8001"]}, "http://host:port"),
        ({"tools": [tool(name="ls")(lambda: "")]}, "Two tools are named 'ls'"),
        ({"initial_state": {"todos": ["x"]}}, "at todos.0"),
        ({"initial_state": {"files": {"../a": ""}}}, "leads out"),
        ({"initial_state": {"files": {"a": ""}}, "workspace": "."}, "put files in that folder"),
        ({"workspace": "no-such-folder"}, "is not a folder"),
        ({"system_prompt": "x"}, "instructions="),
        ({"shell": {"timeout": 3}}, "timeout_s"),
        ({"shell": {"timeout_s": "3"}}, "timeout_s must be a number"),
        ({"shell": {"memory_mb": 0.5}}, "whole numbers"),
        ({"shell": {"hide": "/usr/share"}}, "hide must be a list"),
        ({"shell": "false"}, "shell= must be True, False or a dict"),
        ({"shell": Sandbox(".")}, "shell= must be"),
        ({"workspace": ""}, "path is empty"),
        ({"workspace": Workspace()}, "workspace= must be a folder's path"),
        ({"tools": ledger}, "tools= must be a list"),
        ({"tools": "You plan releases."}, "tools= must be a list"),
        ({"tools": [ledger, None]}, "NoneType is among the tools"),
        ({"subagents": [HELPER | {"tools": [lambda: ""]}]}, "a function that has a name"),
        ({"subagents": [Agent(model=ScriptedModel([]))]}, "goes in tools="),
        ({"instructions": ["x"]}, "instructions= must be a text"),
        ({"model": ScriptedModel}, "model= must be a model"),
        ({"budget": {"turns": 3}}, "Budget, not dict"),
        ({"session_manager": "trip"}, "session manager, not str"),
    ],
)
def test_a_wrong_argument_is_named_at_once(arguments, cause):
    with pytest.raises(InputError, match=cause):
        create_deep_agent(**{"model": ScriptedModel([])} | arguments)


@pytest.mark.parametrize("wrong", [{"turns": 0}, {"turns": 251}, {"tokens": 1.5}, {"depth": -1}])
def test_a_budget_is_whole_numbers(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        Budget(**wrong)
