"""Runs leagues: pairs each round, starts its matches and keeps its deadline."""

from bot.service.leagues import rounds
from bot.service.posts import sending
from bot.service.transaction import Store
from bot.workers.keyed_tasks import KeyedTasks
from bot.workers.outbox import Outbox
from bot.workers.process_pool import ProcessPool
from bot.workers.thread_pool import ThreadPool

_FEW = 32
"""So few entrants are paired in less time than it takes to start another process."""


class Seasons(KeyedTasks[int]):
    def __init__(self, store: Store, outbox: Outbox, threads: ThreadPool, processes: ProcessPool) -> None:
        super().__init__(self._move_on)
        self._store, self._outbox, self._threads, self._processes = store, outbox, threads, processes

    async def _move_on(self, league_id: int) -> bool:
        step = await self._store.write(rounds.step, league_id)
        if step and step.needs_pairing:
            draw = await self._store.read(rounds.draw_for, league_id)
            pool = self._threads if len(draw.entrants) <= _FEW else self._processes.run
            pairings = await pool(rounds.pair, draw)
            await self._store.write(rounds.keep_pairings, league_id, draw.version, pairings)
        elif step and step.match_id:
            # One table's post at a time, so that no other match's queues behind a whole round of them.
            await self._outbox.finished(sending.table_lane(step.match_id))
        return step is not None
