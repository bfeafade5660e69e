"""Finding a game: /seek, open lobbies, the feed's adverts and Challenge."""

import json

import pytest

from bot.service import servers
from bot.service.lobbies import seeks
from bot.service.lobbies.seeks import Search
from bot.service.posts import adverts
from bot.values import Person, Venue
from engine.registry import find_game
from tests.world import answer, is_new_message, labels


def public(channel):
    return [message for message in channel.history() if not message.flags.ephemeral]


async def seek(world, actor, game="soul-gems", where=None, **options):
    return await world.ask(actor, "seek", where, game=game, **options)


async def holders(world, match_id=1):
    return [world.member(seat.user_id) for seat in (await world.stored(match_id)).seats]


def waiting(world):
    """The names in each seek."""
    query = "SELECT group_concat(name, ' ') FROM seekers GROUP BY seek_id"
    return [names for (names,) in world.sql(query)]


async def with_feed(world):
    feed = world.guild.create_text_channel("feed")
    await world.ask(world.mod, "admin feed", channel=feed)
    return feed


async def test_two_seeks_that_fit_meet_across_a_restart_and_the_match_starts_by_itself(world):
    assert "You are waiting" in (await seek(world, world.alice, pace="1d")).content
    await seek(world, world.bob, pace="7d")
    await seek(world, world.carol, "whisperer")
    assert waiting(world) == ["alice", "bob", "carol"]
    advert = public(world.channel)[0]
    await world.restart()
    assert "has begun: alice v dave" in (await seek(world, world.dave)).content
    row = (await world.stored()).row
    assert (row.pace, row.rated, row.place_id) == ("1d", True, advert.id)
    assert "has begun" in public(world.channel)[0].content and "Join" not in labels(public(world.channel)[0])
    assert len(world.pings(world.alice)) == 1 and waiting(world) == ["bob", "carol"]
    assert "no longer open" in (await world.press_again(world.carol, advert, "Join")).content


async def test_sides_are_honoured_and_those_who_take_either_fill_the_rest(world):
    assert "no such side" in (await seek(world, world.alice, side="villain")).content
    await seek(world, world.alice, "cataclysm", side="either")
    before = public(world.channel)[0]
    await seek(world, world.bob, "cataclysm", side="villain")
    await seek(world, world.carol, "cataclysm", side="villain")
    assert waiting(world) == ["alice bob", "carol"]
    assert "side is taken" in (await world.press_again(world.dave, before, "Join Villain")).content
    assert labels(public(world.channel)[0]) == ["Join Heroes", "Cancel my seek"]
    await world.press(world.dave, public(world.channel)[0], "Join Heroes")
    await seek(world, world.carol, "cataclysm", side="heroes")
    assert await holders(world) == [world.dave, world.carol, world.alice, world.bob]
    assert waiting(world) == [] and not any("wanted" in each.content for each in public(world.channel))


async def test_a_seek_is_shown_again_changed_cancelled_and_expires(world):
    await seek(world, world.alice, pace="1d")
    assert "1 day a turn" in (await seek(world, world.alice)).content
    await seek(world, world.alice, pace="7d")
    (advert,) = public(world.channel)
    assert "7 days a turn" in advert.content and waiting(world) == ["alice"]
    assert "not waiting" in (await world.press(world.bob, advert, "Cancel")).content
    mine = await world.press(world.alice, await world.ask(world.alice, "turns"), "My seeks")
    assert "cancelled" in (await world.press(world.alice, mine, "Cancel")).content
    assert not waiting(world) and not public(world.channel)

    await seek(world, world.bob)
    world.clock.jump(days=2)
    await world.restart()
    await world.wait(days=2, hours=23)
    assert waiting(world) == ["bob"], "the outage is given back"
    await world.wait(hours=2)
    (notice,) = public(world.channel)
    assert world.pings(world.bob) == [notice.content] and "expired" in notice.content and not waiting(world)


async def test_nobody_is_seated_at_a_pace_that_the_button_did_not_show(world):
    await seek(world, world.alice, pace="7d")
    shown = public(world.channel)[0]
    await seek(world, world.alice, pace="12h")
    assert "pace has changed" in (await world.press_again(world.bob, shown, "Join")).content


