"""For an async test of code that runs outside a harness."""

import asyncio


def advance_loop(seconds):
    """Move the running loop's timers ahead. Each test has a loop of its own."""
    loop = asyncio.get_running_loop()
    before = loop.time
    loop.time = lambda: before() + seconds
