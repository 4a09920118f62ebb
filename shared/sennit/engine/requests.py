"""What a task asks of a person. A request's id derives from where it is made, and about what."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from sennit.engine.replay import subject_of
from sennit.engine.scopes import current_scope
from sennit.engine.signatures import logic_of
from sennit.engine.threads import call_under_way
from sennit.engine.turn import Turn
from sennit.store.records import RequestPlace
from sennit.values.results import Decision, Request, digest


async def approval(
    turn: Turn,
    text: str,
    choices: Sequence[str],
    tool: str | None,
    arguments: Mapping[str, Any] | None,
    refused: Mapping[str, str] | None = None,
    covers: Literal["tool", "all"] = "all",
    role: str | None = None,
) -> Decision:
    if role is not None and not (isinstance(role, str) and role.strip()):
        raise ValueError(f"role={role!r} names no role. Give one, such as 'finance', or None.")
    given = None if arguments is None else json.loads(json.dumps(dict(arguments)))
    refused = dict(refused or {})
    left = [choice for choice in choices if choice not in refused]
    about = subject_of(text, tool, given, refused)
    details: dict[str, Any] = {"tool": tool, "arguments": given, "refused": refused}
    return await _request(turn, "approval", text, left, about, covers, role=role, **details)


async def _request(
    turn: Turn,
    kind: Literal["question", "approval"],
    text: str,
    choices: Sequence[str],
    about: Any,
    covers: Literal["tool", "all"] = "all",
    **details: Any,
) -> Decision:
    call = call_under_way.get()
    # The answer to a question that followed a failure is no answer to another one.
    others = {
        r.place.key
        for r in turn.record.replies
        if r.place and r.place.key in turn.replay.aftermath and r.decision.request.text != text
    }
    while (key := current_scope.get().next_key(kind)) in others:
        pass
    place = RequestPlace(key=key, covers=covers)
    if call and kind == "approval":
        place.code = logic_of(call.effect.function)
    asked = Request(
        id=digest(turn.key, place.key, about),
        kind=kind,
        agent=turn.record.hop.agent,
        text=text,
        choices=list(choices),
        **details,
    )
    return (await turn.ask(asked, place)).decision


async def question(turn: Turn, text: str, choices: Sequence[str] = ()) -> str:
    # The wording is not part of the id, so an upgrade may change it while a task waits.
    return (await _request(turn, "question", text, choices, about=None)).text
