"""Needs a role. Tests run it on a home of its own, and edit a copy of it to upgrade it."""

from sennit import Service

VERSION = "one"
CENTS = {"same": 100, "changing": 100}


async def handle(task):
    if task.text not in CENTS:
        return f"{task.caller.subject} via {task.caller.via}"
    cents = CENTS[task.text]
    decision = await task.approval(
        f"May version {VERSION} pay?", tool="pay", arguments={"cents": cents}
    )
    return f"Version {VERSION}: {decision.text} {cents}"


service = Service("vault", description="Keeps money", handler=handle, role="treasurer")
