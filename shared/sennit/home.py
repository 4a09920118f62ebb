"""What processes that share a SENNIT_HOME tell each other through it. Locks die with them."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sennit.values.errors import InputError


def folder(home: Path, *names: str) -> Path:
    """A folder in the home that only this user can read."""
    path = home.joinpath(*names)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot create {path}: {error.strerror}. Set SENNIT_HOME to a folder you can write."
        ) from None
    return path


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot read {error.filename or path}: {error.strerror}. Check that it is mounted, "
            f"and that user {os.getuid()} may read it."
        ) from None


def write_private(path: Path, text: str) -> None:
    """A reader finds the old text or the new, never a part."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.touch(mode=0o600)
        with draft.open("w") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folders(path.parent)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. If it is mounted, change it at its source."
        ) from None


def sync_folders(*paths: Path) -> None:
    """Put on disk the names that were made in them."""
    for path in paths:
        # Not every folder may be read, and not every file system syncs one.
        with suppress(OSError):
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def lock(path: Path, *, shared: bool = False) -> IO[str]:
    """Wait for a lock, and hold it until the returned handle closes."""
    handle = path.open("a")
    fcntl.flock(handle, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
    return handle


def try_lock(path: Path, *, shared: bool = False) -> IO[str] | None:
    handle = path.open("a")
    try:
        fcntl.flock(handle, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        handle.close()
        return None
    return handle


def unlock(handle: IO[str]) -> None:
    """Closing is not enough when a forked child shares the handle."""
    fcntl.flock(handle, fcntl.LOCK_UN)
    handle.close()


def announce(home: Path, name: str, url: str) -> IO[str]:
    """Publish where a service listens, for as long as the returned handle stays open."""
    path = folder(home, "run") / f"{name}.url"
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(url)
    handle = lock(draft)
    draft.replace(path)
    return handle


def last_address(home: Path, name: str) -> str | None:
    """Where that service of this home listens, or did until it stopped."""
    with suppress(OSError):
        return (home / "run" / f"{name}.url").read_text()
    return None


def address(home: Path, name: str) -> str | None:
    """Where that service listens, if it runs on this home."""
    path = home / "run" / f"{name}.url"
    if not path.exists():
        return None
    if abandoned := try_lock(path, shared=True):
        abandoned.close()
        return None
    return path.read_text()
