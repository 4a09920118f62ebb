"""The virtual file system: a dict in an agent's state, so that its session saves it."""

from collections.abc import Callable, Iterator, MutableMapping

from strands.agent.state import AgentState

from sennit.agents.state import CachedState
from sennit.values.errors import InputError

MAX_FILES = 1000
MAX_CHARACTERS = 10_000_000


class VirtualFiles(MutableMapping[str, str]):
    """The storage behind a `Workspace` that has no real folder."""

    def __init__(self, state: Callable[[], AgentState]) -> None:
        self._state = state
        self._copy = CachedState(state)

    def __getitem__(self, path: str) -> str:
        return self._all()[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __setitem__(self, path: str, text: str) -> None:
        files = self._all() | {path: text}
        if len(files) > MAX_FILES or sum(map(len, files.values())) > MAX_CHARACTERS:
            raise InputError(
                f"There is no room for {path}: the virtual workspace holds {MAX_FILES:,} files "
                f"and {MAX_CHARACTERS:,} characters. Shorten some, or work in a real folder."
            )
        self._state().set("files", files)

    def __delitem__(self, path: str) -> None:
        files = dict(self._all())
        del files[path]
        self._state().set("files", files)

    def _all(self) -> dict[str, str]:
        return self._copy().get("files") or {}
