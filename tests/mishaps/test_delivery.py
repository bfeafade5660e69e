"""Posts that Discord will not take."""

import re
from collections import defaultdict

import pytest

from bot.service.lifecycle.starting import start_match
from bot.service.posts import letters, sending
from bot.values import Person, Terms, Venue
from engine.registry import find_game
from tests.world import labels

MESSAGES = "/channels/*/messages"


async def test_an_archived_thread_is_reopened(world):
    actor, waiter = await world.begin_turn()
    thread = await world.place()
    world.env.inject_error("POST", MESSAGES, status=400, code=50083)
    await world.ask(actor, "move", action="pass")
    assert (f"/channels/{thread.id}", {"archived": False}) in world.sent()
    assert (await world.place()).id == thread.id
    assert waiter.mention in (await world.last_post()).content


@pytest.mark.parametrize("fate", ["locked", "deleted"])
@pytest.mark.parametrize("threads_left", [True, False])
async def test_play_leaves_a_lost_thread_with_a_fresh_board(world, fate, threads_left):
    actor, waiter = await world.begin_turn()
    old = await world.place()
    if fate == "locked":
        world.env.inject_error("POST", f"/channels/{old.id}/messages", status=403, code=160005, times=None)
    else:
        world.env.backend.delete_channel(old.id)
    if not threads_left:
        world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await world.ask(actor, "match draw")
    new = await world.place()
    assert new.id != old.id and new.is_thread == threads_left
    assert any(post.attachments for post in await world.posts())
    await world.ask(actor, "move", new, action="pass")
    assert waiter.mention in (await world.last_post()).content


async def test_a_match_whose_channel_is_deleted_can_be_moved(world):
    doomed = world.guild.create_text_channel("doomed")
    await world.ask(world.mod, "admin threads", enabled=False)
    actor, waiter = await world.begin_turn(where=doomed, pace="12h")
    world.env.backend.delete_channel(doomed.id)
    await world.ask(actor, "move", action="pass")
    await world.wait(days=3)
    panel = await world.press(waiter, await world.ask(waiter, "turns"), "Soul Gems")
    assert "channel is gone" in panel.content
    await world.press(waiter, panel, "Move it here")
    assert (await world.place()).id == world.channel.id and (await world.stored()).row.turn == 2
    assert waiter.mention in (await world.last_post()).content


async def test_a_permission_missing_at_the_start_is_named(world):
    await world.set_access(world.channel, world.guild.me, attach_files=False)
    reply = await world.ask(world.alice, "play", game="soul-gems", computer="random")
    assert "missing Attach Files" in reply.content
    assert "missing Attach Files" in (await world.ask(world.mod, "admin check")).content
    await world.set_access(world.channel, world.guild.me)
    assert (await world.posts())[0].attachments


async def test_without_leave_to_make_threads_the_match_plays_in_the_channel(world):
    await world.set_access(world.channel, world.guild.me, create_public_threads=False)
    await world.begin()
    assert (await world.place()).id == world.channel.id and (await world.last_post()).attachments


async def test_a_permission_lost_mid_match_stops_the_clock_and_loses_no_post(world):
    actor, waiter = await world.begin_turn(pace="12h")
    posts = await world.posts()
    await world.set_access(world.channel, world.guild.me, send_messages_in_threads=False)
    await world.ask(actor, "move", action="pass")
    await world.wait(days=5)
    assert (await world.stored()).row.turn == 2
    assert "missing Send Messages in Threads" in (await world.press(waiter, posts[-1], "Play")).content
    await world.ask(waiter, "move", action="pass")
    await world.set_access(world.channel, world.guild.me)
    first, second = (await world.posts())[len(posts) :]
    assert waiter.mention in first.content
    assert actor.mention in second.content and world.clock.stamp(hours=12) in second.content


