"""Starts a test's services by forking a process that has imported the libraries already.

Importing is nine tenths of a start. Each service is still a process of its own, which the same
command line sets going. The tests of the CLI, the wheel and one drill start theirs from nothing.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys

from sennit.launch.processes import Processes

# None of these may read a setting as it is imported.
PRELOADED = [
    "sennit.cli.main",
    "sennit.launch.serve",
    "sennit.app",
    "sennit.a2a_server.routes",
    "sennit.engine.dispatch.local",
    "sennit.gateway.routes",
    "sennit.handler",
    "sennit.http.overview",
    "sennit.agents.run",
    "sennit.models.openai",
    "sennit.models.anthropic",
    "sennit.mcp_client.client",
    "sennit.mcp_server",
    "sennit.deep",
    "employee_agent.handler",
    "employee_mcp.server",
    "hr_gateway.handler",
    "psycopg",
]


class Forked:
    """As much of Popen as the tests use."""

    def __init__(self, command, env, cwd, log):
        self.args = command
        launch = {"words": command[command.index("sennit") :], "env": env, "cwd": cwd, "log": log}
        self._process = multiprocessing.get_context("forkserver").Process(
            target=runpy.run_path, args=(__file__, {"LAUNCH": launch}, "__forked__"), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def use_forks():
    multiprocessing.set_forkserver_preload(PRELOADED)
    from_nothing = Processes._spawn

    def spawn(self, member, log):
        for_python = {name for name in {*member.env, *os.environ} if name.startswith("PYTHON")}
        if any(member.env.get(name) != os.environ.get(name) for name in for_python):
            return from_nothing(self, member, log)
        log.touch()
        return Forked(member.command, member.env, self._cwd or os.curdir, log)

    Processes._spawn = spawn


def become(words, env, cwd, log):
    os.setsid()
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    # A service may have children of its own.
    multiprocessing.current_process().daemon = False
    sys.argv = words
    runpy.run_module("sennit", run_name="__main__")


if __name__ == "__forked__":
    become(**globals()["LAUNCH"])
