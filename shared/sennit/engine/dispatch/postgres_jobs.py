"""Our jobs as procrastinate stores them, and what is done to one within a task's transaction."""

from datetime import UTC, datetime

import sqlalchemy as sa
from procrastinate import jobs, sql
from procrastinate.manager import JobManager

from sennit.store.jobs import Job

TASK = "job"
# A queue that is always empty: its jobs are fetched in the transaction that defers them.
_TAKEN = "taken"
_RUNNER = "job-"

_WORKER = sa.text(
    "SELECT coalesce(worker_id, 0) FROM procrastinate_jobs WHERE id = :job AND status = 'doing'"
)
# The heartbeat is read again here, under the task's lock. A replica that is back checks its tasks
# under that lock too, so either it finds the task gone or we find it alive.
_RECLAIM = sa.text(
    "DELETE FROM procrastinate_jobs WHERE id = :job AND (worker_id = :mine OR NOT EXISTS ("
    "SELECT FROM procrastinate_workers w WHERE w.id = worker_id "
    "AND last_heartbeat >= clock_timestamp() - :stalled_s * interval '1 second'))"
)


def priority_at(at: float) -> int:
    """Procrastinate fetches by priority. This keeps it from reading past the jobs that can wait."""
    return max(-int(at / 10), -(2**31) + 1)


def stored(job: Job) -> jobs.Job:
    return jobs.Job(
        task_name=TASK,
        queue=job.queue,
        priority=1 if job.queue == _TAKEN else priority_at(job.at or 0),
        lock=None,
        queueing_lock=None,
        task_kwargs={"kind": job.kind, "key": job.key},
        scheduled_at=datetime.fromtimestamp(job.at, UTC) if job.at else None,
    )


def ours(job: jobs.Job) -> Job:
    return Job(str(job.task_kwargs["kind"]), str(job.task_kwargs["key"]), job.queue)


def runner_of(job_id: int | None) -> str:
    return f"{_RUNNER}{job_id}"


def job_id_of(runner: str) -> int:
    """Zero, which no job has, for a runner from before there was a queue."""
    return int(runner.removeprefix(_RUNNER)) if runner.startswith(_RUNNER) else 0


def take(manager: JobManager, connection: sa.Connection, job: Job, worker_id: int | None) -> str:
    manager.defer_job(stored(job._replace(queue=_TAKEN)), connection)
    fetched = manager.connector.execute_query_one_with_connection(
        connection, sql.queries["fetch_job"], queues=[_TAKEN], worker_id=worker_id
    )
    return runner_of(fetched["id"])


def worker_of(connection: sa.Connection, runner: str) -> int | None:
    """None unless the job is under way. Zero if its worker has signed off."""
    return connection.execute(_WORKER, {"job": job_id_of(runner)}).scalar()


def reclaim(connection: sa.Connection, runner: str, mine: int | None, stalled_s: float) -> bool:
    """Deleted and not retried: procrastinate would let the old run finish the new one's job."""
    values = {"job": job_id_of(runner), "mine": mine, "stalled_s": stalled_s}
    return connection.execute(_RECLAIM, values).rowcount > 0
