"""Moves a harness's clock past the runtime's own waits: its retries, polls and grace periods."""

from concurrent.futures import ThreadPoolExecutor

from ...waiting import until


def advance_until(mesh, condition, by=1):
    """The first true value of `condition()`, while the clock moves on `by` seconds at a time."""
    return until(lambda: condition() or mesh.advance(by), every=0)


def advance_to_end(mesh, task_id, by=1):
    """The result, once the task ends or waits."""
    return advance_until(mesh, lambda: (now := mesh.get(task_id)).state != "working" and now, by)


def advance_during(mesh, call, by=0.25):
    """What `call()` gives, for a request that is not answered until some time has passed."""
    with ThreadPoolExecutor(1) as pool:
        calling = pool.submit(call)
        advance_until(mesh, calling.done, by)
        return calling.result()
