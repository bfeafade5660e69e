"""Presses that collide, and a bot that stops."""

import asyncio
import subprocess
import sys

import pytest

from bot.service.turns import panel as panels
from bot.service.turns import timeouts
from bot.service.turns.sight import Moderators
from bot.values import Person
from tests.world import answer, button, labels, menus

pytestmark = pytest.mark.database_thread


def press(world, actor, seat, action):
    return panels.Press(Person(actor.id, actor.name), world.guild.id, 1, seat.seat, seat.decision, action)


async def test_of_two_presses_at_once_one_takes_effect_and_dice_roll_once(world):
    actor, _ = await world.begin_turn()
    seat = (await world.stored()).seat_of(actor.id)
    results = await asyncio.gather(
        *(world.app.write(panels.act, press(world, actor, seat, "break")) for _ in "12")
    )
    assert sorted(bool(result.warning) for result in results) == [False, True]
    rolled = [entry.rolls for entry in await world.entries() if entry.action == "break"]
    assert [len(rolls) for rolls in rolled] == [3]


@pytest.mark.parametrize("press_first", [True, False])
async def test_of_a_press_and_the_timeout_one_takes_effect(world, press_first):
    actor, _ = await world.begin_turn(pace="1d")
    seat = (await world.stored()).seat_of(actor.id)
    world.clock.jump(hours=25)
    racers = [
        (panels.act, press(world, actor, seat, "pass")),
        (timeouts.settle, 1, {actor.id: None}, Moderators()),
    ]
    racers = racers if press_first else racers[::-1]
    await asyncio.gather(*(world.app.write(*racer) for racer in racers), return_exceptions=True)
    stored = await world.stored()
    assert stored.row.turn == 2
    assert stored.seats[seat.seat].strikes == (0 if press_first else 1)


async def test_a_stale_panel_changes_nothing_and_is_replaced(world):
    actor, _ = await world.begin_turn()
    old = await world.press(actor, await world.last_post(), "Play")
    await world.ask(actor, "move", action="summon P a2")
    entries = (await world.stored()).row.entries
    fresh = await world.press(actor, old, "Pass")
    assert (await world.stored()).row.entries == entries
    assert "moved on" in fresh.content and "Undo" in labels(fresh)


async def test_a_lobby_carries_on_after_a_restart(world):
    lobby = await world.ask(world.alice, "play", game="soul-gems")
    await world.restart()
    await world.press(world.bob, lobby, "Join")
    await world.restart()
    await world.press(world.alice, lobby, "Start")
    assert (await world.stored()).people == {world.alice.id, world.bob.id}
    assert (await world.last_post()).attachments


async def test_a_half_chosen_action_carries_on_after_a_restart(world):
    actor, _ = await world.begin_turn()
    panel = await world.ask(actor, "move", action="summon queen")
    await world.restart()
    await actor.select(
        panel,
        ["g3"],
        custom_id=next(m for m in menus(panel) if any(o["value"] == "g3" for o in m["options"]))["custom_id"],
    )
    assert (await world.entries())[-1].action == "summon Q g3"


async def test_a_form_opened_before_a_restart_is_still_read(world):
    form = await world.alice.slash(world.channel, "deck import")
    await world.restart()
    reply = await world.alice.submit_modal(form, {"name": "Mine", "list": "3 Nothing Real"})
    assert "Nothing was saved" in answer(reply).content


async def test_a_move_saved_but_not_posted_is_posted_after_the_restart(world):
    actor, waiter = await world.begin_turn()
    posts, pings = len(await world.posts()), len(world.pings(waiter))
    await world.app.outbox.stop(grace=0)
    await world.ask(actor, "move", action="pass")
    assert len(await world.posts()) == posts
    await world.restart()
    assert len(await world.posts()) == posts + 1
    assert len(world.pings(waiter)) == pings + 1


async def test_an_outage_across_a_deadline_is_given_back(world):
    actor, _ = await world.begin_turn(pace="1d")
    await world.wait(hours=4)
    world.clock.jump(hours=30)
    await world.restart()
    panel = await world.press(actor, await world.last_post(), "Play")
    assert world.clock.stamp(hours=20) in panel.content and button(panel, "Pass")
    await world.wait(hours=19, minutes=59)
    assert (await world.stored()).row.turn == 1
    await world.wait(minutes=2)
    assert (await world.stored()).row.turn == 2


async def test_time_spent_disconnected_is_given_back(world):
    await world.begin_turn(pace="1d")
    await world.server.bot.on_shard_disconnect(0)
    await world.wait(hours=30)
    await world.server.bot.on_shard_resumed(0)
    await world.wait(seconds=0)
    await world.wait(hours=23)
    assert (await world.stored()).row.turn == 1
    await world.wait(hours=2)
    assert (await world.stored()).row.turn == 2


async def test_undo_is_refused_after_a_roll_or_another_players_action(world):
    actor, waiter = await world.begin_turn()
    await world.ask(actor, "move", action="break")
    assert "roll" in (await world.ask(actor, "match undo")).content
    await world.pass_turn()
    assert "end of a turn" in (await world.ask(actor, "match undo")).content
    before = (await world.stored()).match.state
    await world.ask(waiter, "move", action="summon P a7")
    assert "another player" in (await world.ask(actor, "match undo")).content
    await world.ask(waiter, "match undo")
    assert (await world.stored()).match.state == before


async def test_a_second_copy_on_the_same_database_refuses_to_start(world):
    settings = {"DATABASE_PATH": str(world.app.database.path)}
    code = f"from bot import create_bot; create_bot({settings}).app.database.open()"
    second = await asyncio.to_thread(
        subprocess.run, [sys.executable, "-c", code], capture_output=True, text=True
    )
    assert second.returncode and "Another Longtable is already running" in second.stderr
    assert await world.begin() == 1
