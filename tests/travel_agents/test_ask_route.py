"""POST /ask, which travel-writer adds to the gateway."""

import pytest

from sennit import SennitError, Service, Skill
from sennit.testing import Harness


async def write(task):
    """Stands in for travel-writer: its stages, with no sources behind them."""
    if task.text == "FAIL":
        raise SennitError("travel-writer is out of order.")
    if task.text == "ASK":
        await task.ask("Which one?", ["old", "new"])
    if task.text != "BARE":
        task.data = {"raw_research_data": "notes", "structured_guide_content": "outline", "more": 1}
    return f"travel-writer heard {task.text!r} after {len(task.history)}"


@pytest.fixture(scope="module")
def shared_front():
    guide, hives = Skill("Guide", "Describes.", tags=["trip"]), Skill("Care", "", tags=["hive"])
    writer = Service("travel-writer", description="Writes guides", handler=write, skills=[guide])
    apiary = Service(
        "apiary", description="Keeps bees", handler=lambda task: task.say("Bzz"), skills=[hives]
    )
    with Harness("hr-gateway", apiary, writer) as mesh:
        yield mesh


@pytest.fixture
def front(shared_front):
    shared_front.start()
    return shared_front


def test_ask_gives_the_writers_stages_whatever_the_cards_say(front):
    response = front.http.post("/ask", json={"query": "hive"})
    assert response.json() == {
        "workflow_steps": {"raw_research_data": "notes", "structured_guide_content": "outline"},
        "response": "travel-writer heard 'hive' after 0",
    }
    assert front.get(response.headers["X-Task-Id"]).state == "completed"


def test_a_question_back_is_the_response_and_can_be_answered(front):
    response = front.http.post("/ask", json={"query": "ASK"})
    assert (response.status_code, response.headers["X-Task-State"]) == (200, "input-required")
    assert response.json()["response"] == "Which one?"
    assert front.reply(response.headers["X-Task-Id"], "old").data["raw_research_data"] == "notes"


def test_a_repeated_key_joins_its_task(front):
    def ask(query):
        return front.http.post("/ask", json={"query": query}, headers={"Idempotency-Key": "once"})

    assert ask("Rome").headers["X-Task-Id"] == ask("Rome").headers["X-Task-Id"]
    assert ask("Oslo").status_code == 409


def test_a_failed_guide_is_a_problem_document(front):
    response = front.http.post("/ask", json={"query": "FAIL"})
    assert (response.status_code, response.json()["detail"]) == (
        500,
        "travel-writer is out of order.",
    )


def test_a_guide_without_its_stages_is_not_passed_off_as_whole(front):
    response = front.http.post("/ask", json={"query": "BARE"})
    assert response.status_code == 500
    assert "raw_research_data" in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "status"),
    [({}, 422), ({"query": " "}, 422), ({"question": "Rome"}, 422), ({"query": "x" * 20_001}, 413)],
)
def test_a_bad_body_is_refused(front, body, status):
    response = front.http.post("/ask", json=body)
    assert response.status_code == status
    assert response.headers["Content-Type"] == "application/problem+json"


def test_a_writer_that_is_down_gives_503_and_no_other_agent_answers_for_it(front):
    front.kill("travel-writer")
    for path, body in ("/ask", {"query": "Rome"}), ("/inquire", {"question": "Plan a trip"}):
        response = front.http.post(path, json=body)
        assert response.status_code == 503
        assert "travel-writer does not answer" in response.json()["detail"]
