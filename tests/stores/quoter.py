"""The service whose task waits in `graph/`: format 0001 stored its nodes' steps side by side."""

from uuid import uuid4

from strands import Agent
from strands.multiagent import GraphBuilder
from strands.multiagent.base import MultiAgentBase, MultiAgentResult, Status

from sennit import Service


class Node(MultiAgentBase):
    def __init__(self, work):
        super().__init__()
        self.work = work

    async def invoke_async(self, task, invocation_state=None, **options):
        await self.work()
        return MultiAgentResult(status=Status.COMPLETED)


async def handle(task):
    quote = {}

    async def number():
        quote["number"] = await task.step("number", lambda: uuid4().hex)

    async def wording():
        quote["wording"] = str(await task.run(Agent(model=task.model), say=False)).strip()

    builder = GraphBuilder().set_max_node_executions(2)
    builder.add_node(Node(number), "number")
    builder.add_node(Node(wording), "wording")
    builder.add_edge("number", "wording")
    await builder.build().invoke_async(task.text)
    city = await task.ask(f"{quote['number']}: {quote['wording']}")
    return f"{quote['number']}: {quote['wording']} To {city}."


service = Service("quoter", description="Writes quotes", handler=handle)
