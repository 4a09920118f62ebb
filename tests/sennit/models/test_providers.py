import subprocess
import sys

import pytest

from sennit.models.providers import chosen_provider, create_model, describe
from sennit.values.errors import InputError, ModelError


@pytest.mark.parametrize(
    ("default", "own", "chosen"),
    [
        ("", "", None),
        ("openai", "", "openai"),
        (" Anthropic ", "", "anthropic"),
        ("openai", "OLLAMA", "ollama"),
        ("openai", "None", None),
        ("none", "bedrock", "bedrock"),
    ],
)
def test_a_services_own_provider_overrides_the_default(monkeypatch, default, own, chosen):
    monkeypatch.setenv("DEFAULT_PROVIDER", default)
    monkeypatch.setenv("EMPLOYEE_AGENT_PROVIDER", own)

    assert chosen_provider("EMPLOYEE_AGENT") == chosen


def test_a_key_alone_turns_nothing_on(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "scripted-key")

    assert chosen_provider("EMPLOYEE_AGENT") is None


def test_an_unknown_provider_is_refused_with_the_choices(monkeypatch):
    monkeypatch.setenv("DEFAULT_PROVIDER", "gemini")

    with pytest.raises(InputError, match=r"DEFAULT_PROVIDER.*anthropic, openai, ollama, bedrock"):
        chosen_provider("EMPLOYEE_AGENT")


@pytest.mark.parametrize("action", [create_model, describe])
@pytest.mark.parametrize("name", ["anthropic", "openai"])
def test_a_missing_key_is_named(action, name):
    with pytest.raises(ModelError, match=f"{name.upper()}_API_KEY"):
        action(name)


def test_missing_aws_credentials_are_named():
    with pytest.raises(ModelError, match="AWS_ACCESS_KEY_ID"):
        create_model("bedrock")


def test_an_unknown_aws_profile_is_named(monkeypatch):
    monkeypatch.setenv("AWS_PROFILE", "nowhere")

    with pytest.raises(ModelError, match=r"nowhere.*AWS_PROFILE"):
        create_model("bedrock")


@pytest.mark.parametrize(("given", "asked"), [("", 16_384), ("64000", 64_000)])
def test_ollama_is_asked_for_a_window_that_holds_an_agents_tools(monkeypatch, given, asked):
    monkeypatch.setenv("OLLAMA_CONTEXT_LENGTH", given)

    assert create_model("ollama").format_request([])["options"]["num_ctx"] == asked


async def test_a_compatible_server_needs_no_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.env()["OPENAI_BASE_URL"])
    monkeypatch.setenv("OPENAI_MODEL", "qwen")
    server.script = ["Hello."]

    async for _ in create_model("openai").stream([{"role": "user", "content": [{"text": "Hi"}]}]):
        pass

    assert [(r.model_id, r.finished) for r in server.requests] == [("qwen", True)]


def test_a_model_id_that_is_given_wins(provider, monkeypatch):
    monkeypatch.setenv(f"{provider.upper()}_MODEL", "from-the-environment")

    assert create_model(provider).get_config()["model_id"] == "from-the-environment"
    assert create_model(provider, "given").get_config()["model_id"] == "given"


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("ANTHROPIC_MAX_TOKENS", "lots"),
        ("ANTHROPIC_MAX_TOKENS", "0"),
        ("ANTHROPIC_BASE_URL", "localhost:8080"),
        ("ANTHROPIC_BASE_URL", "http://localhost:port"),
        ("ANTHROPIC_API_KEY", "“quoted”"),
        ("SENNIT_MODEL_SILENCE_S", "-1"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, variable, value):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "scripted-key")
    monkeypatch.setenv(variable, value)

    with pytest.raises(InputError, match=variable):
        describe("anthropic")


def test_a_description_has_the_model_and_address_but_no_secret(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://me:hunter2@127.0.0.1:9000/v1?key=abc")
    monkeypatch.setenv("OPENAI_MODEL", "qwen")

    assert describe("openai") == "qwen at http://127.0.0.1:9000/v1"


def test_settings_and_diagnosis_import_no_sdk():
    program = """
import sys
from sennit.models import failures, prices, providers
providers.describe("bedrock"), providers.describe("ollama"), failures.diagnose(OSError())
print(*{"strands", "anthropic", "openai", "ollama", "botocore"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
