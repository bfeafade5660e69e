"""Servers that the bot is not in, or cannot reach for a while."""

import pytest

from tests.wire.people import text
from tests.wire.playing import begin, end_turn, is_post, resign
from tests.wire.waiting import Patience, until


async def test_a_server_with_the_commands_but_not_the_bot_is_given_the_invite_link(discord):
    server = discord.add_server()
    alice = server.join("alice")
    discord.backend.remove_member(server.id, discord.backend.bot_user.id)
    await discord.start_bot()
    (sync,) = discord.syncs
    assert sync.body and all(each["integration_types"] == [0] for each in sync.body)
    assert all(each["contexts"] in ([0], [0, 1]) for each in sync.body)
    answer = await alice.command("play", game="soul-gems", computer="easy")
    assert answer.is_ephemeral and "https://discord.com/oauth2/authorize?client_id=" in text(answer)
    assert "#1" not in text(await alice.command("matches"))


@pytest.mark.parametrize("how", ["in a new session", "in an outage"])
async def test_posts_copies_and_feed_lines_wait_for_a_server_that_is_unavailable(discord, how):
    server = discord.add_server()
    alice, bob, mod = server.join("alice"), server.join("bob"), server.join("mod", moderator=True)
    stands, feed = server.add_channel("stands"), server.add_channel("feed")
    await discord.start_bot()
    await mod.command("admin feed", channel=feed)
    # One post to each of the three is kept on its way, so that the result falls due only afterwards.
    with discord.rest.holding(lambda request: request.matches(f"POST /channels/{feed}/*")):
        first, second = await begin(alice, bob)
        await mod.command("watch", stands, match="1")
        with discord.rest.holding(is_post) as held:
            await end_turn(first)
            await resign(second)
            await until(lambda: len({each.path for each in held}) == 2, "a post and its copy")
            if how == "in an outage":
                discord.gateway.lose(server)
            else:
                await discord.gateway.disconnect(resumable=False)
                discord.gateway.unavailable.add(server.id)
                await discord.gateway.reopen()
            await mod.command("help")
    await until(lambda: discord.log.count("is blocked") >= 3, "all three to fall due")
    assert not [each for each in server.posts() if "resign" in text(each)]

    discord.gateway.restore(server)
    places = server.channel, stands, feed
    await until(lambda: all("resign" in text(server.posts(each)[-1]) for each in places), "the result")


async def test_a_removal_that_the_bot_was_disconnected_for_is_noticed(discord):
    server, other = discord.add_server(), discord.add_server("Other")
    players = server.join("alice"), server.join("bob")
    await discord.start_bot()
    first, _ = await begin(*players)
    await discord.gateway.disconnect(resumable=False)
    discord.backend.remove_member(server.id, discord.backend.bot_user.id)
    await discord.gateway.reopen()
    await until(lambda: discord.log.count("Ready as") == 2, "the new session")
    assert "in 1 servers" in discord.log.rpartition("Ready as")[2]
    elsewhere = other.admit(first)
    patience = Patience("the removal to be noted")
    while "cannot reach" not in text(await elsewhere.command("turns")):
        patience.check()
