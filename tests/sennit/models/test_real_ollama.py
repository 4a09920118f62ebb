"""Against the real inference server that .ci/ollama installs. Accuracy is not checked."""

import json
import os
import socket
import subprocess
import time
from pathlib import Path

import httpx2
import pytest
from strands import Agent
from strands.types.exceptions import ContextWindowOverflowException, MaxTokensReachedException

from sennit.models.providers import create_model

pytestmark = pytest.mark.real

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sennit-ci"
QUESTION = "Describe the sea in two sentences."
WINDOW = 64
TOO_LONG = "sea " * 300
SERVICE = """
from strands import Agent
from sennit import Service

service = Service.from_agent(lambda model: Agent(model=model), name="poet", description="Writes")
"""


@pytest.fixture
def ollama(tmp_path):
    if not (CACHE / "ollama-models" / "ready").exists():
        pytest.fail("Ollama and its model are not installed. Run .ci/ollama.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    env = {
        "HOME": str(tmp_path),
        "OLLAMA_HOST": address,
        "OLLAMA_MODELS": str(CACHE / "ollama-models"),
        "OLLAMA_NO_CLOUD": "1",
    }
    with subprocess.Popen([CACHE / "ollama" / "bin" / "ollama", "serve"], env=env) as server:
        try:
            while not answers(f"http://{address}"):
                assert server.poll() is None, "Ollama did not start."
                time.sleep(0.1)
            yield f"http://{address}"
        finally:
            server.terminate()


@pytest.fixture
def small_window(ollama, monkeypatch):
    monkeypatch.setenv("OLLAMA_BASE_URL", ollama)
    monkeypatch.setenv("OLLAMA_MODEL", "smollm2")
    monkeypatch.setenv("OLLAMA_CONTEXT_LENGTH", str(WINDOW))
    return Agent(model=create_model("ollama"), callback_handler=None, retry_strategy=None)


def answers(url):
    try:
        return httpx2.get(url, timeout=60, trust_env=False).is_success
    except httpx2.ConnectError:
        return False


def test_a_real_model_streams_through_a_service_with_its_token_counts(ollama, mesh, tmp_path):
    (tmp_path / "poet.py").write_text(SERVICE)
    settings = {"DEFAULT_PROVIDER": "ollama", "OLLAMA_BASE_URL": ollama, "OLLAMA_MODEL": "smollm2"}
    poet = mesh(tmp_path / "poet.py", env=settings)

    stream = poet.http.post(
        "/inquire", json={"question": QUESTION}, headers={"Accept": "text/event-stream"}
    )

    lines = [line for line in stream.text.splitlines() if line.startswith("data:")]
    events = [json.loads(line.removeprefix("data:")) for line in lines]
    pieces = [event["text"] for event in events if event["type"] == "text"]
    result = poet.get(stream.headers["X-Task-Id"])
    assert result.state == "completed", result.error
    assert len(pieces) > 1
    assert "".join(pieces) == result.text
    # The same prompt, straight to Ollama, tells what the count should be.
    chat = {
        "model": "smollm2",
        "messages": [{"role": "user", "content": QUESTION}],
        "options": {"num_predict": 1},
        "stream": False,
    }
    direct = httpx2.post(f"{ollama}/api/chat", json=chat, timeout=120, trust_env=False).json()
    assert result.usage.input_tokens == direct["prompt_eval_count"]
    assert len(result.text.split()) <= result.usage.output_tokens <= len(result.text)
    assert (result.usage.model_calls, result.usage.cost_usd) == (1, 0)


async def test_a_question_that_does_not_fit_the_window_is_an_overflow(small_window):
    with pytest.raises(ContextWindowOverflowException):
        await small_window.invoke_async(f"{TOO_LONG}Say hi.")


async def test_a_conversation_that_does_not_fit_is_trimmed_by_the_agent(small_window):
    small_window.messages += [
        {"role": "user", "content": [{"text": TOO_LONG}]},
        {"role": "assistant", "content": [{"text": "Yes."}]},
    ]

    result = await small_window.invoke_async("Say hi.")

    assert result.stop_reason == "end_turn"
    assert TOO_LONG not in str(small_window.messages)


async def test_an_answer_that_fills_the_window_stops_there_and_is_not_whole(small_window):
    with pytest.raises(MaxTokensReachedException):
        await small_window.invoke_async("sea " * 30 + QUESTION)

    # The last token is never read back, so it needs no room.
    assert small_window.event_loop_metrics.accumulated_usage["totalTokens"] <= WINDOW + 1
