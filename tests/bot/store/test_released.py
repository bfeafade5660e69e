"""What earlier releases stored must open, whole, in this one. Never regenerate the files in tests/data."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from benchmarks.offline import Press, offline_bot, play_on
from bot.doctor import examine
from bot.service.leagues import info as leagues
from bot.service.lobbies import seeks
from bot.service.matches.stored import load
from bot.service.past import history
from bot.service.people import preferences, saved
from bot.service.ratings import ladders
from cogs.ui.links import Play
from engine import Match
from engine.play.verification import verify
from engine.registry import find_game
from engine.whisperer.content.decks import decode_deck
from tests.support import DATA

GAMES = ("soul-gems", "whisperer", "cataclysm")
"""In the database, each has a live match and then a finished one."""


@pytest.fixture(params=["0.1", "0.2"])
def release(request):
    return request.param


@pytest.fixture
async def bot(tmp_path, release):
    path = shutil.copy(DATA / f"release-{release}.db", tmp_path / "longtable.db")
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode=WAL")  # As a database in use is. Otherwise it is a restored backup.
    opened = await offline_bot(path)
    yield opened
    await opened.app.close()


@pytest.mark.parametrize("number", range(3), ids=GAMES)
async def test_a_live_match_plays_on_and_a_finished_one_can_be_read(bot, number):
    live = await bot.app.read(load, 2 * number + 1)
    assert live.row.game == GAMES[number]
    panel = await Press(bot, live.seats[live.match.waiting_on[0]].user_id).on(Play(live.id))
    assert panel.pictures and panel.rows
    await bot.app.write(lambda tx: play_on(tx, load(tx, live.id), live.row.turn + 4))
    assert (await bot.app.read(load, live.id)).row.turn > live.row.turn
    last = await bot.app.read(history.moment, live.id + 1, 1000)
    assert last.position.outcome.winners and last.passage.lines(None)
    assert (await bot.app.read(history.log, live.id + 1)).lines(None)


async def test_decks_settings_and_ratings_are_kept(bot):
    (deck,) = await bot.app.read(saved.all_of, 1, "whisperer")
    assert sum(decode_deck(find_game("whisperer").content(), deck.value).values()) == 40
    assert (await bot.app.read(preferences.of, 1)).zone == "Europe/Paris"
    assert len(await bot.app.read(ladders.of_person, 1, 1)) == 3
    assert not [finding for finding in examine() if finding.verdict == "FAIL"]


@pytest.mark.parametrize("game", GAMES)
def test_a_record_verifies_and_a_saved_match_plays_on(game, release):
    assert verify((DATA / f"release-{release}-{game}-record.json").read_bytes()).match.outcome
    match = Match.loads((DATA / f"release-{release}-{game}-match.json").read_bytes())
    assert (
        len(match.play(match.waiting_on[0], match.default_action(match.waiting_on[0])).log)
        > len(match.log)
        > 5
    )


@pytest.mark.parametrize("release", ["0.2"])
async def test_a_league_and_a_seek_are_kept(bot):
    assert len((await bot.app.read(leagues.look_up, 1)).history) == 2
    assert [seek.game.id for seek in await bot.app.read(seeks.in_server, 1)] == ["whisperer"]
