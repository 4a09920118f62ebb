"""Choosing a sandbox. No Docker engine is used: a stand-in program notes what it is asked."""

import asyncio
import json
import sys

import pytest

from sennit import InputError
from sennit.deep import Sandbox, create_deep_agent
from sennit.deep.commands import OutputBuffer
from sennit.testing import Reply, ScriptedModel, ToolCall

from ...loop_clock import advance_loop

DOCKER = """\
import json, sys, time
with open(sys.argv[0] + ".calls", "a") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
if sys.argv[1] == "exec":
    print("from the container", flush=True)
    time.sleep(200 if "hang" in sys.argv[-1] else 0)
    sys.exit(4)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves nothing on the PATH but the programs that the test writes."""
    (programs := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(programs))

    def install(name, source):
        (programs / name).write_text(f"#!{sys.executable} -IS\n{source}")
        (programs / name).chmod(0o755)
        calls = programs / f"{name}.calls"
        return lambda: [json.loads(line) for line in calls.read_text().splitlines()]

    return install


@pytest.mark.parametrize(
    ("runtime", "broken", "cause"),
    [
        ("", None, "bubblewrap is not installed"),
        ("local", "bwrap", "bubblewrap cannot start here: not allowed"),
        ("docker", None, "Docker is not installed"),
        ("Docker", "docker", "SENNIT_SANDBOX_IMAGE.*not allowed"),
    ],
)
async def test_with_no_sandbox_nothing_runs(folder, install, monkeypatch, runtime, broken, cause):
    monkeypatch.setenv("AGENT_RUNTIME", runtime)
    if broken:
        install(broken, "raise SystemExit('not allowed')")
    refused = f"{cause}.*opt out.*AGENT_RUNTIME=unsandboxed"
    with pytest.raises(InputError, match=refused):
        await Sandbox(folder).run("echo > ran")
    with pytest.raises(InputError, match=refused):
        create_deep_agent(model=ScriptedModel([]), shell=True)
    assert list(folder.iterdir()) == []


def test_a_misspelt_runtime_is_refused(folder):
    with pytest.raises(InputError, match="local, docker, unsandboxed"):
        Sandbox(folder, runtime="host").check()


async def test_opting_out_keeps_the_caps_and_the_clean_environment(folder, monkeypatch):
    monkeypatch.setenv("AGENT_RUNTIME", "unsandboxed")
    monkeypatch.setenv("MADE_UP_KEY", "top secret")
    assert str(await Sandbox(folder).run('echo "[$MADE_UP_KEY]"')) == "[]\n(Exit code 0.)"
    assert (await Sandbox(folder, timeout_s=0.1).run("sleep 60")).stopped == "time"


@pytest.fixture
def printed(monkeypatch):
    """An event that is set once a sandbox has read a whole line of a command's output."""
    event, add = asyncio.Event(), OutputBuffer.add

    def add_and_tell(output, text):
        add(output, text)
        if "\n" in text:
            event.set()

    monkeypatch.setattr(OutputBuffer, "add", add_and_tell)
    return event


@pytest.mark.parametrize(("command", "ending"), [("ls", (4, None)), ("hang", (137, "time"))])
async def test_docker_is_asked_for_a_locked_container_and_to_remove_it(
    folder, install, monkeypatch, printed, command, ending
):
    calls = install("docker", DOCKER)
    monkeypatch.setenv("SENNIT_SANDBOX_IMAGE", "ours:1")
    sandbox = Sandbox(folder, runtime="docker", memory_mb=64, timeout_s=100)

    running = asyncio.create_task(sandbox.run(command))
    if command == "hang":
        await printed.wait()
        advance_loop(100)
    outcome = await running

    run, enter, remove = calls()
    assert (outcome.exit_code, outcome.stopped) == ending
    assert outcome.output == "from the container\n"
    locks = {"--network=none", "--read-only", "--cap-drop=ALL", "--memory=64m", "--pull=never"}
    assert locks | {"ours:1", f"--name={remove[-1]}"} <= set(run)
    assert [each for each in run if "mount" in each] == [
        f'--mount=type=bind,"source={folder}",target=/workspace'
    ]
    assert enter == ["exec", "--", remove[-1], "sh", "-c", f"exec 2>&1\n{command}"]
    assert remove[:2] == ["rm", "--force"]


def test_a_command_overwrites_no_edit_made_beside_it_and_names_what_is_lost():
    command = "sleep 0.2; echo theirs > a; echo new > b; printf '\\377' > c"
    edit = ToolCall("edit_file", {"path": "a", "old": "old", "new": "ours"})
    model = ScriptedModel([Reply(tools=[ToolCall("shell", {"command": command}), edit]), "Done."])
    agent = create_deep_agent(
        model=model, shell={"runtime": "unsandboxed"}, initial_state={"files": {"a": "old"}}
    )

    agent("Go")

    assert agent.state.get("files") == {"a": "ours", "b": "new\n"}
    told = model.requests[-1].tool_results[0]
    assert "a was changed by another tool" in told and "c is not UTF-8" in told
