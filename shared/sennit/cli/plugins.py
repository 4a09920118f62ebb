"""Commands that installed packages add, each imported only when it is run or listed."""

from importlib.metadata import entry_points
from typing import Any

import typer
from typer.core import TyperGroup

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


def _command(name: str, declared: Any) -> Any:
    parent = typer.Typer(rich_markup_mode=None)
    if isinstance(declared, typer.Typer):
        parent.add_typer(declared, name=name)
    else:
        parent.command(name)(declared)
    return typer.main.get_group(parent).commands[name]
