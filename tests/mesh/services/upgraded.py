"""Handlers before and after an upgrade. A question is a change's name and a test's case."""

import asyncio
import os

from probe import mark
from strands import Agent, tool
from strands.hooks import BeforeToolCallEvent

from sennit import Service, current_task

NEW = "UPGRADED" in os.environ


def do(what, detail=None):
    mark(current_task().text.split()[1], what)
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


async def steps_of_one_name_swapped(task):
    order = ["note", "charge"] if NEW else ["charge", "note"]
    got = {what: await task.step("book", do, what) for what in order}
    await pay(task)
    return f"Done. {got['charge']} {got['note']}"


async def step_renamed_on_purpose(task):
    await task.step("note again" if NEW else "note", do, "note")
    await task.step("charge", do, "charge")
    return await pay(task)


async def slow_branch_unchanged(task):
    async def asking():
        await asyncio.sleep(1 if NEW else 0)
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


async def typo_in_approve(task):
    await main(task, approve=["refnud" if NEW else "refund"])


async def reply_that_is_no_number(task):
    return str(int(await task.ask("How many?")))


async def handle(task):
    return await globals()[task.text.split()[0]](task)


service = Service("upgraded", description="Changes while its tasks wait", handler=handle)
