"""How far each schedule has got."""

from collections.abc import Collection

import sqlalchemy as sa

from sennit.store.database import Database
from sennit.store.tables import schedules
from sennit.values import clock


async def done_until(database: Database, schedule_id: str) -> float:
    """For a new schedule that is now, so that it makes up no tick from before it existed."""
    first = database.insert(schedules).values(id=schedule_id, done_until=clock.now())

    def work(connection: sa.Connection) -> float:
        connection.execute(first.on_conflict_do_nothing())
        stored = sa.select(schedules.c.done_until).where(schedules.c.id == schedule_id)
        return float(connection.execute(stored).scalar_one())

    return await database.write(work)


async def mark_done(database: Database, schedule_id: str, tick: float) -> None:
    behind = (schedules.c.id == schedule_id, schedules.c.done_until < tick)
    update = schedules.update().where(*behind).values(done_until=tick)
    await database.write(lambda connection: connection.execute(update))


async def forget_others(database: Database, declared: Collection[str]) -> None:
    """One that comes back, as after a rollback, must not make up the time that it was away."""
    others = sa.select(schedules.c.id).where(schedules.c.id.not_in(declared))
    if await database.read(lambda connection: connection.execute(others).first()):
        await database.delete(schedules, others)
