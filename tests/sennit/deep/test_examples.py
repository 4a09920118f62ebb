"""The examples run as they are, against a scripted provider."""

import runpy
import sys
from pathlib import Path

import pytest

from sennit.testing import Reply, ToolCall

EXAMPLES = Path(__file__).parents[3] / "examples" / "deep"


def use(name, **arguments):
    return Reply(tools=[ToolCall(name, arguments)])


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_basic(run, provide):
    def script(asked):
        if len(asked.tool_results) == 2:
            return use("write_file", path="schedule.md", content=asked.tool_results[1])
        plan = use("todo_write", todos=[{"content": "Look up", "status": "completed"}])
        return [plan, use("weekday", day="2027-03-01"), None, "Done."][len(asked.tool_results)]

    provide(script)
    assert run("basic.py").endswith("completed: Look up\n--- schedule.md\nMonday\n")


def test_subagents(run, provide):
    def script(asked):
        if asked.tool_results:
            return "Done."
        if asked.system.startswith("Correct"):
            return use("edit_file", path="notice.txt", old="ofice", new="office")
        if asked.system.startswith("Make"):
            return use("edit_file", path="notice.txt", old="dont bother coming in", new="stay home")
        roles = ["proofreader", "editor"]
        return Reply(tools=[ToolCall("subagent", {"task": "Go", "agent_type": r}) for r in roles])

    provide(script)
    assert "The office is closed on Friday, so stay home." in run("subagents.py")


def test_sessions(run, provide):
    server = provide([use("write_file", path="list.md", content="boots"), "Begun.", "Added."])
    assert "Resumed with 0 messages and []" in run("sessions.py", "Start")
    assert "Resumed with 4 messages and ['list.md']" in run("sessions.py", "Add")
    assert server.requests[-1].messages[0].text == "Start"


def test_sequential(run, provide):
    stages = ["back up", "migrate", "restart"]
    provide([Reply(tools=[ToolCall("run_stage", {"stage": each}) for each in stages]), "Done."])
    assert run("sequential.py").endswith("Finished: back up, migrate, restart\n")


def test_research(run, provide, folder):
    (folder / "bees.md").write_text("# Bees\nThey swarm in May.\n")

    def script(asked):
        results = asked.tool_results
        if asked.system.startswith("Research"):
            note = use("write_file", path="notes/swarms.md", content="".join(results))
            return [use("search_library", pattern="SWARM"), note, "Noted."][len(results)]
        if asked.system.startswith("Check"):
            return results[0] if results else use("read_source", path="bees.md", offset=1)
        return [
            use("subagent", task="Swarms", agent_type="researcher"),
            use("read_file", path="notes/swarms.md"),
            use("write_file", path="report.md", content="".join(results[1:])),
            use("subagent", task="Check", agent_type="critic"),
            f"Checked against {results[3:]}",
        ][len(results)]

    provide(script)
    report, verdict = run("research.py", str(folder), "When do bees swarm?").splitlines()[:2]
    assert report.endswith("bees.md:2: They swarm in May.") and "swarm in May" in verdict
