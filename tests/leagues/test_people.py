"""Who may organise and enter a league, and what comes of leaving one."""

import json

import pytest

from bot.errors import Refusal
from bot.service.accounts import privacy
from bot.service.leagues import organising
from bot.service.leagues.organising import read_points
from bot.tournament import Points
from tests.leagues.season import Season, spreadsheet
from tests.world import labels


async def test_a_named_role_organises_but_never_rules_on_its_own_match(world):
    role = world.guild.create_role("organisers")
    erin = world.guild.add_member(world.env.create_user("erin"), roles=[role])
    refused = await world.ask(erin, "league create", name="Cup", game="soul-gems", format="swiss")
    assert "for organisers" in refused.content and refused.ephemeral
    await world.ask(world.mod, "admin organisers", role=role)
    season = await Season.open(world, [erin, world.alice, world.bob, world.carol], rated=False)
    for label in ("Start", "Options"):
        assert "for organisers" in (await world.press(world.alice, season.post, label)).content
    options = await world.press(erin, season.post, "Options")
    for choice in ("3/1/0", "10 days", "1 day a turn", "3 rounds"):
        options = await world.choose(erin, options, choice)
    for term in ("win 3, draw 1", "10 days apart", "1 day a turn", "3 rounds", "Unrated"):
        assert term in season.post.content
    await world.press(erin, season.post, "Start")
    assert "already started" in (await world.choose(erin, options, "2/1/0")).content

    own, other = await season.match_of(erin), await season.match_of(world.alice)
    for command, given in (
        ("correct", {"match": str(own)}),
        ("remove", {"player": world.bob}),
        ("replace", {"player": world.bob, "to": world.dave}),
    ):
        assert "another" in (await world.ask(erin, f"league {command}", **given)).content
    assert "Hint" not in labels(await world.press(erin, await world.last_post(own), "Play"))
    await world.press(erin, await world.ask(erin, "league correct", match=str(other)), "Win for carol")
    asked = await world.ask(erin, "match substitute", computer=True, match=str(own))
    assert "In the league it is a loss" in asked.content
    await world.press(erin, asked, "Give it up")
    assert await season.points() == {"bob": 3, "carol": 3, "erin": 0, "alice": 0}


async def test_a_replacement_consents_and_takes_over_the_points_and_the_live_match(world):
    alice, bob, carol = world.alice, world.bob, world.carol
    dave, erin = world.dave, world.server.join("erin")
    season = await Season.start(world, [alice, bob, dave, erin], rounds=2)
    season.people[carol.id] = carol
    await season.play_round()
    final = await season.match_of(alice)
    await world.ask(world.mod, "league replace", player=alice, to=carol)
    (offer,) = season.said("will you take over")
    assert world.pings(carol) and alice in (await season.live())[final]
    assert "not on offer to you" in (await world.press(dave, offer, "Take")).content
    turns = await world.ask(carol, "turns")
    assert "Waiting on you: 1" in turns.content and "a place on offer" in turns.content
    await world.press(carol, await world.press(carol, turns, "League #1"), "Take")
    assert set((await season.live())[final]) == {carol, bob}
    assert not labels(next(each for each in world.channel.history() if each.id == offer.id))
    assert "You were replaced" in (await world.ask(alice, "league join")).content
    await season.lose(final, bob)
    assert (await season.points())["carol"] == 2
    winners = [row["player"] for row in await season.rows() if row["result"] == "win"]
    assert winners == ["alice", "bob", "carol"]


async def test_a_friend_cannot_win_a_match_for_you(world):
    season = await Season.start(world, [world.alice, world.bob], rated=False)
    await world.hand_on(world.alice, world.carol)
    await season.lose(1, world.bob)
    assert await season.points() == {"alice": 0, "bob": 0}


async def test_late_entry_and_coming_back_earn_nothing_and_removal_is_for_good(world):
    alice, bob, carol, dave = world.alice, world.bob, world.carol, world.dave
    season = await Season.start(world, [alice, bob, carol], rounds=2)
    season.people[dave.id] = dave
    await world.press(carol, await world.ask(carol, "league withdraw"), "Withdraw")
    for actor in (carol, dave):
        await world.press(actor, season.post, "Join")
    stale = await world.ask(dave, "league withdraw")
    await season.play_round()
    assert await season.points() == {"alice": 1, "carol": 1, "bob": 0, "dave": 0}
    assert "no longer open" in (await world.press(dave, stale, "Withdraw")).content
    assert "too late" in (await world.ask(world.mod, "league join")).content
    await world.press(world.mod, await world.ask(world.mod, "league remove", player=dave), "Remove")
    assert (await season.points())["bob"] == 1
    assert "You were removed" in (await world.ask(dave, "league join")).content


async def test_whoever_made_a_block_is_warned_and_forfeits_rather_than_sit_with_them(world):
    await world.ask(world.alice, "settings", block=world.bob)
    season = await Season.open(world, [world.bob])
    assert "You have blocked someone" in (await world.press(world.alice, season.post, "Join")).content
    await world.press(world.mod, season.post, "Start")
    (call,) = season.said("needs an answer")
    assert "block" not in call.content and not world.pings(world.bob)
    assert "Nothing there" in (await world.press(world.bob, call, "See what")).content
    why = await world.press(world.alice, call, "See what")
    assert why.ephemeral and f"blocked {world.bob.mention}" in why.content

    people = [world.carol, world.alice, world.bob, world.dave]
    four = await Season.start(world, people, "swiss", "cataclysm", "Four")
    await world.wait(days=2)
    assert await season.points() == {"bob": 1, "alice": 0} and not await season.live()
    (seated,) = (await four.live()).values()
    assert set(seated) == {world.carol, world.bob, world.dave}


