import os

import pytest

from sennit.testing.client import clean_environment


@pytest.fixture(autouse=True)
def no_settings(monkeypatch, tmp_path):
    """The developer's own provider, keys and sandbox must not reach a test."""
    for name in {*os.environ, "AGENT_RUNTIME"} - (clean_environment().keys() - {"AGENT_RUNTIME"}):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("SENNIT_HOME", str(tmp_path / "home"))


@pytest.fixture
def provide(monkeypatch, model_server):
    """Makes the scripted model the default provider."""

    def provide(script, provider="openai"):
        model_server.script = script
        for name, value in model_server.env(provider).items():
            monkeypatch.setenv(name, value)
        return model_server

    return provide


@pytest.fixture
def folder(tmp_path):
    """A workspace's folder, beside a file that must stay out of its reach."""
    (tmp_path / "secret.txt").write_text("top secret")
    (tmp_path / "work").mkdir()
    return tmp_path / "work"
