"""Runs the mesh, kills its services, and gathers the evidence."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sennit.drill import ledger
from sennit.drill.ledger import model_reply
from sennit.drill.load import LoadGenerator, Order
from sennit.drill.scenario import BILLING, DESK, PACKING, STEPS, WAREHOUSE
from sennit.drill.stores import StoreInspector
from sennit.drill.verdict import Evidence, Kill
from sennit.launch.processes import START_TIMEOUT_S, trouble_of
from sennit.registry import front_door
from sennit.testing.mesh import Mesh
from sennit.testing.model_server import ModelServer
from sennit.values.errors import NotFoundError, SennitError
from sennit.values.results import Result
from sennit.values.settings import Settings

SERVICES = (front_door(), DESK, WAREHOUSE, PACKING, BILLING)
FILES = ("order_desk.py", "warehouse.py", "packing.py", "billing.py")
# Longer than one task, so that a kill can fall on any step.
LONGEST_PAUSE_S = 4.5
OVERLAP_SHARE = 0.2
# How long a kill waits for an idle victim to get work, and about how long that work lasts.
IDLE_WAIT_S = 5
PEER_TASK_S = 1.2
# With every service up, a task that takes longer than this is lost.
LOST_AFTER_S = 120
CHECK_EVERY_KILLS = 10


@dataclass(frozen=True)
class PlannedKill:
    """Which service to kill next, and after what pause."""

    service: str
    pause_s: float
    # Whether to kill without waiting for the previous victim to restart.
    overlaps: bool


def schedule(kills: int, seed: int) -> Iterator[PlannedKill]:
    """The seed fixes each victim and the pause before it, but not which step the kill hits."""
    rng = random.Random(seed)
    victims: list[str] = []
    for _ in range(kills):
        # In shuffled rounds, so that even a short drill spares no service.
        victims = victims or rng.sample(SERVICES, len(SERVICES))
        pause_s = rng.uniform(0, LONGEST_PAUSE_S)
        yield PlannedKill(victims.pop(), pause_s, rng.random() < OVERLAP_SHARE)


def run_trial(
    plan: Sequence[PlannedKill],
    folder: Path,
    database_url: str | None,
    report: Callable[[str], None],
) -> Evidence:
    """Leaves the ledger and the services' logs in `folder`."""
    ledger_file = folder / "ledger.jsonl"
    ledger_file.touch()
    files = [Path(__file__).with_name(name) for name in FILES]
    with ModelServer(partial(model_reply, ledger_file)) as model:
        env = {
            # Of the providers' clients, this one starts soonest.
            **model.env("ollama"),
            "no_proxy": "127.0.0.1",
            ledger.LEDGER_VARIABLE: str(ledger_file),
            ledger.GENERATION_VARIABLE: "1",
            "SENNIT_DATABASE_URL": database_url or "",
            # The drill's kills must not count as a task's own, nor a slow restart as an outage.
            "SENNIT_MAX_ATTEMPTS": str(Settings.model_fields["max_attempts"].default + len(plan)),
            "SENNIT_PEER_WAIT_S": str(START_TIMEOUT_S),
        }
        with closing(Mesh(front_door(), *files, env=env)) as mesh:
            try:
                mesh.start()
                return _Trial(mesh, database_url).run(plan, ledger_file, report)
            finally:
                for name in mesh.processes:
                    (folder / f"{name}.log").write_text(mesh.log(name))


def _wait_for_work(store: StoreInspector) -> None:
    """After a restart the orders move in a bunch, so a peer may have none of them."""
    until = time.monotonic() + IDLE_WAIT_S
    while not store.working() and time.monotonic() < until:
        time.sleep(0.1)


class _Trial:
    """Carries out the planned kills on a running mesh, under load."""

    def __init__(self, mesh: Mesh, database_url: str | None) -> None:
        self._mesh = mesh
        self._stores = {name: StoreInspector(name, mesh.home, database_url) for name in SERVICES}
        self._started_at = dict.fromkeys(SERVICES, 0.0)

    def run(
        self, plan: Sequence[PlannedKill], ledger_file: Path, report: Callable[[str], None]
    ) -> Evidence:
        kills, served_at_check = [], 0
        with LoadGenerator(self._mesh.url()) as load:
            for number, planned in enumerate(plan, start=1):
                kills.append(kill := self._kill(planned))
                report(
                    f"Kill {number} of {len(plan)}: {kill.service}, working on {kill.working}; "
                    f"{load.served} of {len(load.orders)} tasks have ended"
                )
                if number % CHECK_EVERY_KILLS == 0:
                    if not load.wait_for_more_than(served_at_check, LOST_AFTER_S):
                        report("No task ends any more, so further kills would show nothing")
                        break
                    served_at_check = load.served
            else:
                report("Waiting for the last tasks")
                self._mesh.wait_until_ready()
                load.finish(LOST_AFTER_S)
        stored = dict(self._results(load.orders))
        self._check_steps_are_recognised(stored)
        counts = {name: store.tasks_per_order() for name, store in self._stores.items()}
        return Evidence(load.orders, ledger.read(ledger_file), kills, stored, counts)

    def _kill(self, planned: PlannedKill) -> Kill:
        mesh, name = self._mesh, planned.service
        if not planned.overlaps:
            mesh.wait_until_ready()
        # Checked before the pause, as a kill right after a health check rarely hits a write.
        was_up = not trouble_of(mesh.http, mesh.members[name])
        time.sleep(planned.pause_s)
        env, store = mesh.members[name].env, self._stores[name]
        if was_up and not planned.overlaps and not store.working():
            _wait_for_work(store)
            time.sleep(PEER_TASK_S * planned.pause_s / LONGEST_PAUSE_S)
        if mesh.processes[name].poll() is not None:
            raise SennitError(f"{name} stopped by itself:\n{mesh.log(name)[-2000:].strip()}")
        mesh.kill(name)
        kill = Kill(
            name,
            generation=int(env[ledger.GENERATION_VARIABLE]),
            working=store.working() if was_up else 0,
            finished=store.finished_steps(changed_since=self._started_at[name]),
        )
        env[ledger.GENERATION_VARIABLE] = str(kill.generation + 1)
        self._started_at[name] = time.time()
        mesh.start(name, wait=False)
        return kill

    def _results(self, orders: Sequence[Order]) -> Iterator[tuple[str, Result]]:
        for order in orders:
            with suppress(NotFoundError):
                if order.task_id:
                    yield order.name, self._mesh.get(order.task_id)

    def _check_steps_are_recognised(self, stored: dict[str, Result]) -> None:
        """If the drill could not read finished steps from a store, it would pass wrongly."""
        if any(result.state == "completed" for result in stored.values()):
            for name, store in self._stores.items():
                seen = {step for _, step in store.finished_steps()}
                if unseen := {s.name for s in STEPS.values() if s.service == name} - seen:
                    raise SennitError(
                        f"The store of {name} holds no finished {min(unseen)} step, though tasks "
                        "completed. Sennit is at fault; please report it."
                    )
