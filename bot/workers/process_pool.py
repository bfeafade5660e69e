"""Another process, at low priority, for work that would hold the interpreter's lock for long."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from typing import Any, ParamSpec, TypeVar

import pebble

from bot.workers.thread_pool import ThreadPool

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

WORKERS = max(1, min(4, (os.cpu_count() or 2) - 1))
TIME_LIMIT = 120.0
"""Seconds for one job. The slowest, animating a long match, takes a small part of it."""


class ProcessPool:
    def __init__(self, workers: int | None = None, niceness: int = 10) -> None:
        self._workers, self._niceness = workers or WORKERS, niceness
        self._pool: pebble.ProcessPool | None = None
        self._starting = threading.Lock()
        self._jobs: set[Future[Any]] = set()
        # Threads wait on the processes, which lets SimCord see that the bot is still at work.
        self._waiters = ThreadPool(self._workers, "process")

    async def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The job's result, or TimeoutError."""
        return await self.run_within(TIME_LIMIT, job, *args, **kwargs)

    async def run_within(
        self,
        seconds: float,
        job: Callable[Arguments, Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """As `run`, with a time limit of its own."""

        def attempt() -> Result:
            future = self._running_pool().schedule(job, args, kwargs)
            self._jobs.add(future)
            try:
                return future.result(seconds)
            finally:
                # Pebble replaces the worker of a job that is cancelled unfinished.
                future.cancel()
                self._jobs.discard(future)

        try:
            return await self._waiters(attempt)
        except (pebble.ProcessExpired, BrokenProcessPool):
            # A worker was killed, perhaps for memory. The jobs are pure, so they can be done again.
            return await self._waiters(attempt)

    def close(self) -> None:
        self._waiters.close()
        for future in list(self._jobs):
            future.cancel()
        self._stop_pool()

    def _running_pool(self) -> pebble.ProcessPool:
        with self._starting:
            # A pool is lost with any worker that is killed while it has no job.
            if self._pool is None or not self._pool.active:
                self._stop_pool()
                spawning = multiprocessing.get_context("spawn")
                self._pool = pebble.ProcessPool(
                    self._workers, initializer=_lower_priority, initargs=[self._niceness], context=spawning
                )
            return self._pool

    def _stop_pool(self) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()


def _lower_priority(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
