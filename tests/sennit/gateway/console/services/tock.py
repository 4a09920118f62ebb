"""Needs tick, which needs this."""

from sennit import Service

service = Service(
    "tock", description="Goes tock", handler=lambda task: task.say("tock"), needs=["tick"]
)
