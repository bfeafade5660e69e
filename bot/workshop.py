"""Another process, at low priority, for work that would hold the interpreter's lock for long."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from bot.threads import Threads

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

WORKERS = max(1, min(4, (os.cpu_count() or 2) - 1))


class Workshop:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()
        # Threads wait on the processes, which lets SimCord see that the bot is still at work.
        self._waiters = Threads(WORKERS, "workshop")

    async def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        def wait() -> Result:
            pool = self._running_pool()
            try:
                return pool.submit(job, *args, **kwargs).result()
            except BrokenProcessPool:
                # A worker was killed, perhaps for memory. The jobs are pure, so they can be done again.
                return self._running_pool(broken=pool).submit(job, *args, **kwargs).result()

        return await self._waiters(wait)

    def close(self) -> None:
        self._waiters.close()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)

    def _running_pool(self, broken: ProcessPoolExecutor | None = None) -> ProcessPoolExecutor:
        with self._starting:
            if self._pool is None or self._pool is broken:
                self._pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _settle_in)
            return self._pool


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A worker would outlive a parent that is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
