"""Handlers before and after an upgrade. A question begins with the name of a change."""

import asyncio
from types import SimpleNamespace

from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent

from sennit import Service, current_task
from sennit.testing import Reply, ScriptedModel, ToolCall

# The test runs this file once for each version. It says which, and where to note the effects.
NEW, DONE = globals()["NEW"], globals()["DONE"]
LIMIT = 1000 if NEW else 100


def do(what, detail=None):
    DONE.append((current_task().text, what))
    return detail or what


def tool_named(name, does=None):
    return tool(name=name, description=name)(lambda: do(does or name))


charge, refund, note = map(tool_named, ["charge", "refund", "note"])


async def main(task, tools=(charge, refund), approve=("refund",), **agent):
    await task.run(Agent(model=task.model, tools=list(tools), **agent), approve=approve)


async def helper(task, tools=(), **agent):
    await task.run(Agent(model=task.model, tools=list(tools), **agent), "Sort it", say=False)


async def pay(task, choices=("approve", "deny")):
    if (await task.approval("Pay?", choices)).text == choices[0]:
        await task.step("refund", do, "refund")
    return "Done."


async def approval_dropped(task):
    await main(task, approve=() if NEW else ["refund"])


async def approval_dropped_and_tool_asked_for_again(task):
    await main(task, approve=() if NEW else ["refund"], system_prompt="insist")


async def agent_renamed(task):
    await main(task, name="new" if NEW else "old")


async def inner_agent_renamed(task):
    inner = Agent(model=task.model, name="new" if NEW else "old", tools=[charge, refund])
    await main(task, [inner.as_tool(name="clerk")])


async def instructions_changed(task):
    await main(task, system_prompt="Be brief." if NEW else "Be kind.")


async def tool_added(task):
    await main(task, [charge, refund, *[note] * NEW])


async def finished_tool_removed(task):
    await main(task, [*[charge] * (not NEW), refund])


async def step_added(task):
    if NEW:
        await task.step("note", do, "note")
    await main(task)


async def step_removed(task):
    if not NEW:
        await task.step("note", do, "note")
    await main(task)


async def helper_added(task):
    if NEW:
        await helper(task)
    await main(task)


async def helper_with_a_tool_added(task):
    if NEW:
        await helper(task, [note])
    await main(task)


async def named_helper_added(task):
    if NEW:
        await helper(task, [note], name="sorter")
    await main(task)


async def helper_removed(task):
    if not NEW:
        await helper(task)
    await main(task)


async def helper_that_charges_added(task):
    if NEW:
        await helper(task, [charge, refund])
    await main(task)


async def twin_added(task):
    if NEW:
        await main(task, [note], approve=(), system_prompt="Another job.")
    await main(task)


async def agent_replaced(task):
    await main(task, **({"name": "new", "system_prompt": "Be brief."} if NEW else {}))


async def agent_dropped(task):
    return "Done." if NEW else await main(task)


async def agent_put_in_a_step(task):
    await (task.step("work", main, task) if NEW else main(task))


async def approved_tool_renamed(task):
    name = "repay" if NEW else "refund"
    await main(task, [charge, tool_named(name, does="refund")], approve=[name])


async def calls_renamed_by_a_hook(task):
    def rename(event: BeforeToolCallEvent):
        if NEW and event.tool_use["name"] == "charge":
            event.tool_use = {**event.tool_use, "name": "bill"}

    await main(task, [charge, refund, *[tool_named("bill", does="charge")] * NEW], hooks=[rename])


async def own_approval_dropped(task):
    await task.step("charge", do, "charge")
    return await (task.step("refund", do, "refund") if NEW else pay(task))


async def own_choices_dropped(task):
    await task.step("charge", do, "charge")
    return await (task.step("refund", do, "refund") if NEW else pay(task, ["approve", "hold"]))


async def approval_within_a_tool_dropped(task):
    async def asking():
        return await pay(current_task())

    async def unasked():
        return do("refund")

    own = tool(name="refund", description="Refunds")(unasked if NEW else asking)
    await main(task, [charge, own], approve=())


async def step_put_in_a_step(task):
    async def prepare():
        await task.step("charge", do, "charge")

    await (task.step("prepare", prepare) if NEW else prepare())
    return await pay(task)


async def step_of_the_same_name_added(task):
    if NEW:
        await task.step("book", do, "note")
    await task.step("book", do, "charge")
    return await pay(task)


async def item_added_to_a_loop_of_lambdas(task):
    for what in [*["note"] * NEW, "charge"]:
        await task.step("book", lambda: do(what))  # noqa: B023
    return await pay(task)


