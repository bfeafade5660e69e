"""Plays the computer's seats. It keeps nothing in memory, so it carries on after a restart."""

import logging
from random import Random
from typing import TYPE_CHECKING

from bot.service import play, timeouts
from bot.service.stored import Damaged, Stored, load
from bot.tasks import KeyedTasks
from bot.workshop import WORKERS
from engine.contract import IllegalAction
from engine.game import Advice, Level
from engine.players import advise

if TYPE_CHECKING:
    from bot.application import Application

log = logging.getLogger(__name__)

_QUICK_LEVELS = ("random", "easy")


class Computer(KeyedTasks[int]):
    def __init__(self, app: "Application") -> None:
        # Few at once, so that a person's press or hint never queues behind many of them.
        super().__init__(self._take_one_decision, at_once=WORKERS + 1)
        self._app = app

    async def think(self, stored: Stored, seat: int, level: str) -> Advice:
        match = stored.match
        rng = Random(f"{stored.id} {seat} {stored.seats[seat].decision}")
        arguments = match.edition, Level(level), seat, match.view(seat).table, rng
        if level in _QUICK_LEVELS:
            return await self._app.in_background(advise, *arguments)
        return await self._app.workshop.run(advise, *arguments)

    async def _take_one_decision(self, match_id: int) -> bool:
        stored = await self._app.read(load, match_id)
        seat = stored.computer_to_act()
        if seat is None or seat.computer is None:
            return False
        try:
            harmless = Advice(tuple(stored.match.default_action(seat.seat).split()))
        except Damaged:
            await self._app.write(timeouts.set_aside, match_id)
            return False
        try:
            advice = await self.think(stored, seat.seat, seat.computer)
        except Exception:
            log.exception("The computer failed to think in match %d, and plays harmlessly.", match_id)
            advice = harmless
        try:
            await self._app.write(play.act_as_computer, match_id, seat.seat, seat.decision, advice)
        except IllegalAction:
            # The reason is left out, since it could name a card in the computer's hand.
            log.error("The computer chose an illegal action in match %d, and plays harmlessly.", match_id)
            await self._app.write(play.act_as_computer, match_id, seat.seat, seat.decision, harmless)
        return True
