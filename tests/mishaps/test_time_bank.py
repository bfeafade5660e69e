"""A bank of two days, plus six hours for each turn played."""

import pytest

from tests.mishaps.tables import duel, four, open_reaction, ratings, turn_of

pytestmark = pytest.mark.usefixtures("blank_boards")
BANK = "2d+6h"


async def has_left(world, actor, **span):
    return world.clock.stamp(**span) in (await world.ask(actor, "turns")).content


async def test_time_used_comes_off_the_bank_and_each_turn_adds_the_increment(world):
    first, second = await duel(world, pace=BANK)
    await world.wait(hours=10)
    await world.ask(first, "move", action="summon P a2")
    await world.ask(first, "match undo")
    await world.pass_turn()
    assert await has_left(world, second, hours=48)
    await world.wait(hours=1)
    await world.pass_turn()
    assert await has_left(world, first, hours=48 - 10 + 6)
    await world.pass_turn()
    assert await has_left(world, second, hours=48 - 1 + 6)


async def test_an_empty_bank_forfeits_at_once_after_a_reminder(world):
    idler, other = await duel(world, pace=BANK)
    await world.wait(hours=47, minutes=59)
    assert "reminder" in world.pings(idler)[-1] and not (await world.stored()).match.outcome
    await world.wait(minutes=1)
    assert f"{idler.name} has used all the time in the bank" in (await world.last_post()).content
    assert ratings(world) == {other.name: (1, 0, 0), idler.name: (0, 0, 1)}


async def test_quiet_hours_an_absence_and_an_outage_cost_the_bank_nothing(world):
    _, second = await duel(world, pace=BANK)
    await world.ask(second, "settings", quiet="22-8")
    await world.pass_turn()
    await world.wait(hours=24)  # 14 of them count.
    await world.ask(second, "away", days=3)
    await world.wait(days=3)
    world.clock.jump(days=5)
    await world.restart()
    await world.ask(second, "settings", quiet="off")
    await world.pass_turn()
    await world.pass_turn()
    assert await has_left(world, second, hours=48 - 14 + 6)


async def test_a_reaction_has_its_own_time_and_draws_on_nobodys_bank(world):
    acting = await open_reaction(world, BANK)
    before = await world.stored()
    asked = before.seats[before.match.waiting_on[0]]
    assert await has_left(world, world.member(asked.user_id), hours=8)
    while (await world.stored()).match.status.interrupted is not None:
        await world.wait(hours=8)
    actor = world.member(before.seats[acting].user_id)
    assert await has_left(world, actor, seconds=before.seats[acting].budget)
    while not (await world.stored()).seats[asked.seat].awaited:
        await world.pass_turn()
    assert asked.bank >= 48 * 3600 and await has_left(world, world.member(asked.user_id), seconds=asked.bank)


@pytest.mark.parametrize(("hours_used", "inherited"), [(8, 40), (47, 24)])
async def test_a_substitute_inherits_the_bank_but_at_least_a_day(world, hours_used, inherited):
    actor, _ = await duel(world, pace=BANK)
    await world.wait(hours=hours_used)
    await world.hand_on(actor, world.carol)
    assert await has_left(world, world.carol, hours=inherited)


async def test_a_substitutes_bank_is_not_charged_for_the_leavers_absence(world):
    actor, _ = await duel(world, pace=BANK)
    await world.ask(actor, "away", days=7)
    await world.wait(days=5)
    await world.hand_on(actor, world.carol)
    assert await has_left(world, world.carol, hours=48)


async def test_passing_a_seat_to_and_fro_puts_nothing_in_the_bank(world):
    actor, _ = await duel(world, pace=BANK)
    await world.hand_on(actor, world.carol)
    await world.wait(hours=47)
    await world.hand_on(world.carol, actor)
    assert await has_left(world, actor, hours=1)


async def test_a_hero_whose_bank_is_empty_loses_the_seat_and_the_side_plays_on(world):
    await four(world, pace=BANK, turn=1)
    while (await world.awaited())[0] is world.dave:
        await world.pass_turn()
    turn, (idler, number) = await turn_of(world), await world.awaited()
    for other in {world.alice, world.bob, world.carol} - {idler}:
        await world.ask(other, "away", days=7)
    await world.wait(hours=48)
    stored = await world.stored()
    assert stored.seats[number].stand_in and not stored.match.outcome and stored.row.turn >= turn
