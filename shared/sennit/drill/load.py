"""Clients that keep placing orders, and reconnect as any client of the gateway should."""

import itertools
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

import httpx2

from sennit.values.problems import error_in
from sennit.values.results import Event

CLIENTS = 6
RETRY_S = 0.2


@dataclass
class Order:
    """One task, as its client saw it."""

    name: str
    task_id: str | None = None
    events: list[Event] = field(default_factory=list)
    # The gateway's last error, while no stream has opened since.
    refusal: str = ""

    @property
    def ended(self) -> bool:
        return bool(self.events) and self.events[-1].type == "result"


class LoadGenerator:
    """Threads that each place one order after another, inside `with`."""

    def __init__(self, gateway: str) -> None:
        self.orders: list[Order] = []
        self._gateway = gateway
        self._numbers = itertools.count(1)
        self._finishing = threading.Event()
        self._closed = threading.Event()
        self._threads = [
            threading.Thread(target=self._run_client, daemon=True) for _ in range(CLIENTS)
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._finishing.set()
        self._closed.set()

    @property
    def served(self) -> int:
        return sum(order.ended for order in self.orders)

    def wait_for_more_than(self, served: int, timeout_s: float) -> bool:
        until = time.monotonic() + timeout_s
        while self.served <= served and time.monotonic() < until:
            time.sleep(RETRY_S)
        return self.served > served

    def finish(self, timeout_s: float) -> None:
        """Place no more orders, and wait for those under way."""
        self._finishing.set()
        until = time.monotonic() + timeout_s
        for thread in self._threads:
            thread.join(max(0, until - time.monotonic()))

    def _run_client(self) -> None:
        with httpx2.Client(base_url=self._gateway, timeout=60, trust_env=False) as http:
            while True:
                order = Order(f"order-{next(self._numbers)}")
                self.orders.append(order)
                while not order.ended and not self._closed.is_set():
                    with suppress(httpx2.TransportError):
                        _follow(http, order)
                    self._closed.wait(RETRY_S)
                if self._finishing.is_set():
                    return


def _follow(http: httpx2.Client, order: Order) -> None:
    """Ask, with the same key each time. Once the task is accepted, only follow it."""
    if order.task_id is None:
        headers = {"Accept": "text/event-stream", "Idempotency-Key": order.name}
        stream = http.stream("POST", "/inquire", json={"question": order.name}, headers=headers)
    else:
        headers = {"Last-Event-ID": str(order.events[-1].id if order.events else 0)}
        stream = http.stream("GET", f"/tasks/{order.task_id}/events", headers=headers)
    with stream as response:
        if response.is_error:
            response.read()
            order.refusal = str(error_in(response))
            return
        order.task_id, order.refusal = response.headers["X-Task-Id"], ""
        for sent in httpx2.EventSource(response):
            if sent.data:
                order.events.append(Event.model_validate_json(sent.data))
