"""Saves the files that a task returned."""

from itertools import count
from pathlib import Path

from sennit.cli.client import ApiClient
from sennit.cli.hints import save_command
from sennit.cli.terminal import note
from sennit.values.errors import InputError, SennitError
from sennit.values.files import is_name
from sennit.values.results import Result


def deliver_files(
    client: ApiClient, result: Result, url: str | None, as_json: bool, out: Path | None
) -> None:
    """Save them in `out`, or else say how to."""
    if out:
        _save_all(client, result, out)
    elif result.files and not as_json:
        how = "ask with --out FOLDER" if client.throwaway else save_command(result.task_id, url)
        note(f"Files: {', '.join(file.name for file in result.files)}. To save them: {how}")


def _save_all(client: ApiClient, result: Result, folder: Path) -> None:
    if not result.files:
        note("The task returned no file.")
    for file in result.files:
        if not is_name(file.name):
            raise SennitError(
                f"{result.agent} returned a file named {file.name[:80]!r}. Not saved."
            )
        content = client.download(result.task_id, file.name)
        try:
            note(f"Saved {_save(folder / file.name, content)}")
        except OSError as error:
            raise InputError(
                f"{file.name} cannot be saved in {folder}: {error.strerror}. Choose another --out."
            ) from None


def _save(wanted: Path, content: bytes) -> Path:
    """Never overwrite a different file: add a number to the name instead."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path, numbers = wanted, count(2)
    while path.exists() and not (path.is_file() and path.read_bytes() == content):
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    path.write_bytes(content)
    return path
