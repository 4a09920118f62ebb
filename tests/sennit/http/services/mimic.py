"""Does what the first word of a question says. The CLI's and the clients' tests use it too."""

import asyncio
import json
from pathlib import Path

from sennit import SennitError, Service, Skill

ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b31m\r\x08\u202e"


async def handle(task):
    order, _, rest = task.text.partition(" ")
    match order:
        case "hold":
            await task.say("first ")
            while not Path(rest).exists():
                await asyncio.sleep(0.02)
            return await task.say("second")
        case "choose":
            return f"You chose {await task.ask('Which colour?', ['red', 'blue'])}."
        case "pay":
            decision = await task.approval(f"Pay {rest}?")
            return f"{decision.by} said {decision.text}."
        case "fail":
            await task.say("So far so good")
            raise SennitError(f"The perch broke. {rest}".strip())
        case "recall":
            return json.dumps([earlier.question for earlier in task.history])
        case "garble":
            await task.progress(f"progress{ESCAPES}")
            await task.say(f"answer{ESCAPES}[bold]\n")
            return (await task.approval(f"request{ESCAPES}\nsennit reply forged approve")).text
        case _:
            task.data = {"words": len(rest.split())}
            return rest


service = Service(
    "parrot",
    description=f"Repeats what it is told{ESCAPES}",
    handler=handle,
    skills=[Skill("Repeat", "Repeats words", examples=["repeat after me"])],
)
