"""Clocks, over days and weeks of a simulated calendar."""

from datetime import UTC, datetime


def reminders(world, actor):
    return [text for text in world.pings(actor) if "reminder" in text]


async def turn_of(world):
    return (await world.stored()).row.turn


async def test_a_month_long_match(world):
    world.clock.moment = datetime(2026, 3, 3, 12, tzinfo=UTC)
    white, black = await world.begin_turn(pace="3d")

    # A reminder comes once, with a quarter of the time left.
    await world.wait(hours=53, minutes=59)
    assert not reminders(world, white)
    for _ in range(3):
        await world.wait(hours=1)
    await world.restart()
    assert len(reminders(world, white)) == 1
    await world.pass_turn()

    # A fortnight's holiday stops the clock, with two days still on it.
    await world.wait(days=1)
    await world.ask(black, "away", days=14)
    await world.wait(days=15)
    assert await turn_of(world) == 2 and not reminders(world, black)
    assert world.clock.stamp(days=1) in (await world.ask(black, "turns")).content
    await world.ask(black, "settings", timezone="Europe/Paris", quiet="22:00-08:00")
    await world.pass_turn()

    # A timeout plays the turn out.
    await world.wait(days=3, seconds=1)
    assert await turn_of(world) == 4 and "ran out of time" in (await world.last_post()).content
    world.clock.moment = datetime(2026, 3, 26, 12, tzinfo=UTC)
    await world.pass_turn()

    # Paris springs forward on the night of 28 March, so 08:00 there is 06:00 UTC rather than 07:00.
    world.clock.moment = datetime(2026, 3, 28, 22, tzinfo=UTC)
    pings = len(world.pings(black))
    await world.pass_turn()
    # 72 hours at 14 a day, from 08:00 on 29 March, run out at 10:00 on 3 April.
    deadline = datetime(2026, 4, 3, 8, tzinfo=UTC)
    assert f"<t:{deadline.timestamp():.0f}:" in (await world.last_post()).content
    await world.wait(hours=7, minutes=59)
    assert len(world.pings(black)) == pings
    await world.wait(minutes=1)
    assert len(world.pings(black)) == pings + 1
    world.clock.moment = deadline
    await world.wait(minutes=-1)
    assert await turn_of(world) == 6
    await world.wait(minutes=1)
    assert await turn_of(world) == 7

    # White played after the first timeout, so the next is a first again.
    await world.wait(days=3)
    assert await turn_of(world) == 8


async def test_a_second_timeout_in_a_row_forfeits(world):
    idler, other = await world.begin_turn(pace="12h")
    await world.wait(hours=12)
    await world.pass_turn()
    await world.wait(hours=12)
    assert f"{other.name} wins" in (await world.last_post()).content
    assert f"{idler.name} ran out of time twice" in (await world.last_post()).content


async def test_with_no_pace_nobody_is_timed_out(world):
    await world.begin_turn(pace="none")
    await world.wait(days=400)
    assert await turn_of(world) == 1 and "<t:" not in (await world.last_post()).content


async def test_only_an_opponent_can_give_time(world):
    actor, waiter = await world.begin_turn(pace="12h")
    assert "nobody to give time to" in (await world.ask(actor, "match extend")).content
    await world.ask(waiter, "match extend", hours=5)
    assert world.clock.stamp(hours=17) in (await world.last_post()).content
    await world.wait(hours=16)
    assert await turn_of(world) == 1
    await world.wait(hours=1)
    assert await turn_of(world) == 2


async def test_neither_undo_nor_new_quiet_hours_buy_time_this_turn(world):
    actor, _ = await world.begin_turn(pace="12h")
    await world.wait(hours=11)
    await world.ask(actor, "settings", quiet="23:00-11:00")
    await world.ask(actor, "move", action="summon P a2")
    await world.ask(actor, "match undo")
    await world.wait(hours=1)
    assert await turn_of(world) == 2


async def test_a_ping_held_for_the_night_is_dropped_if_its_player_has_moved(world):
    actor, waiter = await world.begin_turn()
    await world.ask(waiter, "settings", quiet="11-15")
    pings = len(world.pings(waiter))
    await world.pass_turn()
    await world.pass_turn()
    await world.wait(hours=4)
    assert len(world.pings(waiter)) == pings and actor.mention in (await world.last_post()).content


async def test_several_turns_in_one_night_make_one_morning_ping(world):
    _, waiter = await world.begin_turn()
    await world.ask(waiter, "settings", quiet="11-15")
    pings = len(world.pings(waiter))
    await world.ask(world.other(waiter), "match draw")
    await world.press(waiter, await world.last_post(), "Decline")
    await world.reach_turn(6)
    await world.wait(hours=4)
    assert len(world.pings(waiter)) == pings + 1


async def test_each_set_up_decision_has_its_own_clock_and_all_count_as_one_timeout(world):
    await world.begin("whisperer", pace="12h")
    await world.wait(hours=11)
    await world.pass_turn()
    assert world.clock.stamp(hours=12) in (await world.ask(world.bob, "move", action="deck fire")).content
    await world.begin("whisperer", pace="12h")
    while not (stored := await world.stored(2)).match.outcome:
        await world.wait(hours=12)
    assert stored.row.turn == 1 and not stored.row.rated
