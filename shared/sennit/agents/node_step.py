"""Makes a step of a graph's node that is neither an agent nor a graph or swarm."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from functools import partial
from typing import Any
from weakref import WeakSet

from sennit.agents.context import within
from sennit.agents.step_memory import StepMemory
from sennit.agents.stored_values import freeze, thaw
from sennit.agents.team_run import current_node
from sennit.engine.effects import Effect
from sennit.engine.patching import wrap_in_task
from sennit.engine.replay_guard import wait_until_safe
from sennit.engine.scopes import StepScope, current_scope
from sennit.engine.step_keys import name_of
from sennit.engine.turn import Turn
from sennit.values.errors import SennitError

# The steps that `Task` makes.
_HANDLERS_STEPS = ("step:", "agent:", "call:", "mcp:")

_wrapped: WeakSet[type] = WeakSet()


def make_steps_of(cls: type) -> None:
    if cls not in _wrapped:
        _wrapped.add(cls)
        wrap_in_task(cls, "stream_async", _stream)


def _stream(
    turn: Turn, start: Callable[..., Any], executor: object, /, *args: Any, **options: Any
) -> Any:
    node = current_node.get()
    if node is None or node.executor is not executor or turn.record.began_in_format == 1:
        return start(*args, **options)
    state = args[1] if len(args) > 1 else options.get("invocation_state")
    variables = [executor] if state is None else [executor, state]
    memory = StepMemory(turn, None, variables, options.get("invocation_context"))
    name = node.path.rpartition(" / ")[2].replace("#", "") or type(executor).__name__
    return _NodeCall(turn, name, memory, partial(start, *args, **options)).events()


class _NodeCall:
    def __init__(
        self, turn: Turn, name: str, memory: StepMemory, start: Callable[[], AsyncIterator[Any]]
    ) -> None:
        self._turn, self._name, self._memory, self._start = turn, name, memory, start
        self._step = f"step:{name}"
        self._result: Any = None
        self._error: Exception | None = None

    async def events(self) -> AsyncGenerator[dict[str, Any], None]:
        yield {"result": await self._turn.loop.run(self._finish)}

    async def _finish(self) -> Any:
        turn = self._turn
        stored = turn.replay.finished.get(current_scope.get().peek_key(self._step))
        if stored and stored.value and stored.value.get("runs_again"):
            with turn.scope(self._step):
                return await self._run()
        outcome = await turn.step(self._step, self._call, f"the node {self._name}")
        self._memory.replay(outcome)
        if "error" in outcome:
            raise self._error or thaw(outcome["error"])
        return self._result if outcome.get("runs_again") else thaw(outcome["result"])

    async def _call(self) -> dict[str, Any]:
        turn, scope = self._turn, current_scope.get()
        moved = partial(turn.replay.ahead, self._step, lambda other: "/node:" in other)
        await wait_until_safe(turn, effect := Effect("step", self._name, behind=moved))
        turn.begin(effect)
        with self._memory.recording():
            try:
                self._result = await self._run()
            except SennitError:
                raise
            except Exception as error:
                self._error = error
                return {"error": freeze(error), **self._memory.changes()}
        inner = (piece.key for piece in scope.pieces if isinstance(piece, StepScope))
        if any(name_of(key).startswith(_HANDLERS_STEPS) for key in inner):
            # It is written as a handler is, and like one may keep its steps' results in memory.
            return {"runs_again": True}
        return {"result": freeze(self._result), **self._memory.changes()}

    async def _run(self) -> Any:
        result = None
        async for event in within(self._start(), {current_node: None}):
            result = event.get("result", result)
        return result
