"""/away, /settings, ratings, and a person's own data."""

import json

import pytest

from tests.world import labels, picture


async def test_away_draws_on_a_yearly_allowance_and_unused_days_come_back(world):
    await world.begin_turn()
    assert "10 of your 30" in (await world.ask(world.alice, "away", days=20)).content
    assert "alice is away" in (await world.last_post()).content
    await world.wait(days=5)
    assert (
        "25 of your 30"
        in (await world.press(world.alice, await world.ask(world.alice, "away"), "I am back")).content
    )
    assert "25.0 of your 30" in (await world.ask(world.alice, "away", days=26)).content
    await world.wait(days=366)
    assert "30 of your 30" in (await world.ask(world.alice, "away")).content


async def test_settings_forgive_spelling_and_refuse_with_a_cause(world):
    reply = await world.ask(world.alice, "settings", timezone="new york", quiet="10pm to 7:30 AM")
    assert "York" in reply.content and "22:00 to 07:30" in reply.content
    assert "at most 12" in (await world.ask(world.alice, "settings", quiet="20-9", timezone="Paris")).content
    assert "Europe/Paris" in (await world.ask(world.alice, "settings", timezone="Europe/Pariss")).content
    assert "York" in (await world.ask(world.alice, "settings")).content
    assert (await world.alice.autocomplete(world.channel, "settings", "timezone", "lond"))[0][
        "value"
    ] == "Europe/London"


async def test_a_ping_can_be_copied_by_dm_and_played_from_there(world):
    actor, waiter = await world.begin_turn()
    await world.ask(waiter, "settings", dm=True)
    await world.ask(actor, "move", action="pass")
    (copy,) = waiter.user.dm_channel.history()
    await world.press(waiter.user, await world.press(waiter.user, copy, "Play"), "Pass")
    assert (await world.stored()).row.turn == 3


async def test_a_rated_result_moves_both_ratings_in_that_server_alone(world):
    await world.reach_turn(3, await world.begin())
    await world.resign(world.bob, 1)
    # One Plackett-Luce update from 25 ± 25/3 gives 27.635 or 22.365, each ± 8.0655.
    assert "alice 1138 (+138), bob 927 (-73)" in (await world.last_post()).content
    stats = await world.ask(world.carol, "stats", player=world.alice)
    assert "won 1, drew 0, lost 0" in stats.content and (await picture(stats)).width >= 900
    board = await world.ask(world.carol, "leaderboard")
    assert board.content.index("1. alice") < board.content.index("2. bob") and board.attachments
    abroad, channel = await world.elsewhere(world.alice)
    assert "has not finished" in (await world.ask(abroad, "stats", channel)).content


@pytest.mark.parametrize("why", ["friendly", "house rule", "computer", "too soon"])
async def test_some_matches_are_unrated(world, why):
    guest = {"computer": "easy"} if why == "computer" else {"opponent": world.bob}
    lobby = await world.ask(world.alice, "play", game="soul-gems", rated=why != "friendly", **guest)
    if why == "house rule":
        await world.set_options(world.alice, lobby, king_damage="lasts")
    if why != "computer":
        await world.press(world.alice, await world.press(world.bob, lobby, "Accept"), "Start")
    await world.reach_turn(2 if why == "too soon" else 3)
    await world.resign(world.alice, 1)
    assert (await world.stored()).match.outcome and world.sql("SELECT * FROM ratings") == []


async def test_heroes_and_the_villain_are_rated_apart(world):
    await world.reach_turn(5, await world.begin_four())
    await world.resign(world.dave, 1)
    rows = world.sql("SELECT side, wins, losses, mu > 25 FROM ratings ORDER BY side")
    assert rows == [("Heroes", 1, 0, 1)] * 3 + [("Villain", 0, 1, 0)]
    assert "Cataclysm, Villain" in labels(await world.ask(world.dave, "leaderboard", game="cataclysm"))


async def test_erasing_leaves_no_trace_of_a_person_and_spoils_no_match(world):
    await world.reach_turn(3, await world.begin())
    await world.resign(world.bob, 1)
    await world.begin_turn(rated=False)
    await world.ask(world.alice, "play", game="soul-gems")
    await world.ask(world.alice, "deck create", name="Mine")
    await world.ask(world.alice, "away", days=2)
    settings = await world.ask(world.alice, "settings", timezone="Paris", block=world.carol)
    data = json.loads(await (await world.press(world.alice, settings, "Export")).attachments[0].read())
    assert [
        len(data[part]) for part in ("settings", "saved", "ratings", "absences", "blocked", "matches")
    ] == [1, 1, 1, 1, 1, 3]
    await world.press(
        world.alice, await world.press(world.alice, settings, "Erase my data"), "Erase everything"
    )
    everything = str(
        [
            world.sql(f"SELECT * FROM {table}")
            for (table,) in world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
    )
    assert "alice" not in everything and str(world.alice.id) not in everything and "bob" in everything
    assert (await world.ask(world.bob, "match replay", match="1")).attachments
    assert await world.pass_turn(2) is world.bob
