"""System prompts that tell the model of `ledger.py` which tools to call."""

import json

# In an argument, the model replaces this with a digest of all that it was given.
SEEN = "$seen"


def call(tool, **arguments):
    """A turn with one tool call. Add turns together to make their calls in parallel."""
    return [[tool, arguments]]


def charge(item):
    return call("charge", item=f"{item} {SEEN}")


def hand_off(to):
    return call("handoff_to_agent", agent_name=to, message=SEEN, context={"for": to})


def plan(role, *turns, window=None, as_json=False):
    """The model takes these turns, and then answers. It refuses more messages than `window`."""
    return json.dumps({"role": role, "turns": turns, "window": window, "as_json": as_json})
