"""The manifests as their own tools read them, and the mesh that they should describe."""

import json
import os
import subprocess
from pathlib import Path

import yaml

from sennit import registry

ROOT = Path(__file__).parents[2]
TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sennit-ci/deploy/bin"

GATEWAY = registry.front_door()
SERVICES = registry.installed()
AGENTS = [name for name, service in SERVICES.items() if service.handler]
CALLEES = {name: registry.callees(each, SERVICES.values()) for name, each in SERVICES.items()}
EDGES = {(name, callee.name) for name, callees in CALLEES.items() for callee in callees}


def tool(name):
    assert (TOOLS / name).exists(), f"These tests need {name}; .ci/deploy installs it."
    return TOOLS / name


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


class Rendered:
    def __init__(self, folder):
        built = run(tool("kubectl"), "kustomize", ROOT / "k8s" / folder)
        assert built.stderr == ""
        self.text = built.stdout
        self._objects = list(yaml.safe_load_all(self.text))

    def all(self, kind):
        return {each["metadata"]["name"]: each for each in self._objects if each["kind"] == kind}

    def pods(self):
        owners = self.all("Deployment") | self.all("StatefulSet")
        return {name: owner["spec"]["template"] for name, owner in owners.items()}


def compose_config(folder, *options, file=ROOT / "compose.yaml"):
    """As Compose would run it in that folder, whose .env it reads."""
    command = [tool("docker-compose"), "--project-directory", folder, "--file", file, *options]
    read = run(*command, "config", "--format", "json", env={"HOME": str(folder)})
    assert read.stderr == ""
    return json.loads(read.stdout)["services"]
