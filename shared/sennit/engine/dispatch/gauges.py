"""The queue's depth and age, by which a service can be scaled."""

from sennit.engine.periodic import repeat
from sennit.store.reader import TaskReader
from sennit.telemetry import metrics
from sennit.values import clock


async def measure_queue(reader: TaskReader) -> None:
    async def measure() -> None:
        depth, since = await reader.queue()
        metrics.queue_depth.set(depth)
        metrics.queue_age.set(max(clock.now() - since, 0) if since else 0)

    await repeat(measure, 1)
