from sennit import SennitError, Service, Skill


async def handle(task):
    if "jam" in task.text:
        raise SennitError("The till is jammed.")
    amount = await task.ask("How much?")
    role = "finance" if "gold" in task.text else None
    decision = await task.approval(f"Pay out {amount}?", role=role)
    return f"{decision.text}: {amount}"


service = Service(
    "till",
    description="Pays out petty cash",
    handler=handle,
    skills=[Skill("Pay out", "Pays out petty cash.", examples=["Pay for stamps"])],
)
