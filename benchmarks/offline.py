"""The real bot with only its connection to Discord cut out, and databases for it to work on."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

import cogs
from bot.application import Application
from bot.client import Longtable
from bot.service import lobby, progress
from bot.service.delivery import Parcel
from bot.service.stored import Stored
from bot.service.work import Person, Work
from bot.settings import Settings
from cogs import posts, routes
from cogs.call import Call
from cogs.screen import Screen
from engine import Match
from engine.game import Level
from engine.registry import find_game
from engine.simulation import play_as

GUILD = 1
DISCORD_DELAY = 0.1


def offline_bot(database: Path) -> Longtable:
    bot = Longtable(Settings.model_construct(database_path=database))
    bot.app.database.open()
    cogs.setup(bot)
    bot.app.outbox.courier = partial(_draw_and_drop, bot.app)
    return bot


async def _draw_and_drop(app: Application, parcel: Parcel) -> None:
    (await app.in_background(posts.compose, parcel)).to_send()
    await asyncio.sleep(DISCORD_DELAY)


def somebody(user_id: int) -> Person:
    return Person(user_id, f"Person {user_id}", f"person{user_id}")


class Press(Call):
    """A press whose answer is made ready to send, and kept."""

    def __init__(self, bot: Longtable, user_id: int, values: Sequence[str] = ()) -> None:
        self.bot, self.app, self.user_id, self.guild_id, self.channel_id = bot, bot.app, user_id, GUILD, 1
        self._values = list(values)
        self.screen = Screen("")

    @property
    def person(self) -> Person:
        return somebody(self.user_id)

    @property
    def values(self) -> list[str]:
        return self._values

    async def show(self, screen: Screen | str) -> None:
        self.screen = Screen(screen) if isinstance(screen, str) else screen
        self.screen.to_edit()

    async def on(self, control_id: str) -> Screen:
        await routes.dispatch(self, control_id)
        return self.screen


def start_match(
    work: Work, /, game_id: str, first_user: int, computer: str | None = None, **options: str
) -> Stored:
    """Seat N goes to person `first_user` + N; with `computer`, every seat but the first goes to that."""
    game, opener = find_game(game_id), somebody(first_user)
    stored = lobby.open_lobby(work, lobby.Venue(GUILD, 1, in_place=True), opener, game, computer=computer)
    if computer:
        return stored
    stored.row.options = game.settle_options(options)
    for seat in game.seats[1:]:
        lobby.join(work, stored.id, 0, somebody(first_user + seat), game.sides.index(game.side_of(seat)))
    return lobby.start(work, stored.id, opener)


def play_on(work: Work, stored: Stored, turn: int, level: str | None = "easy") -> None:
    """Play up to the turn, or to just before the end; with no level, by default actions."""
    rng = Random(stored.id)
    while stored.match.turn < turn:
        match = Match.restore(stored.edition, stored.row.seed, stored.row.snapshot)
        stored.match, seat = match, match.waiting_on[0]
        after = (
            play_as(Level(level), match, seat, rng) if level else match.play(seat, match.default_action(seat))
        )
        if after.outcome:
            return
        progress.advance(work, stored, after, stored.seats[seat].user_id or "computer")


def multiply(database: Path, originals: range, total: int) -> None:
    """Copy these matches, with their seats, logs and frames, for new people until there are `total`."""
    with closing(sqlite3.connect(database)) as db, db:
        have = db.execute("SELECT max(id) FROM matches").fetchone()[0]
        db.execute("CREATE TEMP TABLE copies (new INTEGER PRIMARY KEY, old INTEGER)")
        pairs = ((new, originals[new % len(originals)]) for new in range(have + 1, total + 1))
        db.executemany("INSERT INTO copies VALUES (?, ?)", pairs)
        for table, key in (
            ("matches", "id"),
            ("seats", "match_id"),
            ("entries", "match_id"),
            ("frames", "match_id"),
        ):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            special = {key: "new", "user_id": "user_id * 0 + 1000000 + new / 3 * 4 + seat"}
            chosen = ", ".join(special.get(column, f'"{column}"') for column in columns)
            db.execute(f"INSERT INTO {table} SELECT {chosen} FROM copies CROSS JOIN {table} ON {key} = old")
