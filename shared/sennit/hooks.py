"""For the authors of Strands hooks, which a replay would otherwise call again."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any


def once(hook: Callable[..., Any]) -> Callable[..., Awaitable[None]]:
    """Make a hook, a function or a method, act once for each event, through crashes and replies."""

    @wraps(hook)
    async def callback(*args: Any) -> None:
        from sennit.agents.hook_step import hook_step

        *bound, event = args
        name = getattr(hook, "__name__", type(hook).__name__)
        await hook_step(name, partial(hook, *bound), event)

    return callback
