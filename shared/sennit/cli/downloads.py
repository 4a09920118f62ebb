"""Saves the files that a task returned."""

from itertools import count
from pathlib import Path

from sennit.cli.client import ApiClient
from sennit.cli.hints import way_to_save
from sennit.cli.terminal import aside
from sennit.values.errors import InputError, SennitError
from sennit.values.files import is_name
from sennit.values.results import Result


def offer_files(client: ApiClient, result: Result, url: str | None) -> None:
    if result.files:
        how = "ask with --out FOLDER" if client.throwaway else way_to_save(result.task_id, url)
        aside(f"Files: {', '.join(file.name for file in result.files)}. To save them: {how}")


def save_files(client: ApiClient, result: Result, folder: Path) -> None:
    if not result.files:
        aside("The task returned no file.")
    for file in result.files:
        if not is_name(file.name):
            raise SennitError(
                f"{result.agent} returned a file named {file.name[:80]!r}. Not saved."
            )
        content = client.download(result.task_id, file.name)
        try:
            aside(f"Saved {_save(folder / file.name, content)}")
        except OSError as error:
            raise InputError(
                f"{file.name} cannot be saved in {folder}: {error.strerror}. Choose another --out."
            ) from None


def _save(wanted: Path, content: bytes) -> Path:
    """Beside any other file of that name, never over it."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    path, numbers = wanted, count(2)
    while path.exists() and not (path.is_file() and path.read_bytes() == content):
        path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")
    path.write_bytes(content)
    return path
