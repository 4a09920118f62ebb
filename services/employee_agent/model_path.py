"""Lets a model choose the search. Its prose is never shown: code renders the tools' results."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from strands import Agent, tool
from strands.hooks import AfterToolsEvent, BeforeToolCallEvent, HookProvider, HookRegistry
from strands.types.tools import ToolResult, ToolUse

from employee_agent import exact_path
from employee_agent.catalog import Catalog
from employee_agent.cursor import DeclinedError
from employee_agent.directory import SERVER, DirectoryClient
from employee_agent.findings import Findings, Outcome, SearchResult
from employee_agent.omissions import unused_words
from employee_agent.prompt import system_prompt
from employee_agent.query import (
    Analysis,
    Declined,
    Detail,
    LastAnswer,
    PeopleQuery,
    PeopleRequest,
    Reason,
    SkillsRequest,
    TooComplexError,
    joined,
    leaves_of,
    terms_of,
)
from employee_agent.tool_calls import (
    ANALYSIS_TOOLS,
    SEARCH_TOOLS,
    ModelSearch,
    read_analysis,
    read_search,
)
from employee_agent.words import keys_of, tidy

if TYPE_CHECKING:
    from sennit import Task

MAX_MODEL_CALLS = 4
_MAX_SEARCHES = 8


@tool
async def cannot_answer(words: str = "") -> str:
    """Say that the question, or a condition in it, is beyond the other tools.

    Args:
        words: The words that cannot be applied, copied exactly from the question.
    """
    return "The user will be asked to rephrase."


@tool
async def show_skills() -> str:
    """Show the user every skill in the directory, and how many people have each."""
    return "Shown."


class _SearchCollector(HookProvider):
    """Collects the model's searches, and ends the run as soon as there is an answer to render."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._rounds = 0
        self._analyses: list[Analysis] = []
        self.searches: dict[PeopleQuery, ModelSearch] = {}
        self.verdict: SkillsRequest | Analysis | Declined | None = None
        # A search failed and was not put right, so the others may answer only part of the question.
        self.incomplete = False
        # A failed search for an unknown skill. It means "no one", unless the model corrects it.
        self.no_one: ModelSearch | None = None

    def register_hooks(self, registry: HookRegistry, **kwargs: Any) -> None:
        registry.add_callback(BeforeToolCallEvent, self._refuse_bad_arguments)
        registry.add_callback(AfterToolsEvent, self._read_round)

    def _refuse_bad_arguments(self, event: BeforeToolCallEvent) -> None:
        name, given = event.tool_use["name"], event.tool_use["input"]
        try:
            if name in SEARCH_TOOLS:
                read_search(name, given, None, self._catalog)
            elif name in ANALYSIS_TOOLS:
                self._analyses.append(read_analysis(name, given, self._catalog))
                # Code makes the call, with every spelling of each skill.
                event.cancel_tool = "Shown."
        except DeclinedError as error:
            # Told to correct it, a model would leave the condition out.
            self.verdict, event.cancel_tool = error.declined, "The user will be told."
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
                self.verdict = Declined(Reason.BEYOND_THE_TOOLS, (str(words or ""),))
            elif use["name"] == "show_skills" and not self.searches:
                self.verdict = self.verdict or SkillsRequest()
        if self._analyses and not isinstance(self.verdict, Declined):
            # One answer cannot hold an analysis and something else.
            alone = sum(use["name"] in (*SEARCH_TOOLS, *ANALYSIS_TOOLS) for use in uses) == 1
            self.verdict = self._analyses[0] if alone else Declined(Reason.TOO_COMPLEX)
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
        except (ValueError, TooComplexError, DeclinedError):
            return False
        # The server takes only whole titles, where we also take "Senior".
        by_detail = any(isinstance(leaf, Detail) for leaf in leaves_of(search.query.condition))
        if by_detail:
            search = replace(search, page=None)
        elif not worked:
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
    task: Task,
    question: str,
    directory: DirectoryClient,
    catalog: Catalog,
    earlier: LastAnswer | None,
) -> Outcome | Declined:
    collector = _SearchCollector(catalog)
    served = await task.mcp_tools(SERVER)
    offered = (*SEARCH_TOOLS, *ANALYSIS_TOOLS, "get_skills")
    tools = [each for each in served if each.tool_name in offered]
    agent = Agent(
        model=task.model,
        system_prompt=system_prompt(question, catalog, earlier),
        tools=[*tools, cannot_answer, show_skills],
        hooks=[collector],
        callback_handler=None,
    )
    await task.run(agent, question, say=False, remember=False)

    if isinstance(collector.verdict, Declined):
        # The model's words are shown only if they are the user's own.
        words = [word for word in map(tidy, collector.verdict.words) if word]
        quoted = [word for word in words if word.casefold() in tidy(question).casefold()]
        return replace(collector.verdict, words=tuple(quoted))
    if isinstance(analysis := collector.verdict, Analysis):
        analysed = await exact_path.analyse(directory, analysis, catalog, None, question)
        if isinstance(analysed, Declined):
            return analysed
        unused = unused_words(question, [analysis.query], catalog, analysis)
        return replace(analysed, by_model=True, unused=unused)
    if isinstance(collector.verdict, SkillsRequest):
        return collector.verdict
    searches = list(collector.searches.values())
    searches += [collector.no_one] if collector.no_one else []
    if collector.incomplete or not searches:
        return Declined(Reason.BEYOND_THE_TOOLS)
    try:
        found = await _complete(searches, directory, catalog)
    except TooComplexError:
        return Declined(Reason.TOO_COMPLEX)
    unused = unused_words(question, [search.query for search in searches], catalog)
    return Findings(found, by_model=True, unused=unused)


async def _complete(
    searches: list[ModelSearch], directory: DirectoryClient, catalog: Catalog
) -> tuple[SearchResult, ...]:
    """A full first page for each search, whatever limit, offset or spelling the model chose."""
    if len(searches) > _MAX_SEARCHES:
        raise TooComplexError
    found = []
    for search in searches:
        page = search.page or await directory.search(search.query)
        directory.about = page.directory
        no_one = len(searches) == 1 and not page.total
        closest = await exact_path.closest_to(search.query, directory, catalog) if no_one else None
        found.append(SearchResult(PeopleRequest(search.query, search.count), page, closest=closest))
    if len(found) == 1:
        return tuple(found)

    conditions = [search.query.condition for search in searches if search.query.condition]
    if len(conditions) == len(searches) and not any(search.query.name for search in searches):
        # One list, so that no one appears twice and "more" and "of them" keep their meaning.
        request = PeopleRequest(
            PeopleQuery(joined("or", conditions)), all(s.count for s in searches)
        )
        parts = tuple((each.request.query, each.page.total) for each in found)
        return (SearchResult(request, await directory.search(request.query), parts=parts),)
    if any(len(each.page.employees) < each.page.total for each in found):
        raise TooComplexError
    return tuple(found)
