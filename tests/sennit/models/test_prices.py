import pytest

from sennit.models.prices import cost_usd
from sennit.models.providers import create_model
from sennit.testing.scripted_model import ScriptedModel

USAGE = {"inputTokens": 1_000_000, "outputTokens": 100_000, "totalTokens": 1_100_000}


@pytest.fixture(autouse=True)
def keys(no_real_provider, monkeypatch):
    """These tests price models and never call them."""
    for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "AWS_BEARER_TOKEN_BEDROCK"):
        monkeypatch.setenv(name, "scripted-key")


def test_input_and_output_have_their_own_prices():
    assert cost_usd(create_model("openai", "gpt-4o"), USAGE) == pytest.approx(2.5 + 1.0)


@pytest.mark.parametrize("name", ["anthropic", "openai", "bedrock"])
def test_each_default_model_has_a_price(name):
    assert cost_usd(create_model(name), USAGE) > 0


def test_ollama_is_free():
    assert cost_usd(create_model("ollama"), USAGE) == 0.0


def test_an_unknown_model_has_no_price():
    assert cost_usd(create_model("anthropic", "no-such-model"), USAGE) is None
    assert cost_usd(ScriptedModel([]), USAGE) is None


def test_a_compatible_server_is_not_charged_at_openais_prices(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)

    assert cost_usd(create_model("openai", "gpt-4o"), USAGE) is None
