import pytest

from sennit import Service

from ..engine.conftest import events  # noqa: F401
from .ledger import Ledger


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path)


@pytest.fixture
def serve(harness, ledger):
    """Serves what `from_agent` takes, on the ledger's model."""

    def start(source, approve=(), model=None, **env):
        service = Service.from_agent(source, name="shop", description="Sells", approve=approve)
        return harness(service, model=model or ledger.new_model(), env=env)

    return start
