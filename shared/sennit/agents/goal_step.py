"""Stores what Strands' `GoalLoop` decides by: a function's verdict, and the time taken."""

import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import wraps
from types import ModuleType
from typing import Any

from strands import Agent
from strands.hooks import AfterInvocationEvent

from sennit.engine.turn import current_turn

Validator = Callable[..., Awaitable[Any]]


def track(plugin: ModuleType) -> None:
    """Also outside a task, since an agent that is made there may later serve one."""
    build, attach = plugin.GoalLoop._build_validator, plugin.GoalLoop.init_agent

    @wraps(build)
    def build_validator(loop: Any, agent: Agent) -> Validator:
        validate: Validator = build(loop, agent)
        # A judge is an agent, whose calls are steps already.
        return _as_step(validate, plugin.ValidationOutcome) if loop._validator else validate

    @wraps(attach)
    def init_agent(loop: Any, agent: Agent) -> None:
        async def keep_time(event: AfterInvocationEvent) -> None:
            if (turn := current_turn.get()) and (run := loop._runs.get(event.agent)):

                async def elapsed() -> float:
                    return float(time.monotonic() - run.start_time)

                seconds = await turn.step("goal-time", elapsed)
                run.start_time = time.monotonic() - seconds

        attach(loop, agent)
        if loop._timeout < math.inf:
            # Added last, so that it runs just before the plugin's own hook.
            agent.add_hook(keep_time, AfterInvocationEvent)

    plugin.GoalLoop._build_validator, plugin.GoalLoop.init_agent = build_validator, init_agent


def _as_step(validate: Validator, outcome: type) -> Validator:
    async def validator(*args: Any) -> Any:
        async def verdict() -> dict[str, Any]:
            try:
                return asdict(await validate(*args))
            except Exception as error:
                # As the plugin does. A step's stored failure would have other words.
                return {"passed": False, "feedback": f"Validator error: {error}"}

        if (turn := current_turn.get()) is None:
            return await validate(*args)
        return outcome(**await turn.step("goal", verdict, "the goal's validator"))

    return validator