async def test_a_block_keeps_seekers_apart_even_when_it_is_made_while_they_wait(world):
    await world.ask(world.alice, "settings", block=world.bob)
    await seek(world, world.alice, "cataclysm")
    assert "cannot join" in (await world.press(world.bob, public(world.channel)[0], "Join")).content
    for actor in (world.bob, world.carol, world.dave):
        await seek(world, actor, "cataclysm")
    assert waiting(world) == ["alice carol dave", "bob"]
    await world.ask(world.carol, "settings", block=world.dave)
    await seek(world, world.mod, "cataclysm")
    assert waiting(world) == ["alice carol mod", "bob"] and "could not seat you" in world.pings(world.dave)[0]


async def test_a_seek_is_only_for_those_who_can_read_its_channel_when_it_fills(world):
    den, feed = world.guild.create_text_channel("den"), await with_feed(world)
    await world.set_access(den, world.bob, view_channel=False)
    await seek(world, world.alice, where=den)
    assert not public(feed) and "Join" not in labels(await world.ask(world.bob, "matches"))
    assert "cannot see" in (await world.press_id(world.bob, "seek-join:1")).content
    await seek(world, world.bob)
    assert waiting(world) == ["alice", "bob"]
    await world.set_access(den, world.alice, view_channel=False)
    world.guild.remove_member(world.bob)
    await seek(world, world.carol)
    assert waiting(world) == ["carol"] and world.sql("SELECT * FROM matches") == []


async def test_seeks_keep_to_the_allowed_channels_and_the_limit_on_live_matches(world, monkeypatch):
    hall = world.guild.create_text_channel("hall")
    await seek(world, world.alice, where=hall)
    await world.ask(world.mod, "admin channels", allow=world.channel)
    assert "cannot be opened" in (await seek(world, world.bob, where=hall)).content
    assert "no longer be opened" in (await world.press(world.bob, public(hall)[0], "Join")).content
    await seek(world, world.bob)
    assert waiting(world) == ["alice", "bob"]

    monkeypatch.setattr("bot.service.lifecycle.starting.MAX_LIVE_MATCHES", 1)
    await world.ask(world.bob, "play", game="soul-gems", computer="random")
    assert "live matches" in (await seek(world, world.bob, "whisperer")).content
    await seek(world, world.carol)
    assert waiting(world) == ["alice", "carol"] and "could not seat you" in world.pings(world.bob)[-1]


@pytest.mark.parametrize("command", ["seek", "play"])
async def test_the_feed_and_the_list_of_matches_offer_what_is_open_for_as_long_as_it_is(world, command):
    feed = await with_feed(world)
    await world.ask(world.alice, command, game="cataclysm")
    listing = await world.ask(world.bob, "matches")
    assert "alice" in listing.content and "There are none" not in listing.content
    await world.press(world.bob, listing, "Join Villain")
    (advert,) = public(feed)
    assert "bob" in advert.content and "Join Villain" not in labels(advert)
    await world.press(world.carol, advert, "Join Heroes")
    assert "carol" in public(world.channel)[0].content and "Start" not in labels(public(feed)[0])
    await world.press(world.dave, public(feed)[0], "Join Heroes")
    assert not any(message.components for message in public(feed))
    assert "Open to join" not in (await world.ask(world.bob, "matches")).content


async def test_every_open_lobby_can_be_reached_and_a_seeker_is_shown_some(world):
    for _ in range(7):
        await world.ask(world.alice, "play", game="cataclysm")
    await world.ask(world.alice, "play", game="soul-gems", opponent=world.carol)
    page = await world.press(world.bob, await world.ask(world.bob, "matches"), "All 7 open")
    assert page.content.count("lobby #") == 6
    assert (await world.press(world.bob, page, "▶")).content.count("lobby #") == 1
    assert (await seek(world, world.bob, "cataclysm")).content.count("lobby #") == 3


