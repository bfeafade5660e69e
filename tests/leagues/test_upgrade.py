"""Leagues that release 0.2 left in mid-round, when a deadline still decided matches."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from benchmarks.crash_leagues import faults_in
from benchmarks.offline import somebody
from bot.service.lifecycle import seating
from bot.service.matches.stored import load
from bot.service.past import history
from bot.values import DAY
from cogs.league import screens
from engine.core.events import Ending
from engine.play import verification
from tests.leagues.club import Club
from tests.support import DATA

RUNNING, SIGNING_UP, DECIDED_ON_TIME = (1, 2, 3), 4, 2
"""A Swiss of Soul Gems a day from its deadline, a knockout of Whisperer and a round robin of Cataclysm."""


@pytest.fixture
def database():
    return (DATA / "release-0.2-leagues.db").read_bytes()


async def test_each_tells_its_players_once_and_runs_to_a_champion(club):
    club.clock.moment = datetime(2026, 2, 24, tzinfo=UTC)
    live = club.sql("SELECT id FROM matches WHERE stage = 'live'")
    await club.wait(seconds=15)
    await club.wait(days=2)
    assert club.sql("SELECT id FROM matches WHERE stage = 'live'") == live
    for club.number in RUNNING:
        while tables := club.live():
            number, seated = tables.popitem()
            await club.do(seating.resign, number, somebody(max(seated - {None})))
        assert await club.champions() and await club.app.read(faults_in, await club.info()) == []
    players = [user for (user,) in club.sql("SELECT user_id FROM entrants ORDER BY user_id")]
    assert sorted(user for each in club.said("a rule has changed") for user in each.pings) == players

    await club.app.close()
    again = Club(club.app.database.path)
    await again.wait(seconds=15)
    await again.app.close()
    assert again.posts == []


async def test_a_result_that_time_decided_stands_and_its_record_verifies(club):
    league = await club.info()
    (table,) = (each for each in league.tables if each.match_id == DECIDED_ON_TIME)
    assert table.ending is Ending.DEADLINE and sorted(table.pairing.results) == ["loss", "win"]
    assert "on time" in screens.round_screen(league, screens.round_page(league, 1, 0), {}).text
    record = (await club.app.read(history.whole, DECIDED_ON_TIME)).record()
    outcome = verification.verify(record).match.outcome
    assert list(outcome.winners) == (await club.app.read(load, DECIDED_ON_TIME)).row.winners


async def test_a_holiday_that_was_running_ends_with_a_ping(tmp_path, database):
    path, now = tmp_path / "away.db", datetime(2026, 2, 24, tzinfo=UTC)
    path.write_bytes(database)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode=WAL")  # As a database in use is. Otherwise it is a restored backup.
        (away,) = db.execute("SELECT user_id FROM seats WHERE since").fetchone()
        back = now.timestamp() + 2 * DAY
        db.execute("INSERT INTO pauses (user_id, start, end) VALUES (?, ?, ?)", (away, back - 3 * DAY, back))
        db.execute("UPDATE seats SET due_at = ? WHERE since AND user_id = ?", (back + DAY, away))
    club = Club(path)
    club.clock.moment = now
    try:
        await club.wait(seconds=15)
        assert not club.called_back
        await club.wait(days=2)
        assert set(club.called_back) == {away}
    finally:
        await club.app.close()
