from pathlib import Path

import pytest

from sennit.testing import Mesh

PARROT = Path(__file__).parents[1] / "sennit" / "http" / "services" / "mimic.py"


@pytest.fixture(scope="package")
def running():
    with Mesh("hr-gateway", PARROT) as mesh:
        yield mesh
