"""Background work, one task for each key at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable
from typing import Generic, TypeVar

from bot.errors import Refusal

log = logging.getLogger(__name__)
Key = TypeVar("Key", bound=Hashable)


class KeyedTasks(Generic[Key]):
    """Repeats `step(key)` until it returns False. Whatever is dropped here, the next tick finds again."""

    def __init__(self, step: Callable[[Key], Awaitable[bool]]) -> None:
        self._step = step
        self._running: dict[Key, asyncio.Task[None]] = {}
        self._woken: set[Key] = set()
        self._stopped = False

    def wake(self, keys: Iterable[Key]) -> None:
        for key in () if self._stopped else keys:
            self._woken.add(key)
            if key not in self._running:
                self._running[key] = asyncio.create_task(self._run(key))

    @property
    def busy(self) -> int:
        return len(self._running)

    async def finished(self, key: Key) -> None:
        """Wait until nothing more can be done for the key just now."""
        if task := self._running.get(key):
            await asyncio.wait([task])

    async def drain(self) -> None:
        while self._running:
            await asyncio.wait(list(self._running.values()))

    async def drain_for(self, seconds: float) -> None:
        """Wait for the tasks under way, but no longer than this."""
        if self._running:
            await asyncio.wait(list(self._running.values()), timeout=seconds)

    async def stop(self, grace: float) -> None:
        """Let the steps under way finish for `grace` seconds, then cancel them."""
        self._stopped = True
        await self.drain_for(grace)
        for task in self._running.values():
            task.cancel()
        await self.drain()

    async def _run(self, key: Key) -> None:
        try:
            # A wake-up during the last step means that there may be work which that step did not see.
            while key in self._woken and not self._stopped:
                self._woken.discard(key)
                if await self._step(key):
                    self._woken.add(key)
        except Refusal as refusal:
            log.warning("Background work on %s must wait: %s", key, refusal)
        except Exception:
            log.exception("Background work on %s failed.", key)
        finally:
            del self._running[key]
