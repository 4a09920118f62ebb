"""A real folder as a mapping from paths to texts, which no path or link leads out of."""

import os
import re
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sennit.values.errors import InputError

MAX_FILE_BYTES = 5_000_000
# Left out of listings and searches, where they would drown the rest.
UNLISTED = {".git", ".venv", "node_modules", "__pycache__", ".pytest_cache"}
# Control characters, and the bytes of a name that is not UTF-8.
INVALID_IN_PATH = re.compile(r"[\x00-\x1f\ud800-\udfff]")


def existing_folder(path: str | os.PathLike[str]) -> Path:
    if path == "":
        # Often a variable that is not set, and `Path` would take it for the current folder.
        raise InputError("The folder's path is empty. Name a folder, or '.' for the current one.")
    folder = Path(path).expanduser().resolve()
    if not folder.is_dir():
        raise InputError(f"{path} is not a folder. Create it, or name one that exists.")
    return folder


class Folder:
    """The storage behind a `Workspace` on disk."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def __iter__(self) -> Iterator[str]:
        for parent, folders, names, _ in os.fwalk(self._root):
            folders[:] = [name for name in folders if name not in UNLISTED]
            for name in names:
                path = Path(parent, name)
                inside = path.relative_to(self._root).as_posix()
                if not INVALID_IN_PATH.search(inside) and self._is_file_inside(path):
                    yield inside

    def _is_file_inside(self, path: Path) -> bool:
        with suppress(OSError):
            return path.is_file() and path.resolve().is_relative_to(self._root)
        return False

    def get(self, path: str, /) -> str | None:
        with _as_input_error(path), suppress(FileNotFoundError, NotADirectoryError):
            with self._parent(path, create=False) as (parent, name):
                # Without O_NONBLOCK, opening a named pipe would wait for ever.
                file = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=parent)
            try:
                return _text(path, file)
            finally:
                os.close(file)
        return None

    def __setitem__(self, path: str, text: str, /) -> None:
        # Replacing the file leaves no half of one, and writes through no hard link.
        draft = f".{secrets.token_hex(8)}.draft"
        with _as_input_error(path), self._parent(path, create=True) as (parent, name):
            number = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=parent)
            try:
                with os.fdopen(number, "wb") as file:
                    with suppress(FileNotFoundError):
                        mode = os.stat(name, dir_fd=parent, follow_symlinks=False).st_mode
                        os.fchmod(number, mode & 0o777)
                    file.write(text.encode())
                os.replace(draft, name, src_dir_fd=parent, dst_dir_fd=parent)
            except OSError:
                os.unlink(draft, dir_fd=parent)
                raise

    @contextmanager
    def _parent(self, path: str, *, create: bool) -> Iterator[tuple[int, str]]:
        """Opens a file's folder a step at a time, so that a link made meanwhile is not followed."""
        real = Path(os.path.realpath(self._root / path))
        if self._root not in real.parents:
            raise InputError(f"{path} leads out of the workspace. Use a path within it.")
        *steps, name = real.relative_to(self._root).parts
        parent = os.open(self._root, os.O_RDONLY | os.O_DIRECTORY)
        try:
            for step in steps:
                if create:
                    with suppress(FileExistsError):
                        os.mkdir(step, dir_fd=parent)
                child = os.open(step, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
                os.close(parent)
                parent = child
            yield parent, name
        finally:
            os.close(parent)


def _text(path: str, number: int) -> str | None:
    status = os.fstat(number)
    if not stat.S_ISREG(status.st_mode):
        return None
    if status.st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than {MAX_FILE_BYTES:,} bytes. Split it.")
    with os.fdopen(number, "rb", closefd=False) as file:
        try:
            return file.read(MAX_FILE_BYTES).decode()
        except UnicodeDecodeError:
            raise InputError(f"{path} is not UTF-8 text. If it is text, save it as that.") from None


@contextmanager
def _as_input_error(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path} cannot be used: {error.strerror}. Use another path.") from None
