"""/matches, /watch, the feed, replays and records."""

import json
import re

from engine.play.verification import verify
from tests.world import labels, menus, picture


def public(channel):
    return [message for message in channel.history() if not message.flags.ephemeral]


async def private_channel(world, name, *readers):
    channel = world.guild.create_text_channel(name)
    await world.set_access(channel, world.guild.default_role, view_channel=False)
    for reader in (world.guild.me, *readers):
        await world.set_access(channel, reader, view_channel=True)
    return channel


async def test_matches_lists_live_and_finished_ones_that_the_asker_can_see(world):
    await world.begin()
    await world.begin()
    await world.begin(where=await private_channel(world, "den", world.alice, world.bob))
    await world.press(world.bob, await world.ask(world.bob, "match resign", match="1"), "Resign")
    listing = await world.ask(world.carol, "matches")
    assert re.findall(r"Gems #(\d+)", listing.content) == ["2"]
    assert "no match #3" in (await world.ask(world.carol, "board", match="3")).content
    assert "bob resigned" in (await world.press(world.carol, listing, "Finished")).content
    assert (await world.choose(world.carol, listing, "Soul Gems #1")).attachments


async def test_a_long_list_of_matches_is_paged(world):
    for _ in range(10):
        await world.ask(world.alice, "play", game="soul-gems", computer="random")
    listing = await world.ask(world.carol, "matches")
    first = len(menus(listing)[0]["options"])
    assert (first, len(menus(await world.press(world.carol, listing, "Older"))[0]["options"])) == (8, 2)


async def test_watch_mirrors_posts_without_pings_until_stopped(world):
    await world.begin_turn()
    gallery = world.guild.create_text_channel("gallery")
    await world.ask(world.carol, "watch", gallery, match="1")
    await world.pass_turn()
    mirrored, original = public(gallery)[-1], await world.last_post()
    assert (
        len(public(gallery)) == 2
        and "<@" not in mirrored.content
        and labels(mirrored) == ["Inspect", "Replay", "Log", "Rules"]
    )
    assert await mirrored.attachments[0].read() == await original.attachments[0].read()
    await world.ask(world.carol, "watch", gallery, match="1", stop=True)
    await world.pass_turn()
    assert len(public(gallery)) == 2


async def test_watch_needs_leave_to_post_there(world):
    await world.begin()
    news = world.guild.create_text_channel("news")
    await world.set_access(news, world.carol, send_messages=False)
    assert "cannot post" in (await world.ask(world.carol, "watch", match="1", channel=news)).content


async def test_a_private_match_leaves_its_channel_only_by_a_moderators_leave(world):
    den = await private_channel(world, "den", world.alice, world.bob)
    await world.ask(world.mod, "admin feed", channel=world.channel)
    await world.begin(where=den)
    for actor, reveal in ((world.alice, False), (world.alice, True), (world.mod, False)):
        assert "cannot see" in (await world.ask(actor, "watch", match="1", reveal=reveal)).content
    assert not public(world.channel)
    nook = await private_channel(world, "nook", world.alice)
    await world.ask(world.alice, "watch", nook)
    await world.ask(world.mod, "watch", match="1", reveal=True)
    assert len(public(nook)) == len(public(world.channel)) == 1
    assert "Set-up" in (await world.press(world.carol, public(world.channel)[0], "Log")).content


async def test_a_mirror_stops_when_the_matchs_channel_is_made_private(world):
    await world.begin_turn()
    gallery = world.guild.create_text_channel("gallery")
    await world.ask(world.carol, "watch", gallery, match="1")
    await world.set_access(world.channel, world.carol, view_channel=False)
    await world.pass_turn()
    assert len(public(gallery)) == 1 and world.sql("SELECT * FROM watches") == []
    assert "cannot see" in (await world.press(world.carol, public(gallery)[0], "Log")).content


async def test_the_feed_gets_starts_and_results(world):
    feed = world.guild.create_text_channel("feed")
    await world.ask(world.mod, "admin feed", channel=feed)
    await world.begin_turn()
    await world.press(world.bob, await world.ask(world.bob, "match resign"), "Resign")
    start, result = public(feed)
    assert "alice v bob, has begun" in start.content and "bob resigned" in result.content


async def test_a_replay_steps_through_turns_and_shows_hands_only_at_the_end(world):
    await world.begin("whisperer")
    await world.reach_turn(3)
    replay = await world.ask(world.alice, "match replay")
    assert "1 of" in replay.content and [menu["placeholder"] for menu in menus(replay)] == ["Jump to…"]
    last = await world.press(world.alice, replay, "⏭")
    assert await last.attachments[0].read() == await (await world.last_post()).attachments[0].read()
    await world.press(world.bob, await world.ask(world.bob, "match resign"), "Resign")
    await world.press(world.alice, replay, "◀")
    assert "hand:" not in replay.attachments[0].description
    assert "hand:" in (await world.choose(world.alice, replay, "bob")).attachments[0].description
    film = await world.press(world.alice, replay, "Animate")
    assert (await picture(film)).n_frames >= 4 and film.attachments[0].filename.endswith(".gif")


async def test_an_export_holds_no_secret_until_the_match_is_over_and_then_verifies(world):
    await world.begin("whisperer")
    await world.reach_turn(2)
    live = json.loads(await (await world.ask(world.alice, "match export")).attachments[0].read())
    assert live["public_log"] and not {"seed", "log", "content"} & live.keys()
    await world.press(world.bob, await world.ask(world.bob, "match resign"), "Resign")
    finished = await (await world.ask(world.carol, "match export", match="1")).attachments[0].read()
    assert verify(finished, live["seed_hash"]).match.outcome.winners == (0,)
