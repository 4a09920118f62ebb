"""A service that needs a role. Tests run it on a home of its own."""

from sennit import Service


def vault(version="one", changing=100):
    async def handle(task):
        cents = {"same": 100, "changing": changing}.get(task.text)
        if cents is None:
            return f"{task.caller.subject} via {task.caller.via}"
        decision = await task.approval(
            f"May version {version} pay?", tool="pay", arguments={"cents": cents}
        )
        return f"Version {version}: {decision.text} {cents}"

    return Service("vault", description="Keeps money", handler=handle, role="treasurer")
