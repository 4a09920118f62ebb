"""Two specialists to put behind a gateway. Each repeats its question, and obeys its capitals."""

import asyncio
from functools import partial

from sennit import SennitError, Service, Skill

from .waiting import until


def specialists():
    met = set()

    async def answer(task, name):
        said = task.text.split()
        await task.progress(f"{name} is thinking")
        if "MEET" in said:
            # Ends only if the other specialist works at the same time.
            await task.say(f"{name} waits. ")
            met.add(name)
            while len(met) < 2:
                await asyncio.sleep(0.01)
        if "HANG" in said:
            await asyncio.Future()
        if "FAIL" in said:
            raise SennitError(f"{name} is out of order.")
        if "ASK" in said:
            await task.say(f"[{await task.ask('Which one?', ['old', 'new'])}] ")
        if "APPROVE" in said:
            await task.say(f"[{(await task.approval('May I?')).text}] ")
        return f"{name} heard {task.text!r} after {len(task.history)}"

    async def write(task):
        text = await answer(task, "travel-writer")
        task.data = {"raw_research_data": "notes"}
        return text

    apiary = Service(
        "apiary",
        description="Advises beekeepers",
        handler=partial(answer, name="apiary"),
        skills=[Skill("Hive care", "Keeps bees well.", tags=["hive", "swarm", "honey"])],
    )
    writer = Service(
        "travel-writer",
        description="Writes travel guides",
        handler=write,
        skills=[Skill("Guide", "Describes a destination.", tags=["trip", "hotel"])],
    )
    return apiary, writer


def wait_for_state(mesh, agent, question, state):
    """Until this specialist has one task for this question, and it is in this state."""

    def states():
        tasks = mesh.http.get(f"{mesh.url(agent)}/tasks").json()
        return [task["state"] for task in tasks if task["question"] == question]

    until(lambda: states() == [state])
