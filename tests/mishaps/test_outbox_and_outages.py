"""Posts that keep failing, and time that passes while the bot cannot act."""

import time
from types import SimpleNamespace

import pytest

from bot.errors import Refusal
from bot.service.upkeep import chores
from tests.mishaps.tables import MESSAGES, duel, turn_of
from tests.world import labels

pytestmark = pytest.mark.usefixtures("blank_boards")


def tries(world):
    return sum(path.endswith("/messages") for path, _ in world.sent())


async def test_a_post_that_discord_fails_is_retried_ever_more_slowly_up_to_five_minutes(world):
    actor, _ = await duel(world)
    world.env.inject_error("POST", MESSAGES, status=503, times=None)
    await world.ask(actor, "move", action="pass")
    for wait in (5, 10, 20, 40, 80, 160, 300, 300):
        before = tries(world)
        await world.wait(seconds=wait - 1)
        assert tries(world) == before, wait
        await world.wait(seconds=1)
        assert tries(world) == before + 1, wait


async def test_a_post_that_cannot_be_drawn_is_given_up_and_its_ping_still_goes(world, monkeypatch, caplog):
    actor, waiter = await duel(world)
    before = len(world.pings(waiter))
    monkeypatch.setattr("cogs.posts.boards.painter", lambda *_: 1 / 0)
    await world.ask(actor, "move", action="pass")
    assert len(world.pings(waiter)) == before
    for _ in range(3):
        await world.wait(minutes=1)
    assert len(world.pings(waiter)) == before + 1 and "Play" in labels(await world.last_post())
    assert world.sql("SELECT * FROM outbox") == [] and "could not be made" in caplog.text
    caplog.clear()


async def test_a_post_put_off_while_the_system_clock_ran_ahead_does_not_wait_for_that_future(world):
    actor, waiter = await duel(world)
    world.clock.jump(days=365)
    await world.restart()
    world.env.inject_error("POST", MESSAGES, status=503)
    await world.ask(actor, "move", action="pass")
    before = len(world.pings(waiter))
    world.clock.jump(days=-365)
    await world.wait(minutes=1)
    assert len(world.pings(waiter)) == before + 1


async def check_ten_hours_are_left(world):
    await world.wait(hours=9, minutes=59)
    assert await turn_of(world) == 1
    await world.wait(minutes=2)
    assert await turn_of(world) == 2


async def test_time_that_the_machine_slept_is_given_back(world, monkeypatch):
    await duel(world)
    await world.wait(hours=2)
    monkeypatch.setattr("bot.application.time", SimpleNamespace(time=lambda: time.time() + 13 * 3600))
    await world.wait(hours=13)
    await check_ten_hours_are_left(world)


async def test_time_in_which_nothing_could_be_saved_is_given_back(world, monkeypatch):
    def full_disk(_):
        raise Refusal("The disk is full.")

    await duel(world)
    await world.wait(hours=2)
    with monkeypatch.context() as patch:
        patch.setattr(chores, "find_due", full_disk)
        await world.wait(hours=6)
    await world.wait(hours=7)
    await check_ten_hours_are_left(world)
