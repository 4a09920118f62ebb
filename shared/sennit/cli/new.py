"""`sennit new`: a service to start from, with a test that passes."""

from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument

from sennit import registry
from sennit.cli.hints import command
from sennit.cli.terminal import write
from sennit.registry import front_door
from sennit.values.errors import ConflictError, InputError
from sennit.values.names import check_name


def new(name: Annotated[str, Argument(help="Such as order-desk.")]) -> None:
    check_name(name)
    module = name.replace("-", "_")
    templates = {Path(f"{module}.py"): "service", Path(f"test_{module}.py"): "test"}
    for path in templates:
        if path.exists():
            raise ConflictError(f"{path} already exists. Choose another name, or move it away.")
    # Pytest puts this folder first on the import path, where the file would hide that module.
    if name in registry.installed() or find_spec(module):
        raise ConflictError(
            f"An installed service or Python module is named {name}. Choose another name, such "
            f"as {name}-desk."
        )
    for path, template in templates.items():
        text = (files("sennit.cli") / "templates" / f"{template}.py.txt").read_text("utf-8")
        try:
            path.write_text(Template(text).substitute(name=name, module=module), "utf-8")
        except OSError as error:
            raise InputError(f"Cannot write {path.absolute()}: {error.strerror}.") from None
    lacks = "" if find_spec("pytest") else "  # once pytest is installed beside Sennit"
    write(
        f"Wrote {module}.py and test_{module}.py.\n\n"
        f"Test it:  {command('pytest', f'test_{module}.py')}{lacks}\n"
        f"Run it:   {command('sennit', 'up', front_door(), f'{module}.py')}\n"
        f"Ask it:   {command('sennit', 'ask', '--agent', name, 'Where is order 1042?')}\n\n"
        "The test needs no model. The service does: set DEFAULT_PROVIDER and that provider's key.\n"
    )
