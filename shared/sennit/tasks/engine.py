"""Each turn is a DBOS workflow: DBOS starts it, and starts it again when its process died."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable, Sequence

import sqlalchemy as sa
from dbos import DBOS, DBOSPortableJSONSerializer, SetWorkflowID, WorkflowSerializationFormat

from sennit.store.database import OUTAGES, Database

log = logging.getLogger(__name__)

# DBOS recovers only its own version's work, which by default is a hash of the code.
APPLICATION_VERSION = "1"
_LIVE = ["PENDING", "ENQUEUED"]
_OVER = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_HOLD = sa.text("SELECT pg_try_advisory_lock(hashtextextended(:executor, 0))")
_PROBE = sa.text("SELECT pg_try_advisory_xact_lock(hashtextextended(:executor, 0))")


class Engine:
    def __init__(
        self, database: Database, service: str, run: Callable[[str, str], Awaitable[None]]
    ) -> None:
        self._database = database
        self._executor = uuid.uuid4().hex if database.shared else "local"
        self._sign_of_life: sa.Connection | None = None
        DBOS(
            config={
                "name": f"sennit-{service}"[:30],
                "system_database_url": database.turns_engine.url.render_as_string(),
                "system_database_engine": database.turns_engine,
                "dbos_system_schema": f"{database.schema}_turns",
                "application_version": APPLICATION_VERSION,
                "executor_id": self._executor,
                "serializer": DBOSPortableJSONSerializer(),
                "use_listen_notify": False,
                "log_level": "WARNING",
            }
        )

        @DBOS.workflow(name="turn", serialization_type=WorkflowSerializationFormat.PORTABLE)
        async def turn(task_id: str, workflow: str) -> None:
            await run(task_id, workflow)

        self._turn = turn

    def launch(self) -> None:
        """Call on the event loop: recovered turns run on the loop that launched DBOS."""
        if self._database.shared:
            self._show_life()
        DBOS.launch()

    async def start(self, task_id: str, workflow: str) -> None:
        with SetWorkflowID(workflow):
            await DBOS.start_workflow_async(self._turn, task_id, workflow)

    async def live(self, workflows: Sequence[str]) -> set[str]:
        """Which of these run, here or at a replica, or are about to be recovered."""
        found = await DBOS.list_workflows_async(
            workflow_ids=list(workflows), status=_LIVE, load_input=False, load_output=False
        )
        return {each.workflow_id for each in found}

    async def take_over(self) -> None:
        """Recover the turns of replicas that no longer hold their lock."""
        await asyncio.to_thread(self._show_life)
        pending = await DBOS.list_workflows_async(
            status="PENDING", load_input=False, load_output=False
        )
        for executor in {each.executor_id for each in pending} - {self._executor}:
            if executor and await self._is_dead(executor):
                log.info("Taking over the tasks of a replica that has stopped")
                await DBOS.recover_workflows_async([executor])

    async def forget_finished(self, most: int) -> int:
        """A finished workflow holds nothing that the task tables lack."""
        over = await DBOS.list_workflows_async(
            status=_OVER, limit=most, load_input=False, load_output=False
        )
        if over:
            await DBOS.delete_workflows_async([each.workflow_id for each in over])
        return len(over)

    async def _is_dead(self, executor: str) -> bool:
        return bool(await self._database.run(lambda db: db.scalar(_PROBE, {"executor": executor})))

    def _show_life(self) -> None:
        """Hold a lock that PostgreSQL frees when this process dies; retake it after an outage."""
        try:
            if self._sign_of_life is None:
                connection = self._database.engine.connect()
                self._sign_of_life = connection.execution_options(isolation_level="AUTOCOMMIT")
            self._sign_of_life.execute(_HOLD, {"executor": self._executor})
        except OUTAGES:
            if self._sign_of_life is not None:
                self._sign_of_life.invalidate()
                self._sign_of_life.close()
            self._sign_of_life = None
