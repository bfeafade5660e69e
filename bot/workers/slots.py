"""Limits on how many requests are under way, which one that is asleep on a rate limit must not use up."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

_SLOW = 2
"""Seconds."""


@asynccontextmanager
async def unless_slow(*limits: asyncio.Semaphore) -> AsyncIterator[None]:
    """Hold each of them, but for no longer than `_SLOW`."""
    with ExitStack() as held:
        for limit in limits:
            await limit.acquire()
            held.callback(limit.release)
        held.callback(asyncio.get_running_loop().call_later(_SLOW, held.close).cancel)
        yield
