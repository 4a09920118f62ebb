"""Secrets reach no log, task or error, even at the DEBUG level and from careless code."""

import pytest

from sennit.testing import Reply, ToolCall

BANK_KEY, MODEL_KEY = "bank-key-5f1c9e77", "sk-model-key-83b2d4"


@pytest.fixture(scope="module")
def processes(open_office):
    """Only a process of its own has a log with all that a service and its libraries print."""
    return open_office(processes=True, SENNIT_LOG_LEVEL="DEBUG")


def written(office):
    """Every log and every database file, by name."""
    files = [*office.home.parent.glob("*.log"), *office.home.rglob("*")]
    return {path.name: path.read_bytes() for path in files if path.is_file()}


def holding(office, text):
    return [name for name, content in written(office).items() if text.encode() in content]


@pytest.mark.slow
def test_key_in_a_handlers_errors_warnings_and_logs_is_masked(processes, unique):
    ann = processes.token("ann")
    failed = processes.ask(f"fail {unique}", agent="relay", token=ann)
    assert failed.state == "failed"
    assert "the bank refused [secret]" in failed.text
    log = processes.log("clerk")
    assert "Calling the bank with [secret]" in log
    assert "[secret] is about to expire" in log
    assert holding(processes, BANK_KEY) == []
    # The search does see what tasks store.
    assert [name for name in holding(processes, unique) if not name.endswith(".log")]


@pytest.mark.slow
def test_key_in_a_tools_error_reaches_neither_the_model_nor_the_answer(processes, model):
    ann = processes.token("ann")
    model.script = lambda request: "".join(request.tool_results) or Reply(tools=[ToolCall("bank")])
    assert "the bank refused [secret]" in processes.ask("model go", agent="relay", token=ann).text
    assert holding(processes, BANK_KEY) == []


@pytest.mark.parametrize("tool", ["bank", "teller"])
def test_key_in_an_mcp_tools_error_does_not_leave_its_server(office, ann, tool):
    response = office.use_tool(tool, ann)
    assert response.json()["result"]["isError"]
    assert BANK_KEY not in response.text


@pytest.mark.slow
def test_key_that_a_provider_quotes_back_is_masked(processes, model):
    ann = processes.token("ann")
    model.script = [Reply(status=400, error=f"No such thing for {MODEL_KEY}")]
    failed = processes.ask("model go", agent="relay", token=ann)
    assert "No such thing for" in failed.error.message
    assert holding(processes, MODEL_KEY) == []


@pytest.mark.slow
def test_no_token_is_stored_or_logged(processes, issuer):
    ann, boss = processes.token("ann"), processes.token("boss", "approver")
    olga = issuer.token("olga")
    waiting = processes.ask("pay rent", agent="relay", token=ann)
    processes.reply(waiting.task_id, "approve", token=boss)
    processes.wait(waiting.task_id, token=ann)
    processes.ask("hello", agent="listener", token=olga)
    hop = issuer.authorizations[-1]
    for token in (ann, boss, olga, hop):
        assert holding(processes, token.rpartition(".")[2]) == []


def test_token_in_the_wrong_place_is_not_quoted_back(office, ann):
    responses = [
        office.send("GET", f"/nowhere/{ann}", ann),
        office.send("POST", "/inquire", ann, json={"question": "hello", ann: 1}),
    ]
    assert [response.status_code for response in responses] == [404, 422]
    assert all("[secret]" in each.text and ann not in each.text for each in responses)


@pytest.mark.slow
def test_callers_text_cannot_forge_a_log_line_or_drive_a_terminal(processes, unique):
    ann = processes.token("ann")
    processes.ask(f"complain \x1b[2J{unique}\nINFO forged", agent="clerk", token=ann)
    assert f"\\x1b[2J{unique}\n  INFO forged" in processes.log("clerk")
