"""Plays the computer's seats. Whose move it is lives in the database, so it carries on after a restart."""

import asyncio
import logging
import time
from random import Random

from bot.errors import Damaged
from bot.service.matches.info import MatchInfo, info
from bot.service.matches.stored import load
from bot.service.transaction import Store, Transaction
from bot.service.turns import play, timeouts
from bot.values import HOUR
from bot.workers.keyed_tasks import KeyedTasks
from bot.workers.process_pool import WORKERS, ProcessPool
from bot.workers.thread_pool import ThreadPool
from engine.core.contract import IllegalAction
from engine.core.game import Advice, Level
from engine.play.players import MOST_DECISIONS, advise

log = logging.getLogger(__name__)

PACK_TIME_LIMIT = 20.0
"""Seconds for a decision under a pack, since every other match's computer waits behind it."""


class Computer(KeyedTasks[int]):
    def __init__(self, store: Store, threads: ThreadPool, processes: ProcessPool) -> None:
        super().__init__(self._take_one_decision)
        self._store, self._threads, self._processes = store, threads, processes
        # Few at once, so that a person's press or hint never queues behind many of them.
        self._slots = asyncio.Semaphore(WORKERS + 1)
        self._runs: dict[int, tuple[int, int]] = {}
        """For each match in which it is acting: the turn, and how many decisions it has taken in a row."""
        self._too_slow: dict[str, float] = {}
        """The hash of each pack that it has lately run out of time with, and when that is forgotten."""

    async def think(self, match: MatchInfo, seat: int, level: Level) -> Advice:
        position = match.position
        rng = Random(f"{match.id} {seat} {match.seats[seat].decision}")
        pinned, now = position.edition, time.monotonic()
        self._too_slow = {digest: until for digest, until in self._too_slow.items() if until > now}
        if pinned.content_hash in self._too_slow and level is not Level.RANDOM:
            level = Level.EASY
        arguments = pinned, level, seat, position.table(seat), rng
        # These two look no further than their next action, so they cannot run on.
        if level is Level.RANDOM or (level is Level.EASY and level in match.game.players):
            return await self._threads(advise, *arguments)
        if not pinned.pack or level is Level.EASY:
            return await self._processes.run(advise, *arguments)
        try:
            return await self._processes.run_within(PACK_TIME_LIMIT, advise, *arguments)
        except TimeoutError:
            log.warning(
                "The pack of match %d is slow, so the computer plays it as easy for an hour.", match.id
            )
            self._too_slow[pinned.content_hash] = time.monotonic() + HOUR
            return await self.think(match, seat, Level.EASY)

    async def _take_one_decision(self, match_id: int) -> bool:
        turn, taken = self._runs.pop(match_id, (0, 0))
        async with self._slots:
            found = await self._store.read(_to_act, match_id)
            if found:
                match, seat, level = found
                taken = taken if match.position.turn == turn else 0
                await self._decide(match, seat, level if taken < MOST_DECISIONS else None)
                self._runs[match_id] = match.position.turn, taken + 1
            return found is not None

    async def _decide(self, match: MatchInfo, seat: int, level: Level | None) -> None:
        """With no level, it plays harmlessly, which soon ends the turn."""
        write, decision = self._store.write, match.seats[seat].decision
        try:
            harmless = Advice(tuple(match.position.default_action(seat).split()))
        except Damaged:
            await write(timeouts.set_aside, match.id)
            raise
        try:
            advice = await self.think(match, seat, level) if level else harmless
        except TimeoutError:
            log.warning("The computer thought for too long in match %d, and plays harmlessly.", match.id)
            advice = harmless
        except Exception:
            log.exception("The computer failed to think in match %d, and plays harmlessly.", match.id)
            advice = harmless
        try:
            await write(play.act_as_computer, match.id, seat, decision, advice)
        except IllegalAction:
            if _is_legal(match, seat, advice):
                return  # Someone else's choice has ruled it out meanwhile, so it thinks again.
            # The reason is left out, since it could name a card in the computer's hand.
            log.error("The computer chose an illegal action in match %d, and plays harmlessly.", match.id)
            await write(play.act_as_computer, match.id, seat, decision, harmless)
        except OverflowError:
            log.error("The computer's action never ends in match %d, so it plays harmlessly.", match.id)
            await write(play.act_as_computer, match.id, seat, decision, harmless)


def _is_legal(match: MatchInfo, seat: int, advice: Advice) -> bool:
    try:
        match.position.follow(seat, advice)
    except IllegalAction:
        return False
    return True


def _to_act(tx: Transaction, match_id: int) -> tuple[MatchInfo, int, Level] | None:
    stored = load(tx, match_id)
    seat = stored.computer_to_act()
    return (info(stored), seat.seat, seat.computer) if seat and seat.computer else None
