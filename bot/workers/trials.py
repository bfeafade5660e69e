"""Plays a pack's trial, in a process of its own that gives way to everything else."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

import pebble

from bot.errors import Refusal
from bot.workers.process_pool import ProcessPool
from engine.core.packs.reading import Pack
from engine.play.simulation import Plan
from engine.play.trial.judging import judge, suspects
from engine.play.trial.playing import (
    STANDARD_MATCHES,
    Result,
    Unfinished,
    attempt,
    first_crash,
    plan_for,
    result_of,
    standard_plan,
)
from engine.play.trial.report import Report

log = logging.getLogger(__name__)

MOST_WAITING, MOST_FOR_A_SERVER = 12, 2
"""With the one that is running. The last must end within the 15 minutes that Discord allows for a reply."""
_STRETCH, _BETWEEN_NEWS = 2.0, 4.0
"""Seconds of play between two choices of suspects; and between two reports of progress."""
_LONGEST_MATCH = 8.0
"""Seconds of CPU, which is some fifty times the usual."""


@dataclass(frozen=True)
class Progress:
    ahead: int
    """Trials before this one in the queue; 0 once it is running."""
    matches: int = 0
    share: float = 0


OnProgress = Callable[[Progress], Awaitable[object]]


@dataclass
class Attempts:
    pack: list[Result | Unfinished] = field(default_factory=list)
    standard: list[Result | Unfinished] = field(default_factory=list)


class Trials:
    def __init__(self) -> None:
        self.seconds = 45.0
        """After which no match is begun."""
        self.grace = 10.0
        """The seconds after that at which the process is killed."""
        self.most_matches = 2000
        self._processes: ProcessPool | None = None
        self._closed = False
        self._standard: dict[str, list[Result | Unfinished]] = {}
        """Each game's matches without a pack, which later trials need not play again."""
        self._waiting: list[tuple[int, object]] = []
        self._busy = asyncio.Lock()
        self._servers: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def run(self, pack: Pack, guild_id: int, on_progress: OnProgress) -> Report:
        """Wait for its turn, and play the trial. Whatever goes wrong in a match, the report tells of it."""
        self._check_room(guild_id)
        ticket, progress = (guild_id, object()), [Progress(0)]
        self._waiting.append(ticket)
        telling = asyncio.create_task(self._tell(on_progress, ticket, progress))
        try:
            # A server's second trial joins the queue only when its first is over, so servers take turns.
            async with self._servers.setdefault(guild_id, asyncio.Lock()), self._busy:
                self._waiting.sort(key=lambda each: each is not ticket)
                return await self._play(pack, progress)
        finally:
            self._waiting.remove(ticket)
            telling.cancel()
            await asyncio.wait([telling])

    def close(self) -> None:
        self._closed = True
        if self._processes:
            self._processes.close()

    def _check_room(self, guild_id: int) -> None:
        if Counter(server for server, _ in self._waiting)[guild_id] >= MOST_FOR_A_SERVER:
            raise Refusal("This server's other packs are still being tried. Try again in a minute or two.")
        if len(self._waiting) >= MOST_WAITING:
            raise Refusal("Too many packs are waiting to be tried. Try again in a few minutes.")

    async def _tell(
        self, on_progress: OnProgress, ticket: tuple[int, object], latest: list[Progress]
    ) -> None:
        """Apart from the trial, so that a slow answer from Discord takes none of its time."""
        told = None
        while True:
            now = Progress(ahead) if (ahead := self._waiting.index(ticket)) else latest[0]
            if now != told:
                try:
                    await on_progress(told := now)
                except Exception as error:
                    log.warning("A trial's progress could not be shown: %r", error)
            await asyncio.sleep(_BETWEEN_NEWS)

    async def _play(self, pack: Pack, latest: list[Progress]) -> Report:
        self._check_open()
        plan, stuck = plan_for(pack.game.id, pack.content_json), False
        so_far = Attempts([], self._standard.setdefault(plan.game, []))
        began = time.monotonic()
        # A process for each trial holds no memory between them, and nothing of one pack meets the next.
        self._processes = processes = ProcessPool(1, niceness=19)
        try:
            while (left := began + self.seconds - time.monotonic()) > 0 and len(
                so_far.pack
            ) < self.most_matches:
                more = await processes.run_within(
                    left + self.grace,
                    play_on,
                    plan,
                    (len(so_far.pack), len(so_far.standard)),
                    self.most_matches,
                    min(left, _STRETCH),
                )
                so_far.pack += more.pack
                so_far.standard += more.standard
                interim = await asyncio.to_thread(judge, pack.game, pack.changes, so_far.pack, [])
                plan = replace(plan, suspects=suspects(interim))
                share = max((time.monotonic() - began) / self.seconds, len(so_far.pack) / self.most_matches)
                latest[0] = Progress(0, len(so_far.pack), min(1, share))
        except (TimeoutError, pebble.ProcessExpired):
            stuck = True
        except (asyncio.CancelledError, RuntimeError):
            self._check_open()
            raise
        finally:
            self._processes = None
            await asyncio.to_thread(processes.close)
        if crash := first_crash(so_far.pack):
            log.warning("A match crashed in the trial of a pack for %s.\n%s", plan.game, crash)
        return await asyncio.to_thread(judge, pack.game, pack.changes, so_far.pack, so_far.standard, stuck)

    def _check_open(self) -> None:
        if self._closed:
            raise Refusal("I am restarting, so the pack could not be tried. Upload it again in a minute.")


def play_on(plan: Plan, played: tuple[int, int], most: int, seconds: float) -> Attempts:
    """More matches, after so many with the pack and without. At first one in four is standard."""
    more, usual, end = Attempts(), standard_plan(plan), time.monotonic() + seconds
    while (ours := played[0] + len(more.pack)) < most:
        theirs = played[1] + len(more.standard)
        is_standard = 3 * theirs < ours and theirs < STANDARD_MATCHES
        which, number, kept = (usual, theirs, more.standard) if is_standard else (plan, ours, more.pack)
        kept.append(result_of(attempt(which, number, time.process_time, _LONGEST_MATCH)))
        if time.monotonic() > end:
            break
    return more
