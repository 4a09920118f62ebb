"""The A2A SDK's own spans are off, whichever end of it a process loads first."""

import subprocess
import sys

import pytest

from sennit.testing.client import clean_environment

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("first", ["from sennit import Task", "import sennit.a2a_server.routes"])
def test_the_sdk_is_loaded_with_its_spans_off(first):
    code = f"{first}; import a2a.utils.telemetry as sdk; print(sdk.otel_enabled)"
    done = subprocess.run(
        [sys.executable, "-c", code], env=clean_environment(), capture_output=True, text=True
    )
    assert done.stdout == "False\n", done.stderr
