"""Makes reviews in another process, since each takes seconds."""

import asyncio
from functools import partial

from bot.errors import Refusal
from bot.service.past import reviews
from bot.service.transaction import Store
from bot.workers.process_pool import ProcessPool
from engine.play.review import judging
from engine.play.review.report import Review

_PACK_TIME_LIMIT = 45.0
"""Seconds. Computer players wait behind a review, and a pack can make one as slow as it likes."""


class Reviewer:
    def __init__(self, store: Store, processes: ProcessPool) -> None:
        self._store, self._processes = store, processes
        # One at a time, so that the computer's moves never queue behind several, and none is made twice.
        self._busy = asyncio.Lock()

    async def review(self, match_id: int) -> Review:
        async with self._busy:
            if kept := await self._store.read(reviews.kept, match_id):
                return kept
            given = await self._store.read(reviews.material, match_id)
            pool, job = self._processes, partial(judging.review, given.edition, given.seed, given.log)
            try:
                made = await (pool.run_within(_PACK_TIME_LIMIT, job) if given.edition.pack else pool.run(job))
            except TimeoutError:
                raise Refusal(
                    "The review took too long to make. Try again later; the replay still works."
                ) from None
            await self._store.write(reviews.keep, match_id, made)
            return made
