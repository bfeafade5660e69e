"""Logging in, staying connected and stopping."""

import discord as discord_py

from tests.wire.people import text
from tests.wire.playing import begin, end_turn, is_post
from tests.wire.waiting import until


async def test_a_rejected_token_is_named_and_tried_once(discord):
    discord.launch(DISCORD_TOKEN="not.the.token")
    assert await discord.exit_code() == 1
    assert "rejected DISCORD_TOKEN" in discord.log and "not.the.token" not in discord.log
    assert len(discord.rest.requests) == 1


async def test_a_match_is_played_through_a_resume_and_a_new_session(discord):
    server = discord.add_server()
    alice, bob = server.join("alice"), server.join("bob")
    await discord.start_bot()
    assert discord.gateway.intents == discord_py.Intents(guilds=True)
    first, second = await begin(alice, bob)
    panel = await first.press(first.pings[-1], "Play")
    assert panel.is_ephemeral and panel.channel_id != server.channel
    await until(lambda: panel.attachments, "the panel's picture")
    assert panel.attachments[0]["description"]

    await discord.gateway.disconnect(resumable=True)
    asked_meanwhile = first.command("turns")
    await discord.gateway.reopen()
    assert "your turn" in text(await asked_meanwhile)
    assert (discord.gateway.sessions, discord.gateway.resumes) == (1, 1)
    await end_turn(first, second)

    await discord.gateway.disconnect(resumable=False)
    await discord.gateway.reopen()
    assert discord.gateway.sessions == 2
    await end_turn(second, first)
    assert len(discord.syncs) == 1


async def test_a_post_cut_off_by_sigterm_arrives_once_after_a_restart(discord):
    server = discord.add_server()
    players = server.join("alice"), server.join("bob")
    await discord.start_bot()
    first, second = await begin(*players)
    pings = len(second.pings)
    with discord.rest.holding(is_post) as held:
        await end_turn(first)
        await until(lambda: held, "the post")
        assert await discord.stop_bot() == 0
    assert "Stopped cleanly" in discord.log and discord.gateway.close_code == 1000
    # Discord had the whole request, so it posts it, though the bot never hears.
    await second.pinged(pings + 1)

    await discord.start_bot()
    nonce = held[0].body["nonce"]
    await until(
        lambda: [each.body["nonce"] for each in discord.rest.requests if is_post(each)].count(nonce) == 2,
        "a repeat",
    )
    await end_turn(second, first)
    assert len(second.pings) == pings + 1
    assert len(discord.syncs) == 1
