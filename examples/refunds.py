"""An agent whose refunds wait for a person. docs/approvals.md walks through it.

sennit up hr-gateway examples/support.py examples/refunds.py
"""

import json
import logging
import os
import threading
from decimal import Decimal
from pathlib import Path

from strands import Agent, tool

from sennit import InputError, Service, current_caller, current_task

log = logging.getLogger("refunds")

ORDERS = {"A-1001": Decimal("49.90"), "A-1002": Decimal("1250.00")}
# Stands in for a payment provider: one JSON line for each refund.
LEDGER = Path(os.environ.get("REFUNDS_LEDGER", "refunds.jsonl"))
_writing = threading.Lock()


@tool
def find_order(order_id: str) -> str:
    """Look up how much of an order can still be refunded."""
    return f"Up to {_refundable(order_id)} of order {order_id} can be refunded."


@tool
def issue_refund(order_id: str, amount: Decimal) -> str:
    """Pay back an amount of an order."""
    key, asker = current_task().key, current_caller().subject
    log.info("Refunding %s of %s for %s", amount, order_id, asker)
    with _writing:
        # A crash just after the write runs this tool again, with the same key.
        if not any(refund["key"] == key for refund in _refunds()):
            if not 0 < amount <= (left := _refundable(order_id)):
                raise InputError(f"The amount must be above 0 and at most {left}.")
            refund = {"key": key, "order_id": order_id, "amount": str(amount), "for": asker}
            with LEDGER.open("a") as ledger:
                ledger.write(json.dumps(refund) + "\n")
    return f"Refunded {amount} of order {order_id}."


def _refunds() -> list[dict[str, str]]:
    return [json.loads(line) for line in LEDGER.read_text().splitlines()] if LEDGER.exists() else []


def _refundable(order_id: str) -> Decimal:
    if order_id not in ORDERS:
        raise InputError(f"There is no order {order_id}.")
    paid_back = (Decimal(each["amount"]) for each in _refunds() if each["order_id"] == order_id)
    return ORDERS[order_id] - sum(paid_back)


service = Service.from_agent(
    lambda model: Agent(model=model, tools=[find_order, issue_refund]),
    name="refunds",
    description="Finds orders and refunds them",
    approve=["issue_refund"],  # waits for a person, across restarts
)
