"""The task handler. With no model set, it says how to set one without importing Strands."""

from sennit import Task


async def handle(task: Task) -> None:
    await task.load_model("deep_agent.job")
    from deep_agent.job import do_job

    await do_job(task)
