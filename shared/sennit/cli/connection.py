"""How a service's own command reaches its agent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic_core import to_jsonable_python

from sennit.cli.asking import cancel_and_exit, converse
from sennit.cli.client import ApiClient
from sennit.cli.discovery import open_client
from sennit.launch.choice import agents_for
from sennit.values.results import Event, File, Result


class Connection:
    """Sends questions to one agent. `connect` gives one."""

    def __init__(self, client: ApiClient, agent: str, url: str | None) -> None:
        self._client = client
        self._agent = agent
        self._url = url

    def ask(
        self,
        text: str,
        *,
        data: Mapping[str, Any] | None = None,
        files: Sequence[File] = (),
        progress: Callable[[str], object] | None = None,
    ) -> Result:
        """The result, once the task ends or waits."""
        try:
            for event in self._send(text, data, files):
                if progress and event.type == "progress":
                    progress(event.text)
        except KeyboardInterrupt:
            cancel_and_exit(self._client)
        assert event.result is not None
        return event.result

    def converse(
        self,
        text: str,
        *,
        data: Mapping[str, Any] | None = None,
        files: Sequence[File] = (),
        as_json: bool = False,
    ) -> Result:
        """Print the answer as it comes, and at a terminal prompt for what the task asks."""
        return converse(self._client, self._send(text, data, files), self._url, as_json)

    def download(self, result: Result, name: str) -> bytes:
        """A file that the task returned."""
        return self._client.download(result.task_id, name)

    def _send(
        self, text: str, data: Mapping[str, Any] | None, files: Sequence[File]
    ) -> Iterator[Event]:
        body = {"question": text, "agent": self._agent, "data": dict(data or {}), "files": files}
        return self._client.stream("/inquire", to_jsonable_python(body))


@contextmanager
def connect(agent: str, url: str | None = None) -> Iterator[Connection]:
    """Reach an agent at `url`, through the running mesh, or through one started meanwhile."""
    with open_client(url, agents=lambda: agents_for("", agent, follows=False)) as client:
        yield Connection(client, agent, url)
