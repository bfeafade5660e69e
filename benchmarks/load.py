"""Presses at a steady rate on 10,000 open matches, through the real handlers, service, store and pictures.

python -m benchmarks load [PRESSES_A_SECOND [SECONDS]]
"""

import asyncio
import multiprocessing
import os
import time
from collections.abc import Callable, Coroutine
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.offline import Press, multiply, offline_bot, start_match
from benchmarks.positions import played_to
from bot.application import Application
from bot.client import TICK_SECONDS, Longtable
from bot.service.lifecycle import progress
from bot.service.matches.stored import load
from bot.service.transaction import Transaction
from bot.serving import get_ready
from cogs.panel.state import PanelControl, Tap
from cogs.ui.controls import Control
from cogs.ui.links import Play
from cogs.ui.screen import Beside, Menu, Screen, Text
from engine.registry import GAMES

MATCHES = 10_000
PRESSES_A_MATCH = 3
"""At least, on average. Only so many matches are played out and pressed in; the rest are copies of them."""
SITTINGS = 200
"""People with a panel open at once."""

Work = Callable[[Application], Coroutine[None, None, None]]
"""What goes on beside the presses, until it is cancelled."""


def build(database: Path, originals: int) -> None:
    def original(tx: Transaction, number: int) -> None:
        game = list(GAMES)[number % len(GAMES)]
        stored = start_match(tx, game, 10 * number + 10, "normal" if number % 10 == 0 else None)
        later = played_to(stored.match, 1 + number // 3 % 20, Random(number))
        progress.advance(tx, stored, later, None)

    async def fill() -> None:
        app = (await offline_bot(database)).app
        for number in range(originals):
            await app.write(original, number)
        await app.computer.drain()
        await app.outbox.drain()
        await app.close()

    asyncio.run(fill())
    multiply(database, range(1, originals + 1), MATCHES)


class Crowd:
    """Each press goes on with someone's open panel, at random, or opens another match's."""

    def __init__(self, bot: Longtable, originals: int) -> None:
        self.bot, self.rng = bot, Random(0)
        self.unvisited = cycle(self.rng.sample(range(1, originals + 1), originals))
        self.sittings: list[tuple[int, Screen]] = []
        self.seconds: list[float] = []

    async def press(self, due: float) -> None:
        if self.rng.randrange(SITTINGS) < len(self.sittings):
            user_id, screen = self.sittings.pop(self.rng.randrange(len(self.sittings)))
            pressed, values = self.rng.choice(_moves(screen, self.rng))
        else:
            user_id, pressed, values = *await self._newcomer(), []
            screen = Screen("")
        screen = await Press(self.bot, user_id, values, screen).on(pressed)
        self.seconds.append(time.monotonic() - due)
        if _moves(screen, self.rng):
            self.sittings.append((user_id, screen))

    async def _newcomer(self) -> tuple[int, Control]:
        while True:
            stored = await self.bot.app.read(load, next(self.unvisited))
            for seat in stored.seats:
                if seat.awaited and seat.user_id:
                    return seat.user_id, Play(stored.id)


def _moves(screen: Screen, rng: Random) -> list[tuple[Control, list[str]]]:
    moves: list[tuple[Control, list[str]]] = []
    for row in screen.rows:
        if isinstance(row, Menu):
            moves.append((row.control, [rng.choice(row.choices).value]))
        elif not isinstance(row, Text):
            buttons = [row.button] if isinstance(row, Beside) else row
            moves += [(button.control, []) for button in buttons if not button.disabled]
    # More draws no picture, so pressing it would flatter the figures.
    return [move for move in moves if isinstance(move[0], PanelControl) and move[0].tap is not Tap.MORE]


def megabytes(process_id: int | None) -> float:
    return int(Path(f"/proc/{process_id}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


async def measure(database: Path, originals: int, rate: float, duration: float, beside: Work | None) -> None:
    bot = await offline_bot(database)
    await get_ready(bot)
    crowd, stalls, backlog = Crowd(bot, originals), [0.0], 0
    sizes: list[float] = []

    async def watch_loop() -> None:
        while True:
            began = time.monotonic()
            await asyncio.sleep(0.005)
            stalls[0] = max(stalls[0], time.monotonic() - began - 0.005)

    async def tick() -> None:
        while True:
            await bot.app.tick()
            await asyncio.sleep(TICK_SECONDS)

    background = [asyncio.create_task(watch_loop()), asyncio.create_task(tick())]
    if beside:
        background.append(asyncio.create_task(beside(bot.app)))
    start, cpu = time.monotonic(), time.process_time()
    due, arrivals = start, Random(1)
    async with asyncio.TaskGroup() as presses:
        while (due := due + arrivals.expovariate(rate)) < start + duration:
            await asyncio.sleep(due - time.monotonic())
            presses.create_task(crowd.press(due))
            backlog = max(backlog, bot.app.outbox.busy)
            if due - start > (len(sizes) + 0.98) * duration / 5:
                sizes.append(megabytes(os.getpid()))
    cpu, workers = time.process_time() - cpu, sum(megabytes(p.pid) for p in multiprocessing.active_children())
    for task in background:
        task.cancel()
    await bot.app.close()
    times = [1000 * seconds for seconds in crowd.seconds]
    print(f"{len(times)} presses at {rate:g} a second, using {cpu / duration:.0%} of a core")
    print(f"CPU for a press: {1000 * cpu / len(times):.1f} ms")
    print(f"answered in: median {median(times):.0f} ms, 99th percentile {quantiles(times, n=100)[98]:.0f} ms")
    print(f"longest stall of the event loop: {1000 * stalls[0]:.0f} ms")
    print(f"most matches with a post waiting: {backlog}")
    print(f"memory after each fifth: {', '.join(f'{size:.0f}' for size in sizes)} MB")
    print(f"memory of the bot's other processes: {workers:.0f} MB")


def main(rate: float = 20, duration: float = 300, beside: Work | None = None) -> None:
    with TemporaryDirectory() as folder:
        database = Path(folder, "load.db")
        originals = min(MATCHES, SITTINGS + round(rate * duration / PRESSES_A_MATCH))
        builder = multiprocessing.get_context("spawn").Process(target=build, args=(database, originals))
        builder.start()
        builder.join()
        asyncio.run(measure(database, originals, rate, duration, beside))
