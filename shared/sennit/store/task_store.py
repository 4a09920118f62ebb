"""One service's task tables, ready for use."""

from sennit.store.database import Database
from sennit.store.feed import EventFeed
from sennit.store.jobs import Jobs
from sennit.store.reader import TaskReader
from sennit.store.writer import TaskWriter


class TaskStore:
    """Opens the tables, and holds their three sides: queries, writes and the feed of events."""

    def __init__(self, database: Database, feed: EventFeed, jobs: Jobs) -> None:
        database.migrate()
        self.database = database
        self.reader = TaskReader(database)
        self.feed = feed
        self.jobs = jobs
        self.writer = TaskWriter(database, feed, jobs)
