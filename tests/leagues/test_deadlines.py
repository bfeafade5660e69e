"""What becomes of a match that is unfinished when its round ends."""

from tests.leagues.season import Season
from tests.mishaps.tables import invite_bot, remove_bot
from tests.world import labels


async def under_way(world, **options):
    """A league of one match, in its first turn. Gives who is awaited, and who is not."""
    season = await Season.start(world, [world.alice, world.bob], **{"pace": "none", "days": 4} | options)
    await world.reach_turn(1)
    awaited, _ = await world.awaited()
    return season, awaited, world.other(awaited)


async def test_whoever_sits_on_a_match_is_warned_and_then_loses_it(world):
    deadline = world.clock.stamp(days=4)
    season, staller, other = await under_way(world)
    assert "Round 1 of **Winter Cup**" in (first := (await world.posts())[0].content) and deadline in first
    await world.wait(days=3)
    assert f"{staller.user.name} 72.0 hours" in world.pings(staller)[-1]
    await world.restart()
    await world.wait(hours=23)
    assert await season.live() and len(season.said("its round ends", await world.place())) == 1
    await world.wait(hours=1)
    assert await season.points() == {other.user.name: 1, staller.user.name: 0}
    assert {row["ending"] for row in await season.rows()} == {"deadline"}
    assert not season.said("dropped")


async def test_going_away_while_ahead_on_time_does_not_win(world):
    season, slow, ahead = await under_way(world)
    await world.wait(days=1)
    await world.pass_turn()
    await world.ask(ahead, "away", days=7)
    await world.wait(days=3)
    assert await season.points() == {slow.user.name: 1, ahead.user.name: 0}


async def test_level_times_draw(world):
    season, _, _ = await under_way(world)
    await world.wait(days=2)
    await world.pass_turn()
    await world.wait(days=2, minutes=30)
    assert await season.points() == {"alice": 0.5, "bob": 0.5}
    assert season.said("share the title")


async def test_an_outage_an_extension_and_a_pause_each_put_the_deadline_off(world):
    season, _, _ = await under_way(world)
    extended = world.clock.stamp(days=4 + 5 + 2)
    world.clock.jump(days=5)
    await world.restart()
    await world.ask(world.mod, "league extend", days=2)
    assert extended in season.post.content and season.said("gave this round more time")
    await world.wait(days=5)
    await world.ask(world.mod, "admin pause", match="1")
    await world.wait(days=2)
    assert await season.live()
    await world.ask(world.mod, "admin resume", match="1")
    await world.wait(days=1)
    assert season.said("is the champion")


async def test_where_nobody_comes_nobody_scores_and_both_may_come_back(world):
    people = [world.alice, world.bob, world.carol, world.dave]
    season = await Season.start(world, people, game="whisperer", pace="none", days=1, rounds=3)
    await season.play_round(world.dave)
    await world.wait(days=1)
    assert await season.points() == {"alice": 1, "bob": 0, "carol": 0, "dave": 0}
    dropped = season.said("is dropped")
    assert len(dropped) == 2 and labels(dropped[0]) == ["Join again"]
    await world.press(world.dave, dropped[0], "Join again")
    await season.play_round()
    assert [row["round"] for row in await season.rows() if row["player"] == "dave"] == ["1", "3"]


async def test_a_damaged_match_does_not_hold_the_season_up(world):
    season = await Season.start(world, [world.alice, world.bob], pace="none", days=1)
    world.sql("UPDATE matches SET snapshot = '{'")
    await world.wait(days=1)
    assert season.said("It has no champion")


async def test_days_in_which_a_match_could_not_be_reached_are_given_back(world):
    season, _, _ = await under_way(world)
    await remove_bot(world)
    await world.wait(days=3)
    await invite_bot(world)
    await world.wait(days=1)
    assert world.clock.stamp(days=3) in season.post.content
    await world.wait(days=2, hours=23)
    assert await season.live()
    await world.wait(hours=1)
    assert season.said("is the champion")
