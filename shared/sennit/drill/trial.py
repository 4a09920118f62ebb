"""Runs the mesh under load, has the planned faults carried out, and gathers the evidence."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, nullcontext, suppress
from pathlib import Path

from sennit.drill import ledger
from sennit.drill.claims import ClaimLog
from sennit.drill.cluster import running_cluster
from sennit.drill.evidence import Evidence, Fault
from sennit.drill.faults import LABELS, SERVICES, PlannedFault
from sennit.drill.injector import Injector
from sennit.drill.load import LoadGenerator, Order
from sennit.drill.model import DrillModel
from sennit.drill.scenario import STEPS
from sennit.drill.server import ThrowawayServer
from sennit.drill.stores import StoreInspector
from sennit.launch.processes import START_TIMEOUT_S
from sennit.testing.mesh import Mesh
from sennit.testing.model_server import ModelServer
from sennit.values.errors import NotFoundError, SennitError
from sennit.values.results import Result
from sennit.values.settings import Settings

# With every service up, a task that takes longer than this is lost.
LOST_AFTER_S = 120
CHECK_EVERY_FAULTS = 10

Report = Callable[[str], None]


def run_trial(
    plan: Sequence[PlannedFault],
    folder: Path,
    report: Report,
    *,
    takeover_s: float,
    database_url: str | None,
    server: ThrowawayServer | None,
) -> Evidence:
    """Leaves the ledger and the services' logs in `folder`."""
    ledger_file = folder / "ledger.jsonl"
    ledger_file.touch()
    env = {
        "no_proxy": "127.0.0.1",
        ledger.LEDGER_VARIABLE: str(ledger_file),
        "SENNIT_DATABASE_URL": "",
        "SENNIT_TAKEOVER_S": str(takeover_s),
        # So that an upgrade leaves tasks unfinished.
        "SENNIT_DRAIN_S": "0",
        # The drill's faults must not count as a task's own, nor a slow restart as an outage.
        "SENNIT_MAX_ATTEMPTS": str(Settings.model_fields["max_attempts"].default + 2 * len(plan)),
        "SENNIT_PEER_WAIT_S": str(START_TIMEOUT_S),
    }
    with (
        ModelServer(model := DrillModel(ledger_file)) as model_server,
        # Of the providers' clients, this one starts soonest.
        running_cluster(model_server.env("ollama") | env, database_url, folder) as cluster,
        closing(ClaimLog(database_url, SERVICES)) if database_url else nullcontext() as claims,
    ):
        stores = {name: StoreInspector(name, cluster.mesh.home, database_url) for name in SERVICES}
        injector = Injector(cluster, stores, model, takeover_s, claims, server)
        with LoadGenerator(cluster.url) as load:
            faults = list(_strike_all(plan, injector, load, report))
        stored = dict(_results(cluster.mesh, load.orders))
        _check_steps_are_recognised(stores, stored)
        orders = {name: store.orders() for name, store in stores.items()}
        counts = {name: Counter(each.values()) for name, each in orders.items()}
        entries, claimed = ledger.read(ledger_file), claims.read(orders) if claims else []
        return Evidence(load.orders, entries, faults, stored, counts, claimed)


def _strike_all(
    plan: Sequence[PlannedFault], injector: Injector, load: LoadGenerator, report: Report
) -> Iterator[Fault]:
    planned_kinds, done = Counter(each.kind for each in plan), Counter[str]()
    served_at_check = 0
    for number, planned in enumerate(plan, start=1):
        yield (fault := injector.strike(planned))
        done[fault.kind] += 1
        report(
            f"{LABELS[fault.kind]} {done[fault.kind]} of {planned_kinds[fault.kind]}: "
            f"{fault.service or 'every service'}, working on {fault.working}; "
            f"{load.served} of {len(load.orders)} tasks have ended"
        )
        if number % CHECK_EVERY_FAULTS == 0:
            if not load.wait_for_more_than(served_at_check, LOST_AFTER_S):
                report("No task ends any more, so further faults would show nothing")
                injector.settle()
                return
            served_at_check = load.served
    report("Waiting for the last tasks")
    injector.settle()
    load.finish(LOST_AFTER_S)


def _results(mesh: Mesh, orders: Sequence[Order]) -> Iterator[tuple[str, Result]]:
    for order in orders:
        with suppress(NotFoundError):
            if order.task_id:
                yield order.name, mesh.get(order.task_id)


def _check_steps_are_recognised(
    stores: Mapping[str, StoreInspector], stored: Mapping[str, Result]
) -> None:
    """If the drill could not read finished steps from a store, it would pass wrongly."""
    if any(result.state == "completed" for result in stored.values()):
        for name, store in stores.items():
            seen = {step for _, step in store.finished_steps("completed")}
            if unseen := {s.name for s in STEPS.values() if s.service == name} - seen:
                raise SennitError(
                    f"The store of {name} holds no finished {min(unseen)} step, though tasks "
                    "completed. Sennit is at fault; please report it."
                )
