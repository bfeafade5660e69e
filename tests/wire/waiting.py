"""Waiting for another process. Tests wait for things to happen, and never for a time to pass."""

import asyncio

PATIENCE = 90
"""Seconds. Only a failing test waits this long, so it can allow for a very busy machine."""


async def until(check, what):
    """The first true value that `check()` gives."""
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while not (found := check()):
        assert asyncio.get_running_loop().time() < deadline, f"Gave up waiting for {what}."
        await asyncio.sleep(0.02)
    return found