async def inner_agent_with_the_same_call_ids_unchanged(task):
    class Numbering(ScriptedModel):
        async def stream(self, messages, *args, **kwargs):
            async for event in super().stream(messages, *args, **kwargs):
                if use := event.get("contentBlockStart", {}).get("start", {}).get("toolUse"):
                    use["toolUseId"] = f"call_{len(messages)}"
                yield event

    def numbering(*names):
        def reply(asked):
            left = names[sum(len(message.tools) for message in asked.messages) :]
            return Reply(tools=[ToolCall(left[0])]) if left else "Done."

        return Numbering(reply)

    @tool(description="Delegates")
    async def clerk():
        inner = Agent(model=numbering("charge", "refund"), tools=[charge, refund])
        await task.run(inner, "Go on", say=False, approve=["refund"])

    await task.run(Agent(model=numbering("clerk"), tools=[clerk]))


async def steps_of_one_name_swapped(task):
    order = ["note", "charge"] if NEW else ["charge", "note"]
    got = {what: await task.step("book", do, what) for what in order}
    await pay(task)
    return f"Done. {got['charge']} {got['note']}"


async def step_renamed_on_purpose(task):
    await task.step("note again" if NEW else "note", do, "note")
    await task.step("charge", do, "charge")
    return await pay(task)


async def outer_step_renamed(task):
    async def order():
        await task.step("charge", do, "charge")
        return await pay(task)

    return await task.step("new" if NEW else "old", order)


async def limit_within_a_step_raised(task):
    async def refund_if_small():
        return await pay(task) if LIMIT < 500 else do("refund")

    await task.step("charge", do, "charge")
    return await task.step("refund", refund_if_small)


async def limit_elsewhere_raised(task):
    async def refund_if_small(limits):
        return await (pay(task) if limits["refund"] < 500 else task.step("pay", do, "refund"))

    await task.step("charge", do, "charge")
    return await task.step("refund", refund_if_small, {"refund": LIMIT})


async def first_of_one_name_removed(task):
    if not NEW:
        await task.step("book", do, "note")
    charged = await task.step("book", do, "charge")
    await pay(task)
    return f"Done. {charged} note"


async def looped_step_edited(task):
    await task.step("pay", do, "charge", "after" if NEW else "before")
    await task.approval("Again?")
    second = await task.step("pay", do, "charge", "after" if NEW else "before")
    await task.approval("And again?")
    return "Done." if second == "after" else "Another step's result."


async def parallel_steps_alike_unchanged(task):
    async def book(invoice):
        return await pay(task) if invoice.needs_approval else do("charge")

    invoices = [SimpleNamespace(needs_approval=each) for each in (True, False)]
    done = await asyncio.gather(*(task.step("book", book, each) for each in invoices))
    return done[0]


async def parallel_agents_unchanged(task):
    class Asking(ScriptedModel):
        async def stream(self, *args, **kwargs):
            await pay(task)
            async for event in super().stream(*args, **kwargs):
                yield event

    models = {"Slowly": Asking(["Done."]), "Quickly": ScriptedModel(["Another's answer."])}
    runs = (task.run(Agent(model=model), prompt, say=False) for prompt, model in models.items())
    return str((await asyncio.gather(*runs))[0]).strip()


async def slow_branch_unchanged(task):
    async def asking():
        await asyncio.sleep(0.2 if NEW else 0)
        return await pay(task)

    async def working():
        await task.step("charge", do, "charge")
        await asyncio.sleep(0 if NEW else 60)
        await task.step("note", do, "note")

    await task.step("first", do, "first")
    _, text = await asyncio.gather(working(), asking())
    return text


async def typo_before_the_approval(task):
    await task.step("charge", do, "charge")
    if NEW:
        await task.sya("Hello")
    return await pay(task)


async def typo_after_the_approval(task):
    await task.step("charge", do, "charge")
    await task.approval("Pay?")
    return await (task.setp if NEW else task.step)("refund", do, "refund")


async def typo_then_a_hang(task):
    await task.approval("Pay?")
    await asyncio.sleep(task.sya if NEW else 600)


async def typo_in_approve(task):
    await main(task, approve=["refnud" if NEW else "refund"])


async def reply_that_is_no_number(task):
    return str(int(await task.ask("How many?")))


async def handle(task):
    return await globals()[task.text.split()[0]](task)


service = Service("upgraded", description="Changes while its tasks wait", handler=handle)
