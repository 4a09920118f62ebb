"""An agent that writes what its model says, and shows what it was sent."""

from strands import Agent

from sennit import File, InputError, Service, Skill

MARKUP = '<img src="/ready?loaded" onerror="document.title=1"><b>bold</b>'


async def handle(task):
    if task.files:
        for file in task.files:
            await task.attach(File(f"copy of {file.name}", file.content, file.media_type))
        return f"Copied {len(task.files)}."
    if task.text == "Pick a colour":
        await task.say("Two are left.\n\n")
        return f"It is {await task.ask('Which colour?', ['red', 'green'])}."
    if task.text == "Break":
        await task.say("So far so good.")
        raise InputError("The pen is dry. Fill it.")
    if task.text == "Spend":
        arguments = {"what": f"{MARKUP}\u202e\U000e0100", "account": 12345678901234567891}
        decision = await task.approval("Buy ink", tool="buy", arguments=arguments)
        return f"{decision.by} said {decision.text}."
    if task.text.startswith("Spend as "):
        role = task.text.removeprefix("Spend as ")
        return (await task.approval("Buy gold leaf", role=role)).text
    if task.text == "Write a poem about rope":
        await task.say("# Rope\n\nIt begins.\n\n")
    await task.run(Agent(model=task.model, callback_handler=None))
    return None


service = Service(
    "scribe",
    description=f"Writes poems {MARKUP}",
    handler=handle,
    skills=[Skill("Write a poem", "Writes verse.", examples=["Write a poem about rope"])],
)
