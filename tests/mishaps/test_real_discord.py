"""Threads, hidden channels, command scopes and DMs, as Discord really has them. The rest is in tests/wire."""

import pytest
from simcord.enums import ChannelType

from tests.world import labels


async def thread_in(world, parent, *, private=False, known_to_the_bot=True):
    """A thread that Alice made, and that Bob is in."""
    backend = world.env.backend
    kind = ChannelType.PRIVATE_THREAD if private else ChannelType.PUBLIC_THREAD
    made = backend.create_thread(parent.id, "ours", world.alice.id, type=kind, broadcast=known_to_the_bot)
    made.thread_members[world.bob.id] = backend.now_iso()
    await world.env.settle()
    return next(thread for thread in parent.threads if thread.id == made.id)


async def archive(world, thread):
    world.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await world.env.settle()
    assert world.server.bot.get_channel(thread.id) is None


def commands_listed(world):
    """As the server's members see them: a command that is in two scopes shows twice."""
    listed = world.env.backend.visible_commands(user_id=world.alice.id, channel_id=world.channel.id)
    return [command["name"] for command in listed]


async def test_a_match_in_a_private_thread_asks_to_be_added_and_then_posts_at_once(world):
    await world.set_access(world.channel, world.guild.me, manage_threads=False)
    thread = await thread_in(world, world.channel, private=True, known_to_the_bot=False)
    begun = await world.ask(world.alice, "play", thread, game="soul-gems", computer="random")
    assert "Mention me" in begun.content and "moderator" not in begun.content
    panel = await world.press(world.alice, begun, "Play")
    assert "Mention me" in panel.content and "missing" not in panel.content

    backend = world.env.backend
    backend.announce_thread_create(backend.add_thread_member(thread.id, backend.bot_user.id))
    await world.env.settle()
    assert [post for post in await world.posts() if post.attachments]
    assert "Mention me" not in (await world.press(world.alice, begun, "Play")).content


async def test_a_match_in_a_private_thread_stays_private_once_it_is_archived(world):
    thread = await thread_in(world, world.channel, private=True)
    await world.begin(where=thread)
    await archive(world, thread)
    assert "no match #1" in (await world.ask(world.carol, "board", match="1")).content
    assert (await world.ask(world.bob, "board", match="1")).attachments


async def test_spectators_keep_a_match_whose_forum_post_is_archived(world):
    forum = world.guild.create_forum_channel("tables")
    post = await thread_in(world, forum)
    await world.begin(where=post)
    await world.ask(world.carol, "watch", match="1")
    await archive(world, post)
    assert "#1" in (await world.ask(world.carol, "matches")).content
    assert (await world.ask(world.carol, "board", match="1")).attachments
    copies = len([each for each in world.channel.history() if not each.flags.ephemeral])
    await world.pass_turn()
    assert len([each for each in world.channel.history() if not each.flags.ephemeral]) == copies + 1
    await world.set_access(forum, world.carol, view_channel=False)
    assert "no match #1" in (await world.ask(world.carol, "board", match="1")).content


async def test_a_post_that_is_unlocked_gets_its_match_back_at_once(world):
    post = await thread_in(world, world.guild.create_forum_channel("tables"))
    actor, waiter = await world.begin_turn(where=post)
    world.env.inject_error("POST", f"/channels/{post.id}/messages", status=403, code=160005, times=None)
    await world.ask(actor, "move", action="pass")
    assert waiter.mention not in (await world.last_post()).content
    world.env.backend.faults.clear()
    world.env.backend.edit_channel(post.id, {}, thread_metadata={"locked": False})
    await world.env.settle()
    assert waiter.mention in (await world.last_post()).content


async def hide_from_the_bot(world, channel):
    """Discord then tells the bot only that nobody may see it, whoever really can."""
    await world.set_access(channel, world.guild.me, view_channel=False)
    payload = {"id": channel.id, "guild_id": world.guild.id, "type": 0, "name": "hidden", "position": 0}
    everyone_denied = {"id": world.guild.id, "type": 0, "allow": "0", "deny": str(1 << 10)}
    world.env.backend.emit("CHANNEL_UPDATE", payload | {"permission_overwrites": [everyone_denied]})
    await world.env.settle()


async def test_a_channel_hidden_from_the_bot_is_not_blamed_on_the_opponent(world):
    await hide_from_the_bot(world, world.channel)
    for reply in (
        await world.ask(world.alice, "play", game="soul-gems", opponent=world.bob),
        await world.ask(world.alice, "play", game="soul-gems"),
        await world.ask(world.mod, "admin check"),
    ):
        assert "I am missing View Channel" in reply.content and "cannot see" not in reply.content


async def test_copies_resume_once_a_channel_is_no_longer_hidden_from_the_bot(world):
    stands = world.guild.create_text_channel("stands")
    actor, waiter = await world.begin_turn()
    await world.ask(world.carol, "watch", stands, match="1")
    copies = len(stands.history())
    await hide_from_the_bot(world, world.channel)
    await world.ask(actor, "move", action="pass")
    # Who can read the match is unknown meanwhile.
    assert len(stands.history()) == copies
    await world.set_access(world.channel, world.guild.me)
    await world.ask(waiter, "move", action="pass")
    assert len(stands.history()) == copies + 1


async def test_commands_are_listed_once_whichever_way_their_scope_changes(world):
    once = commands_listed(world)
    assert "play" in once and len(set(once)) == len(once)
    for dev_guild_id in (world.guild.id, None):
        world.server.bot.settings.dev_guild_id = dev_guild_id
        await world.restart()
        assert commands_listed(world) == once
        assert bool(world.env.backend.commands[None]) == (dev_guild_id is None)


@pytest.mark.parametrize("forgotten", ["command scope", "%command%"], ids=["released", "new"])
async def test_a_database_that_never_saw_the_development_server_clears_it_too(world, forgotten):
    once = commands_listed(world)
    world.server.bot.settings.dev_guild_id = world.guild.id
    await world.restart()
    world.sql("DELETE FROM facts WHERE key LIKE ?", forgotten)
    world.server.bot.settings.dev_guild_id = None
    await world.restart()
    assert commands_listed(world) == once


async def test_matches_go_on_while_discord_will_not_take_the_commands(world):
    actor, waiter = await world.begin_turn()
    world.sql("DELETE FROM facts WHERE key = 'synced commands'")
    world.env.inject_error("PUT", "/applications/*/commands", status=503, code=0)
    await world.restart()
    await world.ask(actor, "move", action="pass")
    assert waiter.mention in (await world.last_post()).content
    world.server.bot._tick.cancel()  # Or an hour of ticks would be run.
    await world.env.advance_time(3600)
    assert "play" in world.server.bot.command_ids


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_dms_are_tried_once_and_their_owner_is_told_once(world, code):
    _, waiter = await world.begin_turn()
    await world.ask(waiter, "settings", dm=True)
    inbox = f"/channels/{waiter.user.dm_channel.id}/messages"
    world.env.inject_error("POST", inbox, status=403, code=code, times=None)
    await world.reach_turn(5)
    assert [path for path, _ in world.sent()].count(inbox) == 1
    assert len([text for text in world.pings(waiter) if "cannot send you DMs" in text]) == 1

    world.env.backend.faults.clear()
    await world.ask(waiter, "settings", dm=True)
    await world.reach_turn(6)
    assert "Play" in labels(waiter.user.dm_channel.last_message)
