"""What a test does with a mesh, whether its services are processes or threads."""

import os
import re
import tempfile
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx2
from pydantic_core import to_jsonable_python

from sennit.access.keys import Keyring
from sennit.access.tokens import person_token
from sennit.launch.plan import Member
from sennit.models.settings import PROVIDERS
from sennit.registry import front_door, installed
from sennit.values.errors import InputError
from sennit.values.problems import error_in
from sennit.values.results import Result

# The developer's own mesh, keys and providers must not reach a test.
_PREFIXES = {"SENNIT", "OTEL"} | {
    variable.partition("_")[0]
    for each in PROVIDERS.values()
    for variable in (each.key_variable, each.model_variable, each.url_variable)
}
_NOT_INHERITED = re.compile(f"({'|'.join(_PREFIXES)})_.*|.*_PROVIDER")


def clean_environment() -> dict[str, str]:
    inherited = {k: v for k, v in os.environ.items() if not _NOT_INHERITED.fullmatch(k)}
    offline = {k: v for each in installed().values() for k, v in each.offline_env.items()}
    return {**inherited, **offline, "AWS_EC2_METADATA_DISABLED": "true"}


class MeshClient:
    """A throwaway home, and calls to the gateway if it runs there, or else to the first service."""

    members: dict[str, Member]
    http: httpx2.Client

    def __init__(self, model_env: Mapping[str, str], env: Mapping[str, str]) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="sennit-", ignore_cleanup_errors=True)
        self.folder = Path(self._folder.name)
        home = {"SENNIT_HOME": str(self.folder / "home")}
        self.env = {**clean_environment(), **home, **model_env, **env}
        self.home = Path(self.env["SENNIT_HOME"])

    def url(self, name: str | None = None) -> str:
        front = front_door() if front_door() in self.members else next(iter(self.members))
        return self.members[name or front].url

    def token(self, subject: str, *roles: str) -> str:
        if not all(isinstance(role, str) for role in roles):
            raise InputError('Give each role by itself, as in token("boss", "approver").')
        return person_token(Keyring(self.home, front_door()), subject, roles, lifetime_s=3600)

    def headers(self, token: str | None) -> dict[str, str]:
        return {"Accept": "application/json"} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )

    def ask(self, question: str, *, token: str | None = None, **fields: Any) -> Result:
        """The result, once the task ends or waits. `fields` are those of POST /inquire."""
        return self._result("POST", "/inquire", token, {"question": question, **fields})

    def submit(self, question: str, *, token: str | None = None, **fields: Any) -> str:
        """Start a task, hang up, and give its id."""
        headers = self.headers(token) | {"Accept": "text/event-stream"}
        body = {"question": question, **fields}
        with closing(self._send("POST", "/inquire", headers, body, stream=True)) as response:
            return response.headers["X-Task-Id"]

    def get(self, task_id: str, *, token: str | None = None) -> Result:
        return self._result("GET", f"/tasks/{task_id}", token)

    def wait(self, task_id: str, *, token: str | None = None, timeout_s: float = 120) -> Result:
        """The result, once the task ends or waits."""
        give_up_at = time.monotonic() + timeout_s
        while (result := self.get(task_id, token=token)).state == "working":
            if time.monotonic() > give_up_at:
                raise TimeoutError(f"Task {task_id} still works after {timeout_s} s.")
            time.sleep(0.01)
        return result

    def reply(self, task_id: str, text: str, *, token: str | None = None) -> Result:
        return self._result("POST", f"/tasks/{task_id}/reply", token, {"text": text})

    def retry(self, task_id: str, *, token: str | None = None) -> Result:
        return self._result("POST", f"/tasks/{task_id}/retry", token)

    def cancel(self, task_id: str, *, token: str | None = None) -> Result:
        return self._result("POST", f"/tasks/{task_id}/cancel", token)

    def close(self) -> None:
        self.http.close()
        self._folder.cleanup()

    def _read_cards(self) -> None:
        """Has the gateway read every card now, so that a test need not wait for it."""
        self.http.get("/agents", headers=self.headers(self.token("mesh")))

    def _result(self, method: str, path: str, token: str | None, body: Any = None) -> Result:
        headers = self.headers(token)
        result = Result.model_validate_json(self._send(method, path, headers, body).content)
        for file in result.files:
            file.content = self._send("GET", file.path(result.task_id), headers).content
        return result

    def _send(
        self,
        method: str,
        path: str,
        headers: dict[str, str],
        body: Any = None,
        stream: bool = False,
    ) -> httpx2.Response:
        body = to_jsonable_python(body)
        request = self.http.build_request(method, path, json=body, headers=headers)
        if (response := self.http.send(request, stream=stream)).is_error:
            response.read()
            raise error_in(response)
        return response
