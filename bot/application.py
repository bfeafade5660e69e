"""Longtable without Discord: the store, the service and the work that goes on in the background."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from sqlmodel import Session

from bot.errors import Refusal, SetupProblem
from bot.limits import Allowance, Throttle
from bot.service.clocks import outages
from bot.service.leagues import scoring
from bot.service.transaction import Arguments, Operation, Result, Transaction
from bot.service.upkeep import chores, restoring
from bot.store.backups import daily_backup
from bot.store.database import Database
from bot.workers.computer import Computer
from bot.workers.outbox import Outbox
from bot.workers.process_pool import ProcessPool
from bot.workers.review import Reviewer
from bot.workers.seasons import Seasons
from bot.workers.sight import Lookout
from bot.workers.thread_pool import ThreadPool
from bot.workers.trials import Trials

log = logging.getLogger(__name__)

_SUSPENDED_AFTER = 300
"""With no tick for this long, the machine has been asleep."""
_SIGHT_CHECKS_WAIT = 2
"""A tick waits this long for the timeouts that it set going. Slower ones finish by themselves."""


class Application:
    def __init__(self, path: Path, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._throttle = Throttle()
        self._outages, self._outages_recorded, self._last_alive = 1, 0, time.time()
        self._offline = self._unanswered = False
        self.database = Database(path)
        # Drawing for people who are waiting never queues behind posts. More threads would only cost memory.
        self.for_a_press = ThreadPool(2, "press")
        self.in_background = ThreadPool(1, "background")
        self.processes = ProcessPool()
        self.outbox = Outbox(self)
        self.lookout = Lookout(self)
        self.computer = Computer(self, self.in_background, self.processes)
        self.reviewer = Reviewer(self, self.processes)
        self.trials = Trials()
        self.seasons = Seasons(self, self.outbox, self.lookout, self.in_background, self.processes)

    def now(self) -> float:
        return self._clock().timestamp()

    async def read(
        self, operation: Operation[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        try:
            await self._record_outage()
        except Refusal:
            log.warning("An outage could not be recorded yet, so a deadline may be shown too early.")
        return await self.database.run(
            lambda db: operation(Transaction(db, self.now()), *args, **kwargs), writer=False
        )

    async def write(
        self, operation: Operation[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Run the operation as one transaction, and only then set its posts and computer players going."""
        await self._record_outage()
        return await self._write(lambda tx: operation(tx, *args, **kwargs))

    def spend(self, allowance: Allowance, who: object) -> None:
        self._throttle.spend(allowance, who, self.now())

    def set_offline(self, offline: bool) -> None:
        """While the bot cannot hear Discord nobody can play, so that time is given back."""
        self._outages += offline or self._offline
        self._offline = offline

    async def tick(self, *, discord_answers: bool = True) -> None:
        """Do all that has come due. The time on both sides of a tick that Discord fails is given back."""
        if discord_answers == self._unanswered:
            log.warning(
                "Discord answers again." if discord_answers else "Discord does not answer: clocks stop."
            )
        self._outages += self._unanswered or not discord_answers
        self._unanswered = not discord_answers
        if self._offline:
            return
        try:
            due = await self.write(chores.find_due)
            self._last_alive = time.time()
            for chore, key in due:
                await self._do(chore, key)
            if due:
                await self.lookout.drain_for(_SIGHT_CHECKS_WAIT)
                await self.write(chores.wake_lanes)
        except Exception as error:
            # While nothing can be saved nobody can move, so that time is given back as well.
            self._outages += 1
            if not isinstance(error, Refusal):
                log.exception("A tick failed; the next will try again.")
        self._throttle.forget_old(self.now())

    async def back_up(self) -> None:
        try:
            if copy := await asyncio.to_thread(daily_backup, self.database.path, self.now()):
                log.info("Backed up to %s.", copy)
        except (SetupProblem, OSError) as problem:
            log.warning("%s", problem)

    async def close(self) -> None:
        await self.seasons.stop(grace=1)
        await self.lookout.stop(grace=1)
        await self.computer.stop(grace=1)
        await self.outbox.stop(grace=5)
        await self.database.close()
        for pool in (self.trials, self.processes, self.for_a_press, self.in_background):
            pool.close()

    async def _write(self, operation: Callable[[Transaction], Result]) -> Result:
        def transact(db: Session) -> tuple[Transaction, Result]:
            tx = Transaction(db, self.now(), on_result=scoring.score, on_seat_left=scoring.note_leaver)
            return tx, operation(tx)

        tx, result = await self.database.run(transact, writer=True)
        self.outbox.wake(tx.lanes)
        self.computer.wake(tx.computers)
        self.lookout.wake(tx.sight_checks)
        self.seasons.wake(tx.leagues)
        return result

    async def _record_outage(self) -> None:
        """Before anything can read a clock. It stays pending until it has been saved."""
        if abs(time.time() - self._last_alive) > _SUSPENDED_AFTER:
            self._outages, self._last_alive = self._outages + 1, time.time()
        if self._offline or self._outages_recorded < (pending := self._outages):
            pending = self._outages
            await self._write(_after_outage)
            self._outages_recorded = max(self._outages_recorded, pending)

    async def _do(self, chore: chores.Chore, key: int) -> None:
        try:
            await self.write(chore.do, key)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("%s failed for %d.", chore.do.__name__, key)
            if chore.put_off:
                await self.write(chore.put_off, key)


def _after_outage(tx: Transaction) -> None:
    restoring.note_restore(tx)
    outages.note_alive(tx, after_outage=True)
