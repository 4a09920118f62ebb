import os
import ssl

import pytest

from sennit.models.providers import create_model
from sennit.testing.model_server import ModelServer

from ...waiting import until

PREFIXES = ("ANTHROPIC_", "OPENAI_", "OLLAMA_", "BEDROCK_", "AWS_", "SENNIT_MODEL_")


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    for name in list(os.environ):
        if name.startswith(PREFIXES) or name.endswith("_PROVIDER"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
        monkeypatch.setenv(name, os.devnull)


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch):
    """Loading them is most of the cost of a client, and these tests use plain HTTP."""
    monkeypatch.setattr(ssl.SSLContext, "load_verify_locations", lambda *_, **__: None)


@pytest.fixture(scope="module")
def shared_server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def server(shared_server):
    yield shared_server
    until(lambda: shared_server.open_streams == 0)
    shared_server.script = ()
    shared_server.requests.clear()


@pytest.fixture(scope="module")
def shared_models():
    return {}


@pytest.fixture(params=["anthropic", "bedrock", "ollama", "openai"])
def provider(request, server, monkeypatch):
    for name, value in server.env(request.param).items():
        monkeypatch.setenv(name, value)
    return request.param


@pytest.fixture
def model(provider, shared_models):
    # Bedrock's client is slow to create, and the only one that belongs to no event loop.
    if provider != "bedrock" or provider not in shared_models:
        shared_models[provider] = create_model(provider)
    return shared_models[provider]
