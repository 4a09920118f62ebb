"""Needs tock, which needs this."""

from sennit import Service

service = Service(
    "tick", description="Goes tick", handler=lambda task: task.say("tick"), needs=["tock"]
)
