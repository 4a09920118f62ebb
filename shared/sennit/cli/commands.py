"""The table of commands. Each is imported only when it is run, so that all start quickly."""

from collections import UserDict
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from sennit.cli.file_options import FileOptionsCommand

# By name: its function in this package, and its line in `sennit --help`.
BUILT_IN = {
    "ask": ("asking:ask", "Ask a question and stream the answer. Starts a mesh if none runs."),
    "up": ("up:up", "Run the mesh until Ctrl-C."),
    "serve": ("serve:serve", "Run one service."),
    "agents": ("listing:agents", "List the agents, their health and what they can do."),
    "tasks": ("listing:tasks", "List your tasks, or show one as a tree of calls."),
    "approvals": ("listing:approvals", "List what waits for your approval."),
    "decisions": ("decisions:decisions", "List who approved or denied what, the newest first."),
    "reply": ("asking:reply", "Answer a waiting task."),
    "retry": ("asking:retry", "Go on with a failed task from its finished steps."),
    "cancel": ("asking:cancel", "Stop a task and all of its children."),
    "token": ("keys:token", "Print a bearer token, signed with the gateway's key."),
    "keys": ("keys:change", "List, rotate or retire a service's signing keys."),
    "secrets": ("keys:secrets", "Make the keys and database passwords that a deployment lacks."),
    "doctor": ("doctor:doctor", "Check the settings, the files, the model and the mesh."),
    "new": ("new:new", "Write a new service, with a test, in this folder."),
    "drill": ("drill:drill", "Kill, freeze and upgrade services at work; count what was lost."),
}
WITH_FILE_OPTIONS = ("ask", "up", "doctor")
GROUP = "sennit.commands"


class PluginGroup(TyperGroup):
    """A group that also has the commands of the `sennit.commands` entry points."""

    # Typer keeps the types of contexts and commands private.
    def list_commands(self, ctx: Any) -> list[str]:
        added = sorted(entry_points(group=GROUP).names)
        return list(dict.fromkeys([*super().list_commands(ctx), *added]))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            added = entry_points(group=GROUP)
            # A mistyped name needs them all, for "Did you mean".
            for point in added.select(name=cmd_name) or added:
                self.commands.setdefault(point.name, _command(point.name, point.load()))
        return self.commands.get(cmd_name)


class LazyGroup(PluginGroup):
    """The `sennit` command: the built-in commands, and those that packages add."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = _LazyCommands(dict.fromkeys(BUILT_IN))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        summaries = [TyperCommand(name, help=summary) for name, (_, summary) in BUILT_IN.items()]
        PluginGroup(commands=summaries).format_commands(ctx, formatter)


class _LazyCommands(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        if self.data[name] is None:
            function, summary = BUILT_IN[name]
            kind = FileOptionsCommand if name in WITH_FILE_OPTIONS else None
            declared = resolve_name(f"sennit.cli.{function}")
            self.data[name] = _command(name, declared, help=summary, cls=kind)
        return self.data[name]


def _command(name: str, declared: Any, **options: Any) -> Any:
    parent = typer.Typer(rich_markup_mode=None)
    if isinstance(declared, typer.Typer):
        parent.add_typer(declared, name=name)
    else:
        parent.command(name, **options)(declared)
    return typer.main.get_group(parent).commands[name]
