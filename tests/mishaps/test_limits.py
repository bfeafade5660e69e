"""Nothing goes on for ever: a server that has removed the bot, an old copy, a computer's thinking."""

import os
import time

import pytest
from sqlmodel import SQLModel

from bot.service.lifecycle import starting
from bot.store import backups
from bot.values import DAY
from bot.workers import process_pool
from tests.mishaps.tables import beat, duel, invite_bot, remove_bot, seat
from tests.world import empty_database

pytestmark = pytest.mark.usefixtures("blank_boards")


async def test_a_player_can_leave_a_match_whose_server_has_removed_the_bot(world):
    _, waiter = await duel(world, pace="none")
    await remove_bot(world)
    abroad, channel = await world.elsewhere(waiter)
    question = await world.press(abroad, await world.ask(abroad, "turns", channel), "Leave")
    await world.press(abroad, question, "Resign")
    assert "Nothing" in (await world.ask(abroad, "turns", channel)).content


async def test_a_player_can_leave_a_match_whose_server_they_are_no_longer_in(world):
    actor, _ = await duel(world, pace="none")
    world.guild.remove_member(actor)
    abroad, channel = await world.elsewhere(actor)
    refusal = await world.press(abroad, await world.ask(abroad, "turns", channel), "Soul Gems")
    await world.press(abroad, await world.press(abroad, refusal, "Leave the match"), "Resign")
    assert (await world.stored()).match.outcome


@pytest.mark.parametrize("invited_back", [False, True])
async def test_a_servers_data_goes_ninety_days_after_it_removes_the_bot(world, invited_back):
    await beat(world, world.alice, world.bob)
    await duel(world, pace="none")
    await world.hand_on(world.alice, world.carol, 2)
    await world.ask(world.bob, "match draw", match="2")
    await remove_bot(world)
    await world.wait(days=89)
    assert len(world.sql("SELECT * FROM matches")) == 2
    if invited_back:
        await invite_bot(world)
    await world.wait(days=1)
    kept = {name for name in SQLModel.metadata.tables if world.sql(f"SELECT * FROM {name}")}
    assert {"matches", "ratings"} <= kept if invited_back else kept <= {"facts", "contents", "pauses"}


def test_the_copy_taken_before_a_migration_is_deleted_after_a_week(tmp_path):
    database = tmp_path / "longtable.db"
    database.write_bytes(empty_database())
    copy = backups.back_up(database, backups.backup_path(database, "schema-0001"))
    os.utime(copy, (100 * DAY, 100 * DAY))
    for day, is_kept in ((106, True), (108, False)):
        backups.daily_backup(database, day * DAY)
        assert copy.exists() == is_kept


async def test_a_computer_that_thinks_too_long_plays_harmlessly(world, monkeypatch, caplog):
    monkeypatch.setattr(process_pool, "TIME_LIMIT", 0)
    await world.ask(world.alice, "play", game="soul-gems", computer="hard")
    await world.reach_turn(3)
    assert "thought for too long" in caplog.text


async def test_a_job_that_runs_over_is_stopped_and_the_next_one_runs(monkeypatch):
    pool = process_pool.ProcessPool()
    try:
        stuck = await pool.run(os.getpid)
        with monkeypatch.context() as patch, pytest.raises(TimeoutError):
            patch.setattr(process_pool, "TIME_LIMIT", 0.05)
            await pool.run(time.sleep, 600)
        assert await pool.run(os.getpid) != stuck
    finally:
        pool.close()


async def test_starting_a_lobby_checks_the_limit_on_live_matches_again(world, monkeypatch):
    monkeypatch.setattr(starting, "MAX_LIVE_MATCHES", 1)
    lobby = await world.press(world.bob, await world.ask(world.alice, "play", game="soul-gems"), "Join")
    await seat(world, world.bob, world.carol)
    assert "bob is in" in (await world.press(world.alice, lobby, "Start")).content
    assert (await world.stored()).row.stage == "lobby"
