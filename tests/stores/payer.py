"""The service whose decisions are kept in `decided/`, as format 0001 stored them."""

import os

from sennit import Service


async def handle(task):
    order = await task.ask("Which order?")
    if "PAYER_ASKS_NO_MORE" not in os.environ:
        decision = await task.approval("Pay?", tool="pay", arguments={"order": order})
        if decision.text != "approve":
            return "Not paid."
    return await task.step("transfer", lambda: "Paid.")


service = Service("payer", description="Pays orders", handler=handle)
