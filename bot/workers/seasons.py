"""Runs leagues: pairs each round, starts its matches and names the champion."""

from collections.abc import Collection

from bot.service.leagues import draws, fixtures, rounds
from bot.service.posts import sending
from bot.service.transaction import Store
from bot.service.turns.sight import CannotTell
from bot.workers.keyed_tasks import KeyedTasks
from bot.workers.outbox import Outbox
from bot.workers.process_pool import ProcessPool
from bot.workers.sight import Lookout
from bot.workers.thread_pool import ThreadPool

_FEW = 32
"""So few entrants are paired in less time than it takes to start another process."""


class Seasons(KeyedTasks[int]):
    def __init__(
        self, store: Store, outbox: Outbox, lookout: Lookout, threads: ThreadPool, processes: ProcessPool
    ) -> None:
        super().__init__(self._move_on)
        self._store, self._outbox, self._lookout = store, outbox, lookout
        self._threads, self._processes = threads, processes

    async def _move_on(self, league_id: int) -> bool:
        try:
            match await self._store.write(rounds.step, league_id):
                case rounds.Begun(int(match_id)):
                    # One table's post at a time, so that no other match's queues behind a round of them.
                    await self._outbox.finished(sending.table_lane(match_id))
                case rounds.NeedsDraw():
                    await self._draw(league_id)
                case rounds.Resting(shut_out):
                    await self._call_roll(league_id, shut_out)
                    return False
        except CannotTell:
            await self._store.write(rounds.put_off, league_id)
            return False
        return True

    async def _draw(self, league_id: int) -> None:
        draw = await self._store.read(draws.prepare, league_id)
        pool = self._threads if len(draw.entrants) <= _FEW else self._processes.run
        drawn = await pool(draws.work_out, draw)
        # Anyone who is found to have left changes the league, and so it is drawn again without them.
        await self._call_roll(league_id, {number for each in drawn.pairings for number in each.entrants})
        await self._store.write(draws.keep, league_id, drawn)

    async def _call_roll(self, league_id: int, numbers: Collection[int]) -> None:
        if numbers:
            venue, people = await self._store.read(fixtures.roll, league_id, numbers)
            barriers = await self._lookout.barriers(
                venue.guild_id,
                venue.parent_id or venue.channel_id,
                people,
                venue.channel_id if venue.private else 0,
            )
            await self._store.write(
                fixtures.note_roll_call, league_id, {each: barriers.get(each) for each in people}
            )
