"""Another process, at low priority, for work that would hold the interpreter's lock for long."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from bot.workers.thread_pool import ThreadPool

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

WORKERS = max(1, min(4, (os.cpu_count() or 2) - 1))
TIME_LIMIT = 120.0
"""Seconds for one job. The slowest, animating a long match, takes a small part of it."""


class ProcessPool:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._starting = threading.Lock()
        # Threads wait on the processes, which lets SimCord see that the bot is still at work.
        self._waiters = ThreadPool(WORKERS, "process")

    async def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The job's result, or TimeoutError."""

        def attempt(pool: ProcessPoolExecutor) -> Result:
            try:
                return pool.submit(job, *args, **kwargs).result(TIME_LIMIT)
            except TimeoutError:
                # A job cannot be interrupted, so its worker goes. The others' jobs are then done again.
                for worker in list(pool._processes.values()):
                    worker.kill()
                self._running_pool(broken=pool)
                raise

        def wait() -> Result:
            pool = self._running_pool()
            try:
                return attempt(pool)
            except BrokenProcessPool:
                # A worker was killed, perhaps for memory. The jobs are pure, so they can be done again.
                return attempt(self._running_pool(broken=pool))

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
