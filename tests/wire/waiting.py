"""Waiting for another process. Tests wait for things to happen, and never for a time to pass."""

import asyncio
import time
from contextlib import suppress

import psutil

IDLE_SECONDS = 45
"""In all, with the bot using no CPU. A busy machine makes it slow, not idle. This is three ticks."""
CPU_SECONDS = 120
"""A bot that works this long for one thing is going round in circles."""


def _cpu_used():
    """By the processes that the tests have started."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


class Patience:
    """It lasts for as long as the bot is getting somewhere."""

    def __init__(self, what):
        self._what = what
        self._idle = self._worked = 0
        self._looked, self._cpu = time.monotonic(), None

    def check(self):
        if time.monotonic() < self._looked + 1:
            return
        # Each look counts as one second, however long this process was itself kept waiting.
        self._looked, before, self._cpu = time.monotonic(), self._cpu, _cpu_used()
        work = 0 if before is None else max(self._cpu - before, 0)
        self._worked += work
        self._idle += work < 0.015
        assert self._idle < IDLE_SECONDS, f"Gave up waiting for {self._what}: the bot is idle."
        assert self._worked < CPU_SECONDS, f"Gave up waiting for {self._what}: the bot never rests."


async def until(check, what):
    """The first true value that `check()` gives."""
    patience = Patience(what)
    while not (found := check()):
        patience.check()
        await asyncio.sleep(0.02)
    return found
