"""How costs change with 100 times the stored matches, and with a match 15 times as long."""

import asyncio
import shutil
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.offline import (
    GUILD,
    Press,
    multiply,
    offline_bot,
    open_league,
    play_on,
    somebody,
    start_match,
)
from bot.client import Longtable
from bot.service.leagues import info, organising
from bot.service.lifecycle import progress, seating
from bot.service.lobbies import openings, seeks
from bot.service.matches import archive
from bot.service.matches.stored import load
from bot.service.ratings import ladders, records
from bot.service.transaction import Transaction
from bot.tournament import Format
from bot.values import Venue
from cogs.league.screens import main_screen
from cogs.panel.state import ControlMaker, PanelState, Tap
from cogs.ui.links import ListTurns
from engine.registry import GAMES, find_game

SMALL, LARGE = 1_000, 100_000
EARLY, LATE = 10, 150
REPEATS = 40
LAST_TURNS = {"whisperer": 80}
"""By then both decks are empty, and the match is about to end by itself."""
LONG_OPTIONS = {"cataclysm": {"storm": "off"}}
PLAYER = 1
"""In nine live matches, in both databases."""
RATED_PLAYER = 130

Timed = Callable[[], Awaitable[float]]


def fill(tx: Transaction) -> None:
    """Nine matches to press in, then thirty to copy, of which three are live."""
    games = list(GAMES)
    for number in range(9):
        play_on(tx, start_match(tx, games[number % 3], PLAYER), 4, None)
    for number in range(30):
        stored = start_match(tx, games[number % 3], 100 + 10 * number)
        play_on(tx, stored, 6, None)
        if number >= 3:
            seating.resign(tx, stored.id, somebody(stored.seats[-1].user_id or 0))
            archive.pack(tx, stored.id)


def add_a_league(tx: Transaction) -> None:
    organising.start(tx, open_league(tx, "soul-gems", Format.SWISS, 16))


def seek_and_cancel(tx: Transaction) -> None:
    search = seeks.Search(somebody(PLAYER), find_game("whisperer"), Venue(GUILD, 1), None, lambda _: True)
    seeks.best_fit(tx, search)
    opened = seeks.seek(tx, search)
    openings.in_server(tx, GUILD)
    seeks.cancel(tx, opened.id, PLAYER)


def stats(tx: Transaction) -> None:
    for part in (ladders.of_person, records.of_person, info.titles):
        part(tx, GUILD, RATED_PLAYER)


async def standings(bot: Longtable) -> None:
    main_screen(await bot.app.read(info.look_up, 1))


async def timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def press(bot: Longtable, match_id: int) -> float:
    """A press that plays the default action and shows the next panel."""
    stored = await bot.app.read(load, match_id)
    seat = stored.seats[stored.match.waiting_on[0]]
    ids = ControlMaker(match_id, seat.seat, seat.decision)
    control = ids(Tap.DO, PanelState(tuple(stored.match.default_action(seat.seat).split())))
    seconds = await timed(Press(bot, seat.user_id or 0).on(control))
    await bot.app.outbox.drain()
    assert (await bot.app.read(load, match_id)).row.entries > stored.row.entries
    return seconds


async def compare(title: str, first: Timed, second: Timed) -> None:
    pairs = [(await first(), await second()) for _ in range(REPEATS)]
    before, after = (1000 * median(times) for times in zip(*pairs, strict=True))
    print(f"{title}: {before:.1f} ms, then {after:.1f} ms, ratio {after / before:.2f}", flush=True)


async def start_up(database: Path) -> float:
    began = time.perf_counter()
    bot = await offline_bot(database)
    await bot.app.tick()
    seconds = time.perf_counter() - began
    await bot.app.close()
    return seconds


async def many_matches(folder: Path) -> None:
    small_file, large_file = folder / "small.db", folder / "large.db"
    bot = await offline_bot(small_file)
    await bot.app.write(fill)
    await bot.app.outbox.drain()
    await bot.app.close()
    shutil.copy(small_file, large_file)
    for database, total in ((small_file, SMALL), (large_file, LARGE)):
        multiply(database, range(10, 40), total)
    print(f"{SMALL:,} stored matches, then {LARGE:,} ({large_file.stat().st_size / 1e6:.0f} MB)")
    await compare("start-up", lambda: start_up(small_file), lambda: start_up(large_file))
    small, large = await offline_bot(small_file), await offline_bot(large_file)
    await compare(
        "/turns",
        lambda: timed(Press(small, PLAYER).on(ListTurns())),
        lambda: timed(Press(large, PLAYER).on(ListTurns())),
    )
    await compare("clock tick", lambda: timed(small.app.tick()), lambda: timed(large.app.tick()))
    await compare("press", lambda: press(small, 1), lambda: press(large, 1))
    for each in (small, large):
        await each.app.write(add_a_league)
        while not (await each.app.read(info.look_up, 1)).history:
            await each.app.tick()
            await asyncio.sleep(0.1)
        each.app.outbox.courier = None
    await compare(
        "/seek",
        lambda: timed(small.app.write(seek_and_cancel)),
        lambda: timed(large.app.write(seek_and_cancel)),
    )
    await compare("standings", lambda: timed(standings(small)), lambda: timed(standings(large)))
    await compare("/stats", lambda: timed(small.app.read(stats)), lambda: timed(large.app.read(stats)))
    await small.app.close()
    await large.app.close()


async def many_turns(folder: Path) -> None:
    bot = await offline_bot(folder / "turns.db")
    bot.app.outbox.courier = None
    few, many = 1000, 2000
    for user_id, count in ((few, 10), (many, 100)):
        for _ in range(count):
            # In a game whose set-up awaits everyone, so that each match is a turn to list.
            await bot.app.write(start_match, "whisperer", user_id)
    await compare(
        "/turns with 10 live matches, then 100",
        lambda: timed(Press(bot, few).on(ListTurns())),
        lambda: timed(Press(bot, many).on(ListTurns())),
    )
    await bot.app.close()


def about_to_end(tx: Transaction, game: str, turn: int) -> None:
    """A match whose next default action ends this turn. That press is alike at any age."""
    stored = start_match(tx, game, PLAYER, None, **LONG_OPTIONS.get(game, {}))
    play_on(tx, stored, turn - 1, None)
    trail = [stored.match]
    while trail[-1].turn <= turn and not trail[-1].outcome:
        seat = trail[-1].waiting_on[0]
        trail.append(trail[-1].play(seat, trail[-1].default_action(seat)))
    progress.advance(tx, stored, trail[-2], None)


async def long_match(folder: Path, game: str) -> None:
    """Each press is made on a fresh copy of a match that stands at the turn."""
    database = folder / f"{game}.db"
    bot = await offline_bot(database)
    bot.app.outbox.courier = None
    for turn in (EARLY, LAST_TURNS.get(game, LATE)):
        await bot.app.write(about_to_end, game, turn)
    turns = [(await bot.app.read(load, number)).row.turn for number in (1, 2)]
    multiply(database, range(1, 3), 2 + 2 * REPEATS)
    early, late = iter(range(4, 1000, 2)), iter(range(3, 1000, 2))
    await compare(
        f"{game} at turn {turns[0]}, then {turns[1]}",
        lambda: press(bot, next(early)),
        lambda: press(bot, next(late)),
    )
    await bot.app.close()


def main() -> None:
    with TemporaryDirectory() as folder:
        asyncio.run(many_matches(Path(folder)))
        asyncio.run(many_turns(Path(folder)))
        for game in GAMES:
            asyncio.run(long_match(Path(folder), game))
