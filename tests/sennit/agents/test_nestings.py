"""Agents nested at random do on Sennit what they do on stock Strands."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest
from strands import tool
from strands.multiagent import Swarm

from .comparison import ShapeHarness, final_results
from .plans import SEEN, call, hand_off
from .shapes import agent, cashier
from .team_shapes import graph

MAX_DEPTH = 3
# How many parts each kind of nesting has.
PARTS = {
    "as_tool": 1,
    "async_tool": 1,
    "plain_tool": 1,
    "gather": 2,
    "threads": 2,
    "graph": 2,
    "swarm": 2,
}
AGENTS = [kind for kind in PARTS if kind not in ("graph", "swarm")]

each_seed = pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 30))]
)


@dataclass(frozen=True)
class Nesting:
    kind: str
    # Drawn from a few, so that some agents are exactly alike.
    role: str
    parts: tuple["Nesting", ...] = ()


def generate(rng, depth=0, kinds=tuple(PARTS)):
    role = rng.choice(["ann", "bob"])
    if depth == MAX_DEPTH or rng.random() < depth / 4:
        return Nesting("cashier", role)
    kind = rng.choice(kinds)
    # Only an agent can be a tool or a swarm's member. A graph within a graph passes on its
    # results in the order in which they ended, which varies on stock Strands too.
    inner = {"as_tool": AGENTS, "swarm": AGENTS, "graph": [*AGENTS, "swarm"]}.get(kind, [*PARTS])
    return Nesting(kind, role, tuple(generate(rng, depth + 1, inner) for _ in range(PARTS[kind])))


def build(nesting, ledger, model, *then, **options):
    """If it is an agent, it gets these options, and takes the turns in `then` last."""
    if nesting.kind == "cashier":
        return cashier(ledger, model, nesting.role, *then, **options)
    first, last = nesting.parts[0], nesting.parts[-1]
    if nesting.kind == "graph":
        nodes = {
            "left": build(first, ledger, model),
            "right": build(last, ledger, model),
            "join": agent(model, nesting.role),
        }
        return graph(nodes, ("left", "join"), ("right", "join"))
    if nesting.kind == "swarm":
        opener = build(first, ledger, model, hand_off("closer"), name="opener")
        return Swarm([opener, build(last, ledger, model, name="closer")])
    tools = [consulting_tool(nesting, ledger, model)]
    return agent(model, nesting.role, call("consult", input=SEEN), *then, tools=tools, **options)


def consulting_tool(nesting, ledger, model):
    if nesting.kind == "as_tool":
        return build(nesting.parts[0], ledger, model).as_tool(name="consult")

    def ask(part, input):
        program = build(part, ledger, model)
        return str(final_results(program, program(input))[0])

    async def ask_async(part, input):
        program = build(part, ledger, model)
        return str(final_results(program, await program.invoke_async(input))[0])

    def plain_tool(input: str) -> str:
        return ask(nesting.parts[0], input)

    async def async_tool(input: str) -> str:
        return await ask_async(nesting.parts[0], input)

    async def gather(input: str) -> str:
        return "".join(await asyncio.gather(*(ask_async(part, input) for part in nesting.parts)))

    def threads(input: str) -> str:
        with ThreadPoolExecutor() as pool:
            return "".join(pool.map(lambda part: ask(part, input), nesting.parts))

    functions = {each.__name__: each for each in (plain_tool, async_tool, gather, threads)}
    return tool(name="consult", description="Ask for help.")(functions[nesting.kind])


def random_shape(rng):
    nesting = generate(rng)
    print(nesting)
    return lambda ledger: lambda model: build(nesting, ledger, model)


@each_seed
def test_a_random_nesting_does_as_on_stock_strands_through_a_crash(seed, tmp_path):
    rng = random.Random(seed)
    with ShapeHarness(random_shape(rng), tmp_path) as served:
        boundaries = served.check_without_a_crash()
        for point, skip in rng.sample(boundaries, 2):
            served.check_with_a_crash(point, skip)


@each_seed
def test_each_charge_of_a_random_nesting_waits_for_an_approver(seed, tmp_path):
    with ShapeHarness(random_shape(random.Random(seed)), tmp_path, approve=["charge"]) as served:
        served.check_approved()
        served.check_denied()
