"""Checks the names in `approve=`, where a typo would let a tool run with no approval at all."""

import dis
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace

from strands import Agent
from strands.models import Model
from strands.types.tools import AgentTool

from sennit.agents.members import tool_names
from sennit.values.approve import Approve
from sennit.values.errors import BrokenError

# Code that reaches more objects than this is taken to be able to find any tool.
MOST_OBJECTS = 20_000
_OURS = {"strands", "sennit"}
_NO_TOOLS = {*sys.stdlib_module_names, "pydantic", "pydantic_core", "opentelemetry"}
_LOOKUPS = {"getattr", "globals", "import_module", "eval", "exec"}
_IMPORT = dis.opmap["IMPORT_NAME"]


def check_approve(root: object, approve: Sequence[Approve]) -> None:
    wanted = {rule.tool for rule in approve if rule.check_name}
    if not wanted or wanted <= (tools := tool_names(root)):
        return
    search = _Search(root)
    tools |= search.tools.keys()
    unknown = wanted - tools - search.functions
    if search.may_find_more:
        others = (tools | search.functions) - {rule.tool for rule in approve}
        unknown = {name for name in unknown if get_close_matches(name, others, cutoff=0.8)}
    if unknown:
        raise BrokenError(
            f"approve= names {', '.join(sorted(unknown))}, but the agent's tools are: "
            f"{', '.join(sorted(tools)) or 'none'}. For a tool that is found only as a task "
            "runs, give Approve(NAME, check_name=False)."
        )


def find_tools(root: object) -> dict[str, object]:
    return _Search(root).tools


class _Search:
    """Follows what tools, hooks and nodes refer to, for the tools of agents that they may build."""

    def __init__(self, root: object) -> None:
        self.tools: dict[str, object] = {}
        # Defined within that code. Any of them may become a tool as it runs.
        self.functions: set[str] = set()
        self.may_find_more = False
        seen, queue = {id(root): root}, deque([root])
        while queue and len(seen) < MOST_OBJECTS:
            for found in self._refers_to(queue.popleft()):
                if id(found) not in seen and not isinstance(found, str | int | float | bytes):
                    queue.append(seen.setdefault(id(found), found))
        self.may_find_more |= bool(queue)

    def _refers_to(self, found: object) -> Iterator[object]:
        if isinstance(found, AgentTool):
            self.tools.setdefault(found.tool_name, found)
        if isinstance(found, list | tuple | set | frozenset | dict):
            yield from [*(found.values() if isinstance(found, dict) else found)]
        elif isinstance(found, partial):
            yield from (found.func, found.args, found.keywords)
        elif isinstance(found, MethodType):
            yield from (found.__func__, found.__self__)
        elif isinstance(found, FunctionType):
            yield from self._used_by(found)
        elif isinstance(found, type):
            if _package(found) not in _NO_TOOLS | _OURS:
                yield from vars(found).values()
                yield from found.__bases__
        elif isinstance(found, ModuleType):
            if isinstance(spec := vars(found).get("TOOL_SPEC"), dict):
                self.tools.setdefault(spec["name"], found)
        elif isinstance(found, SimpleNamespace) or _may_hold_tools(found):
            yield type(found)
            if isinstance(found, Agent):
                # A task has its own copy of these.
                yield found.tool_registry.registry
            yield from [*getattr(found, "__dict__", {}).values()]

    def _used_by(self, function: FunctionType) -> Iterator[object]:
        used = [*(function.__defaults__ or ())]
        for cell in function.__closure__ or ():
            try:
                used.append(cell.cell_contents)
            except ValueError:
                continue
        if _package(function) not in _NO_TOOLS | _OURS:
            codes = [*_codes(function.__code__)]
            names = {name for code in codes for name in code.co_names}
            self.functions |= {code.co_name for code in codes[1:]}
            used += [function.__globals__[name] for name in names & function.__globals__.keys()]
            modules = [vars(each) for each in used if isinstance(each, ModuleType)]
            used += [module[name] for module in modules for name in names & module.keys()]
            imports = any(_IMPORT in code.co_code[::2] for code in codes)
            looks_up = bool(names & _LOOKUPS)
            builds = any(isinstance(each, type) and issubclass(each, Agent) for each in used)
            self.may_find_more |= imports or looks_up or builds
        yield from used


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _package(defined: type | FunctionType) -> str:
    return str(defined.__module__).partition(".")[0]


def _may_hold_tools(found: object) -> bool:
    """A model and a task lead to whole SDKs, and to no tool."""
    is_runtime = _package(type(found)) == "sennit" and ".deep" not in type(found).__module__
    return not (isinstance(found, Model) or is_runtime or _package(type(found)) in _NO_TOOLS)
