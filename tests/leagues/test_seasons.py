"""Whole seasons, from sign-up to champion."""

from collections import Counter

from tests.leagues.season import Season, crowd
from tests.world import labels, picture


async def test_sixteen_play_a_swiss_through_restarts_a_dropout_a_no_show_and_a_correction(world):
    people = crowd(world, 16)
    best, dropout, absent = people[0], people[13], people[15]
    season = await Season.open(world, [], pace="1d", rounds=4)
    season.people = {actor.id: actor for actor in people}
    for actor in people:
        assert "You are in" in (await world.press(actor, season.post, "Join")).content
    assert "16 players" in season.post.content
    await world.restart()
    await world.press(world.mod, season.post, "Start")
    assert len(await season.live()) == 8 and all(world.pings(actor) for actor in people)

    missed = await season.match_of(absent)
    (waiting,) = (actor for actor in (await season.live())[missed] if actor is not absent)
    await season.play_round(absent)
    while missed in await season.live():
        await season.act(missed, waiting)
        await world.wait(hours=25)
    assert any("missed a match, and is dropped" in text for text in world.pings(absent))

    await world.restart()
    asked = await world.ask(dropout, "league withdraw", league="winter  cup")
    assert f"loses #{await season.match_of(dropout)}" in asked.content
    await world.press(dropout, asked, "Withdraw")
    await world.press(world.mod, await world.ask(world.mod, "league correct", match="2"), "Draw")
    await season.play_round()
    await world.restart()
    await season.play_round()
    assert not season.said("champion")
    await season.play_round()

    (crowned,) = season.said("is the champion")
    assert "p01" in crowned.content and crowned.content in world.pings(best)
    assert (await picture(crowned)).size == (await picture(season.post)).size
    assert "🏆 p01" in season.post.content and "Join" not in labels(season.post)
    assert [len(season.said(f"round {number} is paired")) for number in (1, 2, 3, 4, 5)] == [1, 1, 1, 1, 0]
    rows = await season.rows()
    assert Counter(row["round"] for row in rows) == {"1": 16, "2": 15, "3": 14, "4": 14}
    assert [(row["result"], row["points"]) for row in rows if row["match"] == "2"] == [("draw", "0.5")] * 2
    assert [(row["round"], row["match"]) for row in rows if row["result"] == "bye"] == [("2", "")]
    assert [row["result"] for row in rows if row["player"] == "p16"] == ["loss"]
    assert [row["result"] for row in rows if row["player"] == "p14"] == ["loss", "loss"]
    matches = {row["match"] for row in rows} - {""}
    met = {frozenset(row["player"] for row in rows if row["match"] == match) for match in matches}
    assert len(met) == len(matches) == 29
    assert (await season.points())["p01"] == 4
    assert "🏆 p01" in (await world.ask(dropout, "league list")).content


async def test_six_share_the_villains_seat_evenly_in_a_cataclysm_league(world):
    people = crowd(world, 6)
    best = people[0]
    season = await Season.start(world, people, "round-robin", "cataclysm")
    for _ in range(2):
        live = await season.live()
        assert len(live) == 6 and all(len(set(seated)) == 3 for seated in live.values())
        for match_id, (*heroes, villain) in live.items():
            await season.lose(match_id, *(heroes if villain is best else [villain]))
        await world.restart()
    rows = await season.rows()
    assert set(Counter(row["player"] for row in rows if row["side"] == "Villain").values()) == {2}
    assert Counter(row["player"] for row in rows) == {actor.user.name: 6 for actor in people}
    assert len(season.said("**p01** is the champion")) == 1
    assert (await season.points())["p01"] == 6


async def test_a_cataclysm_swiss_drops_a_hero_who_never_came_though_the_team_won(world):
    people = crowd(world, 6)
    season = await Season.start(world, people, "swiss", "cataclysm", rounds=2, pace="12h")
    (first, seated), (second, others) = (await season.live()).items()
    absent, villain = seated[2], seated[3]
    await season.lose(second, others[3])
    while absent in (await season.live())[first]:
        for actor in [seated[0], villain] * 2:
            await season.act(first, actor)
        await world.wait(hours=13)
    await season.lose(first, villain)
    results = {row["player"]: row["result"] for row in await season.rows() if row["match"] == str(first)}
    assert results == {seated[0].user.name: "win", absent.user.name: "loss", villain.user.name: "loss"}
    assert {actor for table in (await season.live()).values() for actor in table} == {*people} - {absent}


async def test_eight_finish_a_round_robin_in_two_waves(world):
    await world.ask(world.mod, "admin threads", enabled=False)
    season = await Season.start(world, crowd(world, 8), "round-robin", "whisperer", points="3 1 0")
    assert len(await season.live()) == 16 and "Rounds 1–4 of 7" in season.post.content
    await season.play_round()
    assert len(await season.live()) == 12
    await season.play_round()
    assert list((await season.points()).values()) == [21, 18, 15, 12, 9, 6, 3, 0]
    assert season.said("**p01** is the champion")
    assert {row["side"] for row in await season.rows()} == {"seat 1", "seat 2"}


async def test_a_knockout_gives_byes_and_draws_to_the_better_seed(world):
    alice, bob, carol = people = [world.alice, world.bob, world.carol]
    season = await Season.start(world, people, "knockout")
    assert [set(seated) for seated in (await season.live()).values()] == [{bob, carol}]
    assert "alice has a bye" in season.said("round 1 is paired")[0].content
    assert "no late entries" in (await world.ask(world.dave, "league join")).content
    await world.ask(carol, "match draw")
    await world.press(bob, await world.last_post(1), "Accept")
    assert set((await season.live())[2]) == {alice, bob}
    await world.resign(alice, 2)
    assert "Final: bob beat alice" in season.post.attachments[0].description

    await world.press(world.mod, await world.ask(world.mod, "league correct", match="2"), "Win for alice")
    assert "**alice** is the champion" in season.said("corrected result has changed the title")[0].content
    assert [each.name for each in (await season.info()).champions] == ["alice"]

    await world.press(world.mod, await world.ask(world.mod, "league correct", match="1"), "Win for carol")
    (upset,) = season.said("waits for an organiser")
    assert "for organisers" in (await world.press(carol, upset, "Choose")).content
    asked = await world.press(world.mod, upset, "Choose")
    assert "strikes out #2" in asked.content
    await world.press(world.mod, asked, "Redraw")
    assert [set(seated) for seated in (await season.live()).values()] == [{alice, carol}]
