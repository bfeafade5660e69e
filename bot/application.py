"""Longtable without Discord: the store, the service and the work that goes on in the background."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlmodel import Session

from bot.computer import Computer
from bot.errors import Refusal, SetupProblem
from bot.limits import Allowance, Throttle
from bot.outbox import Outbox
from bot.service import clocks, delivery, lobby, play, timeouts
from bot.service.work import Work
from bot.store.backups import daily_backup
from bot.store.database import Database
from bot.threads import Threads
from bot.workshop import Workshop

log = logging.getLogger(__name__)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Operation = Callable[Concatenate[Work, Arguments], Result]


class Application:
    def __init__(self, path: Path, clock: Callable[[], datetime]) -> None:
        self._clock = clock
        self._throttle = Throttle()
        self._outage_pending = True
        self.database = Database(path)
        # Drawing for people who are waiting never queues behind posts. More threads would only cost memory.
        self.for_a_press = Threads(2, "press")
        self.in_background = Threads(1, "background")
        self.workshop = Workshop()
        self.outbox = Outbox(self)
        self.computer = Computer(self)

    def now(self) -> float:
        return self._clock().timestamp()

    async def read(
        self, operation: Operation[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        now = self.now()
        return await self.database.run(lambda db: operation(Work(db, now), *args, **kwargs), writer=False)

    async def write(
        self, operation: Operation[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Run the operation as one transaction, and only then set its posts and computer players going."""
        now = self.now()

        def transact(db: Session) -> tuple[Work, Result]:
            work = Work(db, now)
            return work, operation(work, *args, **kwargs)

        work, result = await self.database.run(transact, writer=True)
        self.outbox.wake(work.lanes)
        self.computer.wake(work.computers)
        return result

    def spend(self, allowance: Allowance, who: object) -> None:
        self._throttle.spend(allowance, who, self.now())

    def note_outage(self) -> None:
        """The next tick gives back the time since the last one."""
        self._outage_pending = True

    async def tick(self) -> None:
        """Do all that has come due. It is found in the database, so nothing is lost to a restart."""
        after_outage, self._outage_pending = self._outage_pending, False
        try:
            due = await self.write(_make_rounds, after_outage)
        except Refusal:
            # While nothing can be saved nobody can move, so that time is given back as well.
            self.note_outage()
            return
        for match_id in due:
            try:
                await self.write(timeouts.check_clocks, match_id)
            except Exception as error:
                if not isinstance(error, Refusal):
                    log.exception("The clocks of match %d could not be checked.", match_id)
                await self.write(timeouts.set_aside, match_id)
        self._throttle.forget_old(self.now())

    async def back_up(self) -> None:
        try:
            if copy := await asyncio.to_thread(daily_backup, self.database.path, self.now()):
                log.info("Backed up to %s.", copy)
        except (SetupProblem, OSError) as problem:
            log.warning("%s", problem)

    async def close(self) -> None:
        await self.computer.stop(grace=1)
        await self.outbox.stop(grace=5)
        for pool in (self.workshop, self.for_a_press, self.in_background):
            pool.close()
        await asyncio.to_thread(self.database.close)


def _make_rounds(work: Work, after_outage: bool) -> list[int]:
    """All of an idle tick in one transaction. Gives the matches whose clocks need a look."""
    clocks.note_alive(work, after_outage)
    lobby.expire_idle(work)
    work.lanes.update(delivery.due_lanes(work))
    work.computers.update(play.due_computers(work))
    return timeouts.due_matches(work)
