"""The real bot with only its connection to Discord cut out, and databases for it to work on."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import cogs
from bot.application import Application
from bot.client import Longtable
from bot.service.dispatch.delivery import Receipt
from bot.service.dispatch.parcels import Parcel
from bot.service.leagues import entrants, organising
from bot.service.lifecycle import progress, starting
from bot.service.matches.stored import StoredMatch
from bot.service.transaction import Transaction
from bot.settings import Settings
from bot.tournament import Format
from bot.values import Person, Terms, Venue
from cogs.posts.composing import compose
from cogs.posts.courier import is_errand
from cogs.ui import rendering
from cogs.ui.controls import Control, read_control
from cogs.ui.interaction import Request
from cogs.ui.routing import dispatch
from cogs.ui.screen import Screen
from engine import Match
from engine.core.game import Level
from engine.play.simulation import play_as
from engine.registry import find_game

GUILD = 1
DISCORD_DELAY = 0.1


async def offline_bot(database: Path) -> Longtable:
    bot = Longtable(Settings.model_construct(database_path=database))
    bot.app.database.open()
    await cogs.setup(bot)
    bot.app.outbox.courier = partial(_draw_and_drop, bot.app)
    bot.app.lookout.ask = None  # Everybody can see everything.
    return bot


async def _draw_and_drop(app: Application, parcel: Parcel) -> Receipt:
    if not is_errand(parcel.letter):
        rendering.to_send(await app.in_background(compose, parcel), {}, private=False)
    await asyncio.sleep(DISCORD_DELAY)
    return Receipt(1, parcel.id)


def somebody(user_id: int) -> Person:
    return Person(user_id, f"Person {user_id}", f"person{user_id}")


class Press(Request):
    """A press whose answer is made ready to send, and kept."""

    def __init__(
        self, bot: Longtable, user_id: int, values: Sequence[str] = (), shown: Screen | None = None
    ) -> None:
        self.bot, self.app, self.user_id, self.guild_id, self.channel_id = bot, bot.app, user_id, GUILD, 1
        self._values = list(values)
        self.about, self.screen = None, shown or Screen("")
        self.sent: dict[str, Any] = {}

    @property
    def person(self) -> Person:
        return somebody(self.user_id)

    @property
    def values(self) -> list[str]:
        return self._values

    @property
    def pictures_on_show(self) -> dict[str, rendering.Kept]:
        return {
            each.fingerprint: rendering.Kept(1, f"{each.fingerprint}.png") for each in self.screen.pictures
        }

    async def show(self, screen: Screen | str) -> None:
        on_show = self.pictures_on_show
        self.screen = Screen(screen) if isinstance(screen, str) else screen
        self.sent = rendering.to_edit(self.screen, {}, private=True, on_show=on_show)

    async def on(self, control: Control) -> Screen:
        await dispatch(self, read_control(control.id))
        return self.screen


def start_match(
    tx: Transaction, /, game_id: str, first_user: int, computer: str | None = None, **options: str
) -> StoredMatch:
    """Seat N goes to person `first_user` + N; with `computer`, every seat but the first goes to that."""
    game = find_game(game_id)
    holders = [Level(computer) if computer and seat else somebody(first_user + seat) for seat in game.seats]
    terms = Terms(game, Venue(GUILD, 1, in_place=True), {**game.recommended, **options})
    return starting.start_match(tx, terms, holders)


def open_league(tx: Transaction, game_id: str, format: Format, players: int) -> int:
    """A league with so many people entered, ready to start."""
    terms = Terms(find_game(game_id), Venue(GUILD, 1, in_place=True))
    league_id = organising.create(tx, "League", format, terms, organising.Change()).id
    for number in range(players):
        entrants.join(tx, league_id, somebody(10**10 + number))
    return league_id


def play_on(tx: Transaction, stored: StoredMatch, turn: int, level: str | None = "easy") -> None:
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
        progress.advance(tx, stored, after, stored.seats[seat].user_id or "computer")


def multiply(database: Path, originals: range, total: int) -> None:
    """Copy these matches, with their seats, logs and results, for new people until there are `total`."""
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
            ("archives", "match_id"),
            ("results", "match_id"),
        ):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            special = {"id": "NULL", key: "new", "user_id": "user_id * 0 + 1000000 + new / 3 * 4 + seat"}
            chosen = ", ".join(special.get(column, f'"{column}"') for column in columns)
            db.execute(f"INSERT INTO {table} SELECT {chosen} FROM copies CROSS JOIN {table} ON {key} = old")
