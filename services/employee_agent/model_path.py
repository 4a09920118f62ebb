"""Lets a model choose the search. Its prose is never shown: code renders the tools' results."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from strands import Agent, tool
from strands.hooks import AfterToolsEvent, BeforeToolCallEvent, HookProvider, HookRegistry
from strands.types.tools import ToolResult, ToolUse

from employee_agent.catalog import Catalog
from employee_agent.directory import SERVER, Directory
from employee_agent.findings import Findings, Found, Outcome
from employee_agent.prompt import system_prompt
from employee_agent.query import (
    Declined,
    Doubt,
    Earlier,
    People,
    Query,
    Skills,
    TooComplexError,
    joined,
    terms_of,
)
from employee_agent.searches import SEARCH_TOOLS, Search, read_search, unused_words
from employee_agent.words import keys_of, tidy

if TYPE_CHECKING:
    from sennit import Task

MAX_MODEL_CALLS = 4
_MAX_SEARCHES = 8


@tool
async def cannot_answer(words: str = "") -> str:
    """Say that the question, or a condition in it, is beyond a search by skill and name.

    Args:
        words: The words that cannot be applied, copied exactly from the question.
    """
    return "The user will be asked to rephrase."


@tool
async def show_skills() -> str:
    """Show the user every skill in the directory, and how many people have each."""
    return "Shown."


class _Watcher(HookProvider):
    """Collects the model's searches, and ends the run as soon as there is an answer to render."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._rounds = 0
        self.searches: dict[Query, Search] = {}
        self.verdict: Skills | Declined | None = None
        # A search failed and was not put right, so the others may answer only part of the question.
        self.incomplete = False
        # A failed search for an unheard-of skill: "no one", unless a better one follows.
        self.no_one: Search | None = None

    def register_hooks(self, registry: HookRegistry, **kwargs: Any) -> None:
        registry.add_callback(BeforeToolCallEvent, self._refuse_bad_arguments)
        registry.add_callback(AfterToolsEvent, self._read_round)

    def _refuse_bad_arguments(self, event: BeforeToolCallEvent) -> None:
        if event.tool_use["name"] in SEARCH_TOOLS:
            try:
                read_search(event.tool_use["name"], event.tool_use["input"], None, self._catalog)
            except (ValueError, TooComplexError) as error:
                event.cancel_tool = f"Correct the arguments, or call cannot_answer. {error}"

    def _read_round(self, event: AfterToolsEvent) -> None:
        self._rounds += 1
        asked = next(m for m in reversed(event.agent.messages) if m["role"] == "assistant")
        uses = [block["toolUse"] for block in asked["content"] if "toolUse" in block]
        blocks = event.message["content"]
        results = {
            b["toolResult"]["toolUseId"]: b["toolResult"] for b in blocks if "toolResult" in b
        }
        if any(use["name"] in SEARCH_TOOLS for use in uses):
            self.no_one = None
        settled = [
            self._read_search(use, results.get(use["toolUseId"]))
            for use in uses
            if use["name"] in SEARCH_TOOLS
        ]
        for use in uses:
            if use["name"] == "cannot_answer":
                words = use["input"].get("words") if isinstance(use["input"], dict) else None
                self.verdict = Declined(Doubt.BEYOND_THE_TOOLS, (str(words or ""),))
            elif use["name"] == "show_skills" and not self.searches:
                self.verdict = self.verdict or Skills()
        if settled:
            self.incomplete = settled.count(False) > bool(self.no_one)
        answered = self.verdict or (settled and all(settled))
        if answered or self._rounds >= MAX_MODEL_CALLS:
            event.end_turn = True

    def _read_search(self, use: ToolUse, result: ToolResult | None) -> bool:
        worked = result is not None and result["status"] == "success"
        content = result["content"] if result and worked else []
        page = next((block["json"] for block in content if "json" in block), None)
        try:
            search = read_search(use["name"], use["input"], page, self._catalog)
        except (ValueError, TooComplexError):
            return False
        if not worked:
            # The one error that is an answer: no one has the skill, or has it by that name.
            terms = list(terms_of(search.query.condition))
            if use["name"] != "get_employees_with_skill" or terms[0].said in self._catalog.skills:
                return False
            if not self._catalog.find(keys_of(terms[0].said)):
                # Not a name that we know either, so the model may try a better one.
                self.no_one = search
                return False
        self.searches[search.query] = search
        return True


async def interpret(
    task: Task, question: str, directory: Directory, catalog: Catalog, earlier: Earlier | None
) -> Outcome | Declined:
    watcher = _Watcher(catalog)
    served = await task.mcp_tools(SERVER)
    tools = [each for each in served if each.tool_name in (*SEARCH_TOOLS, "get_skills")]
    agent = Agent(
        model=task.model,
        system_prompt=system_prompt(question, catalog, earlier),
        tools=[*tools, cannot_answer, show_skills],
        hooks=[watcher],
        callback_handler=None,
    )
    await task.run(agent, question, say=False, remember=False)

    if isinstance(watcher.verdict, Declined):
        # The model's words are shown only if they are the user's own.
        words = [word for word in map(tidy, watcher.verdict.words) if word]
        quoted = [word for word in words if word.casefold() in tidy(question).casefold()]
        return replace(watcher.verdict, words=tuple(quoted))
    if watcher.verdict:
        return watcher.verdict
    searches = list(watcher.searches.values())
    searches += [watcher.no_one] if watcher.no_one else []
    if watcher.incomplete or not searches:
        return Declined(Doubt.BEYOND_THE_TOOLS)
    try:
        found = await _complete(searches, directory)
    except TooComplexError:
        return Declined(Doubt.TOO_COMPLEX)
    unused = unused_words(question, [search.query for search in searches], catalog)
    return Findings(found, by_model=True, unused=unused)


async def _complete(searches: list[Search], directory: Directory) -> tuple[Found, ...]:
    """First pages, whole, for the model's searches, whatever limit, offset or spelling it chose."""
    if len(searches) > _MAX_SEARCHES:
        raise TooComplexError
    found = []
    for search in searches:
        page = search.page or await directory.search(search.query)
        directory.note(page.directory)
        found.append(Found(People(search.query, search.count), page))
    if len(found) == 1:
        return tuple(found)

    conditions = [search.query.condition for search in searches if search.query.condition]
    if len(conditions) == len(searches) and not any(search.query.name for search in searches):
        # One list, so that no one appears twice and "more" and "of them" keep their meaning.
        request = People(Query(joined("or", conditions)), all(s.count for s in searches))
        parts = tuple((each.request.query, each.page.total) for each in found)
        return (Found(request, await directory.search(request.query), parts=parts),)
    if any(len(each.page.employees) < each.page.total for each in found):
        raise TooComplexError
    return tuple(found)
