"""Runs the mesh, kills its services, and gathers the evidence."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sennit.drill import ledger
from sennit.drill.customers import Customers, Order
from sennit.drill.instruments import model_reply
from sennit.drill.plot import DESK, STEPS, WAREHOUSE
from sennit.drill.stores import Store
from sennit.drill.verdict import Evidence, Kill
from sennit.launch.processes import START_TIMEOUT_S, trouble_of
from sennit.registry import front_door
from sennit.testing.mesh import Mesh
from sennit.testing.model_server import ModelServer
from sennit.values.errors import NotFoundError, SennitError
from sennit.values.results import Result
from sennit.values.settings import Settings

SERVICES = (front_door(), DESK, WAREHOUSE)
# Longer than one task, so that a kill can fall on any step.
LONGEST_PAUSE_S = 4.5
HASTY_SHARE = 0.2
# With every service up, a task that takes longer than this is lost.
PATIENCE_S = 120
CHECK_EVERY_KILLS = 10


@dataclass(frozen=True)
class Blow:
    service: str
    pause_s: float
    # Does not wait for the last victim to be back.
    hasty: bool


def schedule(kills: int, seed: int) -> Iterator[Blow]:
    """The seed fixes whom to kill and after what pause; the machine decides what is under way."""
    chance = random.Random(seed)
    victims: list[str] = []
    for _ in range(kills):
        # In shuffled rounds, so that even a short drill spares no service.
        victims = victims or chance.sample(SERVICES, len(SERVICES))
        pause_s = chance.uniform(0, LONGEST_PAUSE_S)
        yield Blow(victims.pop(), pause_s, chance.random() < HASTY_SHARE)


def run_trial(
    blows: Sequence[Blow], folder: Path, database_url: str | None, tell: Callable[[str], None]
) -> Evidence:
    """Leaves the ledger and the services' logs in `folder`."""
    book = folder / "ledger.jsonl"
    book.touch()
    files = [Path(__file__).with_name(name) for name in ("order_desk.py", "warehouse.py")]
    with ModelServer(partial(model_reply, book)) as model:
        env = {
            # Of the providers' clients, this one starts soonest.
            **model.env("ollama"),
            "no_proxy": "127.0.0.1",
            ledger.LEDGER_VARIABLE: str(book),
            ledger.LIFE_VARIABLE: "1",
            "SENNIT_DATABASE_URL": database_url or "",
            # The drill's kills must not count as a task's own, nor a slow restart as an outage.
            "SENNIT_MAX_ATTEMPTS": str(Settings.model_fields["max_attempts"].default + len(blows)),
            "SENNIT_PEER_WAIT_S": str(START_TIMEOUT_S),
        }
        with closing(Mesh(front_door(), *files, env=env)) as mesh:
            try:
                mesh.start()
                return _Trial(mesh, database_url).run(blows, book, tell)
            finally:
                for name in mesh.processes:
                    (folder / f"{name}.log").write_text(mesh.log(name))


class _Trial:
    def __init__(self, mesh: Mesh, database_url: str | None) -> None:
        self._mesh = mesh
        self._stores = {name: Store(name, mesh.home, database_url) for name in SERVICES}
        self._born_at = dict.fromkeys(SERVICES, 0.0)

    def run(self, blows: Sequence[Blow], book: Path, tell: Callable[[str], None]) -> Evidence:
        kills, served_at_check = [], 0
        with Customers(self._mesh.url()) as customers:
            for number, blow in enumerate(blows, start=1):
                kills.append(kill := self._strike(blow))
                tell(
                    f"Kill {number} of {len(blows)}: {kill.service}, working on {kill.working}; "
                    f"{customers.served} of {len(customers.orders)} tasks have ended"
                )
                if number % CHECK_EVERY_KILLS == 0:
                    if not customers.wait_for_more_than(served_at_check, PATIENCE_S):
                        tell("No task ends any more, so further kills would show nothing")
                        break
                    served_at_check = customers.served
            else:
                tell("Waiting for the last tasks")
                self._mesh.wait_until_ready()
                customers.finish(PATIENCE_S)
        stored = dict(self._results(customers.orders))
        self._check_stores_are_legible(stored)
        counts = {name: store.tasks_per_order() for name, store in self._stores.items()}
        return Evidence(customers.orders, ledger.read(book), kills, stored, counts)

    def _strike(self, blow: Blow) -> Kill:
        mesh, name = self._mesh, blow.service
        if not blow.hasty:
            mesh.wait_until_ready()
        # Asked before the pause: just after it answers, a service is rarely in mid-write.
        was_up = not trouble_of(mesh.http, mesh.members[name])
        time.sleep(blow.pause_s)
        if mesh.processes[name].poll() is not None:
            raise SennitError(f"{name} stopped by itself:\n{mesh.log(name)[-2000:].strip()}")
        mesh.kill(name)
        env, store = mesh.members[name].env, self._stores[name]
        kill = Kill(
            name,
            life=int(env[ledger.LIFE_VARIABLE]),
            working=store.working() if was_up else 0,
            finished=store.finished_steps(changed_since=self._born_at[name]),
        )
        env[ledger.LIFE_VARIABLE], self._born_at[name] = str(kill.life + 1), time.time()
        mesh.start(name, wait=False)
        return kill

    def _results(self, orders: Sequence[Order]) -> Iterator[tuple[str, Result]]:
        for order in orders:
            with suppress(NotFoundError):
                if order.task_id:
                    yield order.name, self._mesh.get(order.task_id)

    def _check_stores_are_legible(self, stored: dict[str, Result]) -> None:
        """A drill that recognised no finished step would find none repeated, whatever happened."""
        if any(result.state == "completed" for result in stored.values()):
            for name, store in self._stores.items():
                seen = {step for _, step in store.finished_steps()}
                if unseen := {s.name for s in STEPS.values() if s.service == name} - seen:
                    raise SennitError(
                        f"The store of {name} holds no finished {min(unseen)} step, though tasks "
                        "completed. Sennit is at fault; please report it."
                    )