async def test_a_new_seek_pings_the_servers_role_no_more_often_than_it_allows(world):
    def pinged():
        bodies = [request.json for request in world.env.http_requests if is_new_message(request)]
        return [body["content"] for body in bodies if body.get("allowed_mentions", {}).get("roles")]

    role = world.guild.create_role("players", mentionable=True)
    await world.set_access(world.channel, world.guild.me, mention_everyone=False)
    for bad, cause in (
        (world.guild.default_role, "Everyone"),
        (world.guild.create_role("shy"), "cannot ping"),
    ):
        assert cause in (await world.ask(world.mod, "admin ping", role=bad)).content
    await world.ask(world.mod, "admin ping", role=role, hours=2)
    await seek(world, world.alice)
    await world.wait(minutes=119)
    await seek(world, world.bob, "whisperer")
    await world.wait(minutes=2)
    await seek(world, world.carol, "cataclysm")
    assert [text.split(" in ")[0] for text in pinged()] == [
        f"<@&{role.id}> **Soul Gems**",
        f"<@&{role.id}> **Cataclysm**",
    ]


async def test_a_seek_is_exported_and_erased_with_its_seeker(world):
    await seek(world, world.alice, "cataclysm", pace="1d")
    await seek(world, world.bob, "cataclysm")
    settings = await world.ask(world.alice, "settings")
    data = json.loads(await (await world.press(world.alice, settings, "Export")).attachments[0].read())
    assert [(each["game"], each["pace"]) for each in data["seeks"]] == [("cataclysm", "1d")]
    await world.press(world.alice, await world.press(world.alice, settings, "Erase"), "Erase everything")
    assert waiting(world) == ["bob"] and "alice" not in public(world.channel)[0].content


async def test_right_clicking_a_member_challenges_them(world):
    async def right_click(target):
        return answer(await world.alice.context_menu(world.channel, "Challenge", target))

    assert "yourself" in (await right_click(world.alice)).content
    lobby = await world.press(world.alice, await right_click(world.bob), "Whisperer")
    assert not lobby.ephemeral and len(world.pings(world.bob)) == 1
    await world.press(world.bob, await world.press(world.bob, lobby, "Accept"), "Start")
    assert await holders(world) == [world.alice, world.bob] and (await world.stored()).row.game == "whisperer"


async def test_a_rematch_swaps_sides_and_passes_a_lone_seat_round_a_team(world):
    await world.begin()
    await world.begin_four()
    for match_id, loser in ((1, world.bob), (2, world.dave)):
        await world.resign(loser, match_id)
        await world.press(loser, await world.last_post(match_id), "Rematch")
    assert await holders(world, 3) == [world.bob, world.alice]
    assert await holders(world, 4) == [world.bob, world.carol, world.dave, world.alice]


async def test_a_removed_servers_seeks_adverts_and_notes_go_with_the_rest_of_its_data(world):
    await with_feed(world)
    await world.begin()
    await world.alice.submit_modal(await world.press_id(world.alice, "notes:1:0"), {"own": "Mine"})
    await world.ask(world.carol, "play", game="whisperer")
    await seek(world, world.dave)
    tables = ("notes", "seeks", "seekers", "adverts")
    assert all(world.sql(f"SELECT * FROM {table}") for table in tables)
    await world.app.write(servers.note_membership, [world.guild.id], False)
    await world.app.write(servers.forget, world.guild.id)
    assert not any(world.sql(f"SELECT * FROM {table}") for table in tables)


async def test_an_advert_whose_seek_fills_while_it_is_being_posted_is_taken_down(world, monkeypatch):
    def search(actor):
        venue = Venue(world.guild.id, world.channel.id)
        return Search(Person(actor.id, "someone"), find_game("soul-gems"), venue, None, lambda home: True)

    def filled_meanwhile(tx, *arguments):
        seeks.seek(tx, search(world.bob))
        posted(tx, *arguments)

    posted = adverts.posted
    monkeypatch.setattr(adverts, "posted", filled_meanwhile)
    await seek(world, world.alice)
    assert await holders(world) == [world.alice, world.bob]
    assert not any("wanted" in each.content for each in public(world.channel))
