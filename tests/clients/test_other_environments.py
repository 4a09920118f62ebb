"""Official clients that cannot share Sennit's environment. `.ci/clients` installs them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from sennit.testing import Mesh
from sennit.testing.client import clean_environment

from ..sennit.webhooks.receiver import Receiver

pytestmark = [pytest.mark.real, pytest.mark.parametrize("name", ["hr-gateway", "parrot"])]

HERE = Path(__file__).parent
PARROT = HERE.parent / "sennit" / "http" / "services" / "mimic.py"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sennit-ci"
EVERY_CLIENT = {"send": "after me"} | dict.fromkeys(("stream", "subscribe", "get"), "first second")


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as listening:
        yield listening


@pytest.fixture(scope="module")
def running(receiver):
    with Mesh("hr-gateway", PARROT, env={"SENNIT_WEBHOOK_ORIGINS": receiver.origin}) as mesh:
        yield mesh


def installed(folder):
    assert (CACHE / folder / "ready").exists(), "Run .ci/clients first."
    return CACHE / folder


def seen_by(*command):
    env = clean_environment() | {"no_proxy": "127.0.0.1"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_stock_strands_and_the_03_sdk_can_do_all_that_they_offer(running, name, tmp_path):
    python = installed("strands-a2a") / "bin" / "python"

    seen = seen_by(python, HERE / "stock_strands.py", running.url(name), tmp_path)

    assert "after you" in json.dumps(seen.pop("tool"))
    assert seen == EVERY_CLIENT | {"card": name, "cancel": "canceled"}


def test_the_javascript_sdk_works_with_its_defaults(running, name, tmp_path):
    (tmp_path / "node_modules").symlink_to(installed("a2a-js") / "node_modules")
    script = shutil.copy(HERE / "js_sdk.mjs", tmp_path)

    seen = seen_by("node", script, running.url(name), tmp_path)

    own = {"card": name, "version": "1.0", "cancel": "TASK_STATE_CANCELED", "list": 4}
    assert seen == EVERY_CLIENT | own


@pytest.mark.parametrize("sdk", ["python 0.3", "javascript"])
def test_each_sdk_sets_webhooks_that_are_notified(running, receiver, name, sdk, tmp_path):
    receiver.posts.clear()
    if sdk == "javascript":
        (tmp_path / "node_modules").symlink_to(installed("a2a-js") / "node_modules")
        command = "node", shutil.copy(HERE / "push_js_sdk.mjs", tmp_path)
    else:
        command = installed("strands-a2a") / "bin" / "python", HERE / "push_03_sdk.py"

    seen = seen_by(*command, running.url(name), receiver.url)
    first, second = sorted(receiver.got(2), key=lambda post: post.path)

    assert seen == {"task": first.task["id"], "url": f"{receiver.url}/first"}
    assert (first.state, first.body) == ("completed", second.body)
    assert ("task" in first.body) == (sdk == "javascript")
    assert first.headers["X-A2A-Notification-Token"] == "mine"
    assert second.headers["Authorization"] == "Bearer sesame"
