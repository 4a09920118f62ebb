"""Stands in for a container engine: the image is a folder, and a container is a process.

Only paths and addresses are changed, to temporary folders and free ports on loopback.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from functools import partial
from pathlib import Path

import httpx2

from sennit.testing.client import clean_environment

from .. import waiting
from .manifests import ROOT, SERVICES, run

_PATHS = re.compile(r"(?<![\w/])(?=/(opt/sennit|var/lib/sennit|secrets)\b)")
# What keeps a test from reaching out; no other variable of this shell gets into a container.
_OFFLINE = {k: v for k, v in clean_environment().items() if k.startswith(("AWS_", "SENNIT_"))}
# One for all: making a client for each probe would take CPU from the processes that are starting.
_PROBES = httpx2.Client(headers={"Connection": "close"}, trust_env=False)


def stages():
    """The Dockerfile's instructions, by the name of their stage. The last has no name."""
    found = {}
    for line in (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines():
        instruction, _, rest = line.partition(" ")
        if instruction == "FROM":
            stage = found[rest.partition(" AS ")[2]] = []
        elif instruction.isupper() and found:
            stage.append((instruction, rest))
    return found


class Image:
    """Runs the Dockerfile's build stage, with this machine's Python and uv."""

    def __init__(self, root):
        self.root = root
        last = dict(stages()[""])
        self.entrypoint = json.loads(last["ENTRYPOINT"])
        self.env = dict(pair.split("=", 1) for pair in shlex.split(last["ENV"]))
        self.env["PATH"] = _PATHS.sub(str(root), self.env["PATH"]).replace("$PATH", os.defpath)

    def build(self):
        (root := self.root).mkdir()
        for instruction, rest in stages()["build"]:
            if instruction == "WORKDIR":
                (work := root / rest.lstrip("/")).mkdir()
            elif instruction == "COPY":
                *sources, target = rest.split()
                for source in sources:
                    copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
                    copy(ROOT / source, work / target)
            else:
                assert instruction == "RUN"
                run("sh", "-c", _PATHS.sub(str(root), rest), cwd=work, env=clean_environment())
        shutil.rmtree(work)
        # The Dockerfile compiles every module. This compiles those in use, or each process would.
        parts = [part for each in SERVICES.values() for part in (each.handler, each.mcp) if part]
        modules = {"sennit.cli.main", "sennit.a2a_server.routes", "sennit.handler", "sennit.app"}
        modules |= {"sennit.telemetry.export", *(part.partition(":")[0] for part in parts)}
        run("python", "-c", f"import {', '.join(modules)}", cwd=root, env=self.env | _OFFLINE)


class Container:
    def __init__(self, root, argv, env, mounts, addresses, *, port=0, workdir="/"):
        """`addresses` gives what stands for each of the network's names."""
        self.port, self._root, self._addresses = port, root, addresses
        self._argv = argv
        self.env = {name: self._moved(value) for name, value in env.items()} | _OFFLINE
        self.env["PATH"] = env["PATH"]
        self._cwd = root / workdir.lstrip("/")
        self.log = root / "log"
        root.mkdir(parents=True)
        for target, source in mounts.items():
            (link := root / target.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(source)
        self.process = None

    def start(self):
        with self.log.open("a") as log:
            options = {"cwd": self._cwd, "env": self.env, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self._command(self._argv), **options)

    def execute(self, *argv):
        """Run a command beside the container's own, or with none given, that one."""
        options = {"cwd": self._cwd, "env": self.env, "capture_output": True, "text": True}
        return subprocess.run(self._command(argv or self._argv), **options)

    def answers(self, path):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return _PROBES.get(f"http://127.0.0.1:{self.port}{path}").is_success
        except httpx2.TransportError:
            return False

    def wait_for(self, path):
        until(lambda: self.answers(path))

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _command(self, argv):
        own = [re.sub(r"\b8000\b", str(self.port), self._moved(word)) for word in argv]
        return [word.replace("0.0.0.0", "127.0.0.1") for word in own]

    def _moved(self, text):
        for name, address in self._addresses.items():
            text = re.sub(rf"(?<![\w.-]){re.escape(name)}\b", address, text)
        return _PATHS.sub(str(self._root), text)


def project(files, folder):
    """Lay out a Secret as the kubelet does: read-only, behind two levels of links."""
    (data := Path(folder, "..2026")).mkdir(parents=True)
    Path(folder, "..data").symlink_to(data.name)
    for name, content in files.items():
        (data / name).write_bytes(content)
        (data / name).chmod(0o440)
        Path(folder, name).symlink_to(f"..data/{name}")
    return folder


until = partial(waiting.until, seconds=300, every=0.2)
