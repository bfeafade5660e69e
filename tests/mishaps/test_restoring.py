"""A backup is restored, and Discord has run ahead of it."""

import shutil
from pathlib import Path

import pytest

from bot.store.backups import back_up
from tests.mishaps.tables import duel, ratings, said, seat, turn_of

pytestmark = pytest.mark.usefixtures("blank_boards")


def take_backup(world):
    back_up(world.app.database.path, Path("copy.db"))


async def restore(world):
    await world.app.close()
    shutil.copy("copy.db", world.app.database.path)
    await world.restart()
    await world.wait(seconds=15)


async def test_a_live_match_gets_a_fresh_post_ping_and_clock(world):
    actor, _ = await duel(world)
    await world.wait(hours=11)
    panel = await world.press(actor, await world.last_post(), "Play")
    take_backup(world)
    await world.pass_turn()
    await world.wait(hours=5)
    await restore(world)
    post = await world.last_post()
    assert "restored from a backup" in await said(world) and post.attachments
    assert f"{actor.mention} your turn" in post.content
    assert "moved on" in (await world.press(actor, panel, "Pass")).content
    await world.wait(hours=11, minutes=59)
    assert await turn_of(world) == 1 and (await world.stored()).row.rated
    await world.wait(minutes=1)
    assert await turn_of(world) == 2


async def test_a_match_whose_seed_is_out_is_called_off_and_a_moderator_can_give_its_result(world):
    await duel(world, turn=3)
    take_backup(world)
    await world.resign(world.bob)
    await restore(world)
    assert "no longer secret" in (await world.last_post()).content and not ratings(world)
    await world.press(world.mod, await world.ask(world.mod, "admin correct", match="1"), "Win for alice")
    assert ratings(world) == {"alice": (1, 0, 0), "bob": (0, 0, 1)}


async def test_a_match_is_unrated_if_the_bot_cannot_tell_whether_its_seed_is_out(world):
    await duel(world, turn=3)
    take_backup(world)
    await world.set_access(world.channel, world.guild.me, read_message_history=False)
    await restore(world)
    assert "now unrated" in await said(world)
    await world.resign(world.bob)
    assert not ratings(world)


async def test_no_number_is_used_twice_so_an_old_button_resigns_no_new_match(world):
    take_backup(world)
    assert await seat(world) == 1
    question = await world.ask(world.alice, "match resign")
    await restore(world)
    new = await seat(world)
    await world.ask(world.alice, "match resign")
    assert "no match #1" in (await world.press(world.alice, question, "Resign")).content
    assert new != 1 and not (await world.stored(new)).match.outcome


async def test_a_draw_offer_that_was_withdrawn_since_the_backup_does_not_come_back(world):
    await duel(world, turn=3)
    await world.ask(world.alice, "match draw")
    offer = await world.last_post()
    take_backup(world)
    await world.press(world.alice, offer, "Decline")
    await restore(world)
    assert "no longer open" in (await world.press_again(world.bob, offer, "Accept")).content
