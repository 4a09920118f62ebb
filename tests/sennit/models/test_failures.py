import socket
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest
from strands import Agent
from strands.models.ollama import OllamaModel

from sennit.models.adapter import load_adapter
from sennit.models.failures import Diagnosis, diagnose
from sennit.models.providers import create_model
from sennit.models.settings import PROVIDERS, read_settings
from sennit.testing.script import Reply
from sennit.values.errors import BudgetError


async def failure_of(model):
    with pytest.raises(Exception) as raised:
        await Agent(model=model, callback_handler=None, retry_strategy=None).invoke_async("Hi")
    return diagnose(raised.value)


async def test_a_rate_limit_says_how_long_to_wait_and_is_not_retried_by_the_sdk(server, model):
    server.script = [Reply(status=429, retry_after_s=7), "Too soon."]

    failure = await failure_of(model)

    assert "rate limiting" in failure.message
    assert (failure.retryable, failure.retry_after_s) == (True, 7)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("status", "cause"), [(500, "server error"), (503, "overloaded"), (529, "overloaded")]
)
async def test_a_server_error_may_be_retried(server, provider, model, status, cause):
    server.script = [Reply(status=status), "Too soon."]

    failure = await failure_of(model)

    assert failure.message.startswith(PROVIDERS[provider].title)
    assert cause in failure.message
    assert (failure.retryable, failure.retry_after_s) == (True, None)
    assert len(server.requests) == 1


@pytest.mark.parametrize("status", [429, 500, 529])
async def test_an_error_within_the_stream_may_be_retried(server, model, status):
    server.script = [Reply("one two three", cut_after=2, status=status)]

    assert (await failure_of(model)).retryable


async def test_a_bad_key_names_its_variable_and_never_itself(server, provider, model):
    status = 403 if provider == "bedrock" else 401
    server.script = [Reply(status=status, error="scripted-key is not valid")]

    failure = await failure_of(model)

    assert PROVIDERS[provider].key_variable in failure.message
    assert "scripted-key" not in failure.message
    assert not failure.retryable


async def test_an_unknown_model_names_its_variable(server, provider, model):
    invalid = Reply(status=400, error="The provided model identifier is invalid.")
    server.script = [invalid if provider == "bedrock" else Reply(status=404)]

    failure = await failure_of(model)

    assert "does not know the model" in failure.message
    assert PROVIDERS[provider].model_variable in failure.message
    assert not failure.retryable


@pytest.mark.parametrize(
    ("provider", "said"),
    [
        ("ollama", "registry.ollama.ai/library/gemma2:latest does not support tools"),
        ("bedrock", "This model doesn't support tool use."),
        ("openai", "tools is not supported in this model."),
        ("openai", '"auto" tool choice requires --enable-auto-tool-choice to be set'),
    ],
    indirect=["provider"],
)
async def test_a_model_without_tools_is_told_apart(server, provider, model, said):
    server.script = [Reply(status=400, error=said)]

    failure = await failure_of(model)

    assert "cannot call tools" in failure.message
    assert PROVIDERS[provider].model_variable in failure.message
    assert not failure.retryable


async def test_any_other_refusal_is_quoted_and_not_retried(server, model):
    server.script = [Reply(status=400, error="temperature is out of range")]

    failure = await failure_of(model)

    assert "temperature is out of range" in failure.message
    assert not failure.retryable


async def test_an_unreachable_provider_is_named_with_its_address(provider, monkeypatch):
    variable = PROVIDERS[provider].url_variable
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        monkeypatch.setenv(variable, f"http://me:hunter2@{address}")

        failure = await failure_of(create_model(provider))

    assert f"cannot be reached at http://{address}" in failure.message
    assert variable in failure.message
    assert "hunter2" not in failure.message
    assert failure.retryable


@pytest.mark.parametrize(
    "silence",
    [Reply("one two", word_s=600), Reply(status=500, first_token_s=600)],
    ids=["in the stream", "before the headers"],
)
async def test_a_silent_provider_times_out(server, provider, monkeypatch, silence):
    monkeypatch.setenv("SENNIT_MODEL_SILENCE_S", "1")
    server.script = [silence]
    settings = read_settings(provider)
    assert settings.silence_s == 1

    # The variable takes only whole seconds.
    failure = await failure_of(load_adapter(provider).create(replace(settings, silence_s=0.05)))

    assert "timed out" in failure.message
    assert failure.retryable


@pytest.mark.parametrize("provider", ["anthropic"], indirect=True)
async def test_a_conversation_that_is_too_long_is_not_retried(server, model):
    server.script = lambda _: Reply(status=400, error="prompt is too long: 9 tokens > 8 maximum")

    failure = await failure_of(model)

    assert "too long" in failure.message
    assert not failure.retryable


def status_error(status, body=None, headers=None):
    error = Exception("refused")
    error.status_code, error.body = status, body
    error.response = SimpleNamespace(headers=headers or {})
    return error


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ({"code": "insufficient_quota"}, "billing"),
        ({"type": "insufficient_quota", "code": "credit_balance_exhausted"}, "billing"),
        ({"type": "insufficient_quota", "code": "project_spend_limit_exceeded"}, "billing"),
        ({"code": "organization_usage_limit_exceeded"}, "billing"),
        ({"details": {"error_code": "enforced_spend_limit_reached"}}, "billing"),
        ({"code": "rate_limit_exceeded", "message": "Request too large for gpt"}, "Ask for less"),
    ],
)
def test_a_429_that_no_wait_cures_is_not_retried(error, advice):
    failure = diagnose(status_error(429, {"error": error}))

    assert advice in failure.message
    assert not failure.retryable


def test_retry_after_may_be_a_date():
    date = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)

    failure = diagnose(status_error(429, headers={"retry-after": date}))

    assert failure.retry_after_s == pytest.approx(3600, abs=300)


@pytest.mark.parametrize("value", ["soon", "nan", "inf", ""])
def test_a_retry_after_that_makes_no_sense_is_ignored(value):
    assert diagnose(status_error(429, headers={"retry-after": value})).retry_after_s is None


def test_anything_else_is_named_without_secrets_and_not_retried(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-very-secret")

    failure = diagnose(KeyError("sk-very-secret"))

    assert failure == Diagnosis("The model call failed: KeyError: '[secret]'", False)


def test_our_own_errors_keep_their_words():
    assert diagnose(BudgetError("Out of tokens.")) == Diagnosis("Out of tokens.", False)


def test_an_error_is_known_by_its_class_and_not_by_its_name():
    class ConnectError(Exception):
        pass

    assert not diagnose(ConnectError("no route")).retryable


async def test_a_stock_strands_model_is_diagnosed_as_ours_is(server, monkeypatch):
    monkeypatch.delitem(sys.modules, "sennit.models.ollama", raising=False)
    server.script = [Reply(status=404)]

    failure = await failure_of(OllamaModel(server.url, model_id="absent"))

    assert failure.message.startswith("Ollama does not know the model")
    assert "`ollama pull`" in failure.message