async def test_a_refusal_that_the_cache_did_not_foresee_is_retried_slowly(world):
    actor, waiter = await world.begin_turn(pace="12h")
    world.env.inject_error("POST", MESSAGES, status=403, code=50013, times=None)
    tried = len(world.pings(waiter))
    await world.ask(actor, "move", action="pass")
    for _ in range(20):
        await world.wait(seconds=15)
    assert len(world.pings(waiter)) - tried == 3
    await world.wait(days=2)
    world.env.backend.faults.clear()
    await world.wait(hours=1)
    assert (await world.stored()).row.turn == 2 and waiter.mention in (await world.last_post()).content


async def test_closed_dms_hold_nothing_up(world):
    actor, waiter = await world.begin_turn()
    await world.ask(waiter, "settings", dm=True)
    world.env.inject_error(
        "POST", f"/channels/{waiter.user.dm_channel.id}/messages", status=403, code=50007, times=None
    )
    await world.ask(actor, "move", action="pass")
    assert waiter.mention in (await world.last_post()).content
    assert world.sql("SELECT * FROM outbox") == []


async def test_the_seat_of_someone_who_has_left_can_be_filled(world):
    gone, stayer = await world.begin_turn()
    number = (await world.stored()).seat_of(gone.id).seat + 1
    assert (
        "Only its holder"
        in (await world.ask(stayer, "match substitute", to=world.carol, seat=number)).content
    )
    world.guild.remove_member(gone)
    await world.ask(stayer, "match substitute", to=world.carol, seat=number)
    panel = await world.press(world.carol, await world.last_post(), "Take the seat")
    await world.press(world.carol, panel, "Pass")
    assert (await world.stored()).row.turn == 2


def three_posts(tx, world):
    """A match with its first post and two notices waiting to be sent."""
    alice, bob = (Person(actor.id, actor.name) for actor in (world.alice, world.bob))
    venue = Venue(world.guild.id, world.channel.id, in_place=True)
    stored = start_match(tx, Terms(find_game("soul-gems"), venue), [alice, bob])
    for text in ("second", "third"):
        sending.tell_table(tx, stored, letters.Verbatim(text))


@pytest.mark.usefixtures("blank_boards")
async def test_with_fifty_matches_due_presses_are_answered_and_every_post_arrives_in_order(
    world, monkeypatch
):
    async def hang_up(*_, **__):
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr("discord.PartialMessageable.send", hang_up)
        for _ in range(50):
            await world.app.write(three_posts, world)
        await world.app.outbox.drain()
    for status in (429, 503):
        world.env.inject_error("POST", MESSAGES, status=status, times=50)
        await world.wait(minutes=5)
        assert (await world.ask(world.alice, "board", match="7")).attachments
    assert not [message for message in world.channel.history() if not message.flags.ephemeral]
    await world.wait(minutes=5)
    arrived = defaultdict(list)
    for post in await world.posts():
        arrived[re.search(r"#(\d+)", post.content)[1]].append(
            "board" if post.attachments else post.content.split()[-1]
        )
    assert list(arrived.values()) == [["board", "second", "third"]] * 50


async def test_a_post_that_is_sent_again_keeps_its_nonce(world):
    actor, _ = await world.begin_turn()
    world.env.inject_error("POST", MESSAGES, status=503)
    await world.ask(actor, "move", action="pass")
    await world.wait(minutes=1)
    *_, before, failed, repeated = [body["nonce"] for _, body in world.sent() if "nonce" in body]
    assert failed == repeated != before


@pytest.mark.parametrize("rejections", [1, 2])
async def test_a_rejected_post_goes_again_without_names_and_is_then_skipped(world, rejections):
    actor, waiter = await world.begin_turn()
    world.env.inject_error("POST", MESSAGES, status=400, code=200000, times=rejections)
    await world.ask(actor, "move", action="pass")
    post = await world.last_post()
    assert waiter.mention in post.content and "Play" in labels(post)
    assert bool(post.attachments) == (rejections == 1)
    assert actor.name not in post.content + "".join(file.description for file in post.attachments)
    await world.ask(waiter, "move", action="pass")
    assert actor.mention in (await world.last_post()).content and (await world.last_post()).attachments
