import os

import pytest

from sennit.models.providers import create_model
from sennit.testing.model_server import ModelServer

PREFIXES = ("ANTHROPIC_", "OPENAI_", "OLLAMA_", "BEDROCK_", "AWS_", "SENNIT_MODEL_")


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(PREFIXES) or name.endswith("_PROVIDER"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(params=["anthropic", "bedrock", "ollama", "openai"])
def provider(request, server, monkeypatch):
    for name, value in server.env(request.param).items():
        monkeypatch.setenv(name, value)
    return request.param


@pytest.fixture
def model(provider):
    return create_model(provider)
