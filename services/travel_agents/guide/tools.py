"""The guide's tools: a calculator, and Python in a sandbox with no files, network or processes."""

from typing import Any

from pydantic_monty import CollectString, Monty, MontyError, ResourceLimits
from strands import ToolContext, tool
from strands_tools import calculator

_LIMITS = ResourceLimits(max_feed_duration_secs=2, max_memory=64 * 2**20, max_total_sleep_secs=1)
_WORKER_TIMEOUT_S = 10
_MOST_PRINTED_BYTES = 100_000
_MOST_SHOWN = 4000


def tools_for(research: dict[str, Any]) -> list[Any]:
    @tool(context=True)
    def python_repl(code: str, tool_context: ToolContext) -> str:
        """Run Python in a sandbox, and get what it prints and the value of its last expression.

        The variable `research` holds the findings. Variables last from one call to the next.
        There are no files, network or installed packages.

        Args:
            code: The Python to run.
        """
        # The session is rebuilt from the agent's state, which outlives a restart of this process.
        earlier = tool_context.agent.state.get("python") or []
        shown = run_python(code, earlier, research)
        tool_context.agent.state.set("python", [*earlier, code])
        return shown

    return [calculator, python_repl]


def run_python(code: str, earlier: list[str], research: dict[str, Any]) -> str:
    printed = CollectString(_MOST_PRINTED_BYTES)
    try:
        with (
            Monty(max_processes=1, request_timeout=_WORKER_TIMEOUT_S) as pool,
            pool.checkout(limits=_LIMITS) as session,
        ):
            session.feed_run("None", inputs={"research": research})
            for snippet in earlier:
                session.feed_run(snippet, print_callback=CollectString(_MOST_PRINTED_BYTES))
            value = session.feed_run(code, print_callback=printed)
    except MontyError as error:
        raise RuntimeError(str(error)[:_MOST_SHOWN]) from None
    return (printed.output + ("" if value is None else repr(value)))[:_MOST_SHOWN] or "(no output)"
