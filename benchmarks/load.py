"""Presses at a steady rate on 10,000 open matches, through the real handlers, service, store and pictures.

python -m benchmarks load [PRESSES_A_SECOND [SECONDS]]
"""

import asyncio
import multiprocessing
import os
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.offline import Press, multiply, offline_bot, play_on, start_match
from bot.client import TICK_SECONDS, Longtable
from bot.service.matches.stored import load
from bot.service.transaction import Transaction
from bot.serving import get_ready
from cogs.panel.state import PanelControl
from cogs.ui.controls import Control
from cogs.ui.links import Play
from cogs.ui.screen import Beside, Menu, Screen, Text
from engine.registry import GAMES

MATCHES, ORIGINALS = 10_000, 150
SITTINGS = 200
"""People with a panel open at once."""


def build(database: Path) -> None:
    def original(tx: Transaction, number: int) -> None:
        game = list(GAMES)[number % len(GAMES)]
        stored = start_match(tx, game, 10 * number + 10, "normal" if number % 10 == 0 else None)
        play_on(tx, stored, 1 + number // 3 % 20)

    async def fill() -> None:
        app = (await offline_bot(database)).app
        for number in range(ORIGINALS):
            await app.write(original, number)
        await app.computer.drain()
        await app.outbox.drain()
        await app.close()

    asyncio.run(fill())
    multiply(database, range(1, ORIGINALS + 1), MATCHES)


class Crowd:
    """Each press goes on with someone's open panel, at random, or opens another match's."""

    def __init__(self, bot: Longtable) -> None:
        self.bot, self.rng = bot, Random(0)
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
            stored = await self.bot.app.read(load, self.rng.randint(1, MATCHES))
            for seat in stored.seats:
                if seat.awaited and seat.user_id:
                    return seat.user_id, Play(stored.id)


def _moves(screen: Screen, rng: Random) -> list[tuple[Control, list[str]]]:
    moves: list[tuple[Control, list[str]]] = []
    for row in screen.rows:
        if isinstance(row, Menu):
            moves.append((row.control, [rng.choice(row.choices).value]))
        elif not isinstance(row, Text):
            moves += [(button.control, []) for button in ([row.button] if isinstance(row, Beside) else row)]
    waiting = any(isinstance(pressed, Play) for pressed, _ in moves)
    return [] if waiting else [move for move in moves if isinstance(move[0], PanelControl)]


def megabytes(process_id: int | None) -> float:
    return int(Path(f"/proc/{process_id}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


async def measure(database: Path, rate: float, duration: float) -> None:
    bot = await offline_bot(database)
    await get_ready(bot)
    crowd, stalls, backlog = Crowd(bot), [0.0], 0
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
    print(f"answered in: median {median(times):.0f} ms, 99th percentile {quantiles(times, n=100)[98]:.0f} ms")
    print(f"longest stall of the event loop: {1000 * stalls[0]:.0f} ms")
    print(f"most matches with a post waiting: {backlog}")
    print(f"memory after each fifth: {', '.join(f'{size:.0f}' for size in sizes)} MB")
    print(f"memory of the bot's other processes: {workers:.0f} MB")


def main(rate: float = 20, duration: float = 300) -> None:
    with TemporaryDirectory() as folder:
        database = Path(folder, "load.db")
        builder = multiprocessing.get_context("spawn").Process(target=build, args=(database,))
        builder.start()
        builder.join()
        asyncio.run(measure(database, rate, duration))
