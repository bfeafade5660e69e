"""What erasure leaves in the database, and how far a log can grow. Both are tried on the service alone."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks.offline import offline_bot, open_league, play_on, somebody, start_match
from bot.errors import Refusal
from bot.service.accounts import configuring, privacy
from bot.service.leagues import entrants
from bot.service.lifecycle import seating
from bot.service.matches.stored import load
from bot.service.turns import play
from bot.store.tables import SavedRow
from bot.tournament import Format
from engine.core.events import Departure

LEAVER = 770_000_001


@pytest.fixture
async def app(tmp_path):
    bot = await offline_bot(tmp_path / "longtable.db")
    yield bot.app
    await bot.app.close()


def columns_that_hold(path, *given):
    with closing(sqlite3.connect(path)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        db.row_factory = sqlite3.Row
        return {
            f"{table}.{column}"
            for (table,) in tables
            for row in db.execute(f"SELECT * FROM {table}")
            for column, value in dict(row).items()
            if any(each in str(value) for each in given)
        }


async def test_m71_nothing_that_an_erased_player_gave_is_in_any_column(app):
    def take_part(tx):
        configuring.configure(tx, LEAVER, configuring.Wishes(zone="Asia/Kathmandu", quiet="21:13-06:47"))
        tx.db.add(SavedRow(user_id=LEAVER, game="whisperer", name="Pet deck", value="code"))
        entrants.join(tx, open_league(tx, "soul-gems", Format.SWISS, 2), somebody(LEAVER))
        games = ("soul-gems", "soul-gems", "cataclysm", "cataclysm", "cataclysm")
        over, _, left_in_turn, left_out_of_turn, _ = matches = [
            start_match(tx, game, LEAVER) for game in games
        ]
        for stored in matches:
            play_on(tx, stored, 0 if stored is left_in_turn else 3, None)
        seating.resign(tx, over.id, somebody(LEAVER))
        for stored in (left_in_turn, left_out_of_turn):
            seating.vacate(tx, stored, stored.seats_of(LEAVER), Departure.STEPPED_OUT)

    given = (str(LEAVER), "Kathmandu", "Pet deck")
    await app.write(take_part)
    held = columns_that_hold(app.database.path, *given)
    assert {"seats.quiet", "people.zone", "saved.name", "tenures.name", "results.name"} <= held
    await app.write(privacy.erase, LEAVER)
    assert columns_that_hold(app.database.path, *given) == set()


def act(tx, user_id, action):
    stored = load(tx, 1)
    if action == "undo":
        play.undo(tx, stored, somebody(user_id), None, None)
    else:
        play.act_typed(tx, stored, somebody(user_id), action)


async def test_m73_undo_has_a_limit_and_play_goes_on_past_it(app, monkeypatch):
    monkeypatch.setattr(play, "MAX_SECOND_THOUGHTS", 3)
    await app.write(lambda tx: play_on(tx, start_match(tx, "soul-gems", 1), 1, None))
    match = (await app.read(load, 1)).match
    (seat,) = match.waiting_on
    summon = f"summon P {match.choices(seat, ('summon', 'P')).options[0].token}"
    for action in (*(summon, "undo") * 3, summon):
        await app.write(act, seat + 1, action)
    with pytest.raises(Refusal, match="Undo 3 times, which is the limit"):
        await app.write(act, seat + 1, "undo")
    await app.write(act, seat + 1, "end")
    assert (await app.read(load, 1)).match.turn == 2


async def test_m73_standing_orders_count_too_but_only_against_their_own_seat(app, monkeypatch):
    monkeypatch.setattr(play, "MAX_SECOND_THOUGHTS", 2)
    await app.write(lambda tx: play_on(tx, start_match(tx, "cataclysm", 1), 1, None))
    for action in ("orders parry always", "orders parry never"):
        await app.write(act, 2, action)
    with pytest.raises(Refusal, match="Undo and Orders 2 times"):
        await app.write(act, 2, "orders parry always")
    await app.write(act, 3, "orders parry always")