async def test_a_league_is_not_moved_out_of_a_players_sight(world):
    await Season.open(world, [world.alice, world.bob])
    other = world.guild.create_text_channel("other")
    await world.set_access(other, world.bob, view_channel=False)
    assert "bob cannot see this channel" in (await world.ask(world.mod, "league move", other)).content
    await world.set_access(other, world.bob)
    assert "now go here" in (await world.ask(world.mod, "league move", other)).content


async def test_entrants_are_limited_but_the_limit_of_live_matches_costs_no_league_match(world, monkeypatch):
    season = await Season.open(world, [])
    world.sql(
        "WITH RECURSIVE seeds(n) AS (SELECT 1 UNION SELECT n + 1 FROM seeds WHERE n < 255) "
        "INSERT INTO entrants "
        "(league_id, guild_id, number, user_id, name, handle, membership, from_round, champion, pseudonym, "
        "inherited, avoids, shut_out) "
        "SELECT 1, 1, n, n, ?, '', 'in', 0, 0, '', '[]', '[]', 0 FROM seeds",
        "W" * 32,
    )
    await world.press(world.alice, season.post, "Join")
    assert "256 players" in season.post.content and "more" in season.post.content
    assert "the limit is 256" in (await world.press(world.bob, season.post, "Join")).content

    small = await Season.open(world, [world.alice, world.carol], name="Small")
    await world.begin()
    monkeypatch.setattr("bot.service.lifecycle.starting.MAX_LIVE_MATCHES", 1)
    assert "You are in" in (await world.press(world.bob, small.post, "Join")).content
    await world.press(world.mod, small.post, "Start")
    assert len(await small.live()) == 1 and not any(row["ending"] for row in await small.rows())


async def test_cancelling_asks_first_and_lets_nobody_out_of_a_match(world):
    season = await Season.start(world, [world.alice, world.bob], rounds=2)
    await world.press(world.mod, await world.ask(world.mod, "league cancel"), "Cancel")
    await world.wait(days=0.1)
    assert "Cancelled" in season.post.content and await season.live()
    await season.play_round()
    assert not await season.live() and not season.said("champion")


async def test_exports_keep_names_as_text_and_erasure_leaves_the_table_whole(world):
    sly = world.server.join("=1+1")
    season = await Season.start(world, [sly, world.alice, world.bob], name="@everyone **Cup**", rounds=2)
    rows = [(row["player"], row["match"], row["result"], row["points"]) for row in await season.rows()]
    assert sorted(rows) == [("'=1+1", "1", "", ""), ("alice", "1", "", ""), ("bob", "", "bye", "1")]
    await season.play_round()
    results = await spreadsheet(await world.ask(world.mod, "admin export"))
    assert {(row["player"], row["result"], row["league"]) for row in results} == {
        ("'=1+1", "win", "'@everyone **Cup**"),
        ("alice", "loss", "'@everyone **Cup**"),
    }

    settings = await world.ask(sly, "settings")
    data = json.loads(await (await world.press(sly, settings, "Export")).attachments[0].read())
    assert [each["result"] for each in data["leagues"][0]["pairings"]] == ["win", None]
    await world.press(sly, await world.press(sly, settings, "Erase"), "Erase")
    assert await season.points() == {"bob": 2, "Former player": 1, "alice": 1}
    tables = world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    everything = str([world.sql(f"SELECT * FROM {name}") for (name,) in tables])
    assert str(sly.id) not in everything and "=1+1" not in everything
    assert "=1+1" not in season.post.attachments[0].description


@pytest.mark.parametrize(
    ("typed", "points"),
    [("3/1/0", Points(3, 1, 0, 3)), (" 1-½-0 ", Points(1, 0.5, 0, 1)), ("3, 2, 1, 2", Points(3, 2, 1, 2))],
)
def test_points_are_read_as_people_write_them(typed, points):
    assert read_points(typed) == points


@pytest.mark.parametrize("typed", ["", "3", "0/1/3", "1/1/1", "3/1/0/9", "nan/1/0", "-3/1/0"])
def test_points_that_make_no_sense_are_refused(typed):
    with pytest.raises(Refusal):
        read_points(typed)


async def test_erasing_ones_data_does_not_undo_a_removal(world):
    season = await Season.open(world, [world.alice, world.bob, world.carol])
    await world.press(world.mod, await world.ask(world.mod, "league remove", player=world.carol), "Remove")
    for actor in (world.bob, world.carol):
        await season.do(privacy.erase, actor.id)
    assert "You are in" in (await world.ask(world.bob, "league join")).content
    assert "cannot enter it again" in (await world.ask(world.carol, "league join")).content
    await season.do(organising.cancel, 1, world.mod.id)
    assert world.sql("SELECT DISTINCT pseudonym FROM entrants") == [("",)]
