"""Cataclysm through the real bot."""

import pytest

from bot.service.lifecycle import progress
from bot.service.matches.stored import load
from engine.cataclysm.rules.state import VILLAIN
from tests.thumb import intention, play_by_panel, tap_out
from tests.world import controls, labels


def is_asking(stored):
    return stored.match.status.interrupted is not None


def asking_everything(match):
    for seat in match.seats:
        for card in match.choices(seat, ("orders",)).options:
            match = match.play(seat, f"orders {card.token} ask")
    return match


def lying_in_wait(match, seat):
    """The Heroes stand still and keep their Will, so that whoever is asked first is unhurt."""
    if match.turn and seat != VILLAIN:
        return tuple(match.default_action(seat).split())
    return intention(match, seat)


def play_until_asked(tx):
    stored = load(tx, 1)
    while not is_asking(stored):
        match = stored.match = stored.restore(stored.row.snapshot)
        seat, match = match.waiting_on[0], asking_everything(match) if match.turn == 1 else match
        after = match.play_words(seat, lying_in_wait(match, seat))
        progress.advance(tx, stored, after, stored.seats[seat].user_id)
    return stored.match.status.interrupted


async def test_four_players_finish_by_the_panel_alone_with_a_restart_while_a_reaction_is_open(world):
    await world.begin_four()
    await play_by_panel(world, 1, lambda stored: stored.row.turn == 1)
    seat, card = (await world.stored()).match.view(None).roles.index("Nyx"), "smoke"
    holder = world.member((await world.stored()).seats[seat].user_id)
    await tap_out(
        world,
        holder,
        await world.press(holder, await world.last_post(), "Play"),
        1,
        seat,
        ("orders", card, "ask"),
    )
    await play_by_panel(world, 1, is_asking, lying_in_wait)
    asked, seat = await world.awaited()
    assert f"{asked.mention} you may react" in (await world.last_post()).content
    panel = await world.press(asked, await world.last_post(), "Play")
    await world.restart()
    await tap_out(world, asked, panel, 1, seat, intention((await world.stored()).match, seat))
    await play_by_panel(world, 1)
    assert (await world.stored()).match.outcome.winners and "Rematch" in labels(await world.last_post())


async def test_one_person_finishes_against_three_computer_seats(world):
    await world.ask(world.alice, "play", game="cataclysm", computer="easy")
    await play_by_panel(world, 1)
    assert (await world.stored()).match.outcome.winners and "Rematch" in labels(await world.last_post())


async def test_three_heroes_in_one_pair_of_hands_are_one_sitting_with_one_ping(world):
    lobby = await world.ask(world.alice, "play", game="cataclysm", opponent=world.bob)
    for actor, label in (
        (world.alice, "Join Heroes"),
        (world.alice, "Join Heroes"),
        (world.bob, "Accept"),
        (world.alice, "Start"),
    ):
        await world.press(actor, lobby, label)
    await world.reach_turn(1)
    while (await world.awaited())[0] is world.alice:
        await world.pass_turn()
    pings = len(world.pings(world.alice))
    await world.pass_turn()
    posts, seats = len(await world.posts()), set()
    panel = await world.press(world.alice, await world.last_post(), "Play")
    while (awaited := await world.awaited())[0] is world.alice:
        assert any(control["custom_id"].startswith(f"panel:1:{awaited[1]}:") for control in controls(panel))
        action = (await world.stored()).match.default_action(awaited[1])
        panel, _ = await tap_out(world, world.alice, panel, 1, awaited[1], tuple(action.split()))
        seats.add(awaited[1])
    assert seats == {0, 1, 2}
    orders = await world.press(world.alice, panel, "Orders")
    orders = await world.press(
        world.alice, orders, next(label for label in labels(orders) if "seat 1" in label)
    )
    assert controls(orders)[0]["custom_id"].startswith("panel:1:0:")
    assert len(await world.posts()) == posts + 1 and len(world.pings(world.alice)) == pings + 1


@pytest.mark.parametrize(("pace", "hours", "turn_hours"), [("12h", 8, 12), ("7d", 24, 168)])
async def test_a_missed_reaction_is_declined_with_no_strike_while_the_actors_clock_waits(
    world, pace, hours, turn_hours
):
    await world.begin_four(pace=pace)
    await world.app.outbox.stop(grace=0)
    await world.app.write(play_until_asked)
    world.sql("DELETE FROM outbox WHERE id < (SELECT max(id) FROM outbox)")
    await world.restart()
    stored = await world.stored()
    actor = world.member(stored.seats[stored.match.status.interrupted].user_id)
    world.sql("UPDATE seats SET budget = budget - 3600 WHERE user_id = ?", actor.id)  # An hour already spent.
    assert world.clock.stamp(hours=hours) in (await world.last_post()).content
    while is_asking(await world.stored()):
        await world.wait(hours=hours)
    after = await world.stored()
    assert after.row.turn == stored.row.turn and not any(seat.strikes for seat in after.seats)
    assert world.clock.stamp(hours=turn_hours - 1) in world.pings(actor)[-1]


async def test_a_hero_who_resigns_is_handed_on_and_the_last_one_concedes(world):
    await world.begin_four()
    for actor in (world.alice, world.bob, world.carol):
        assert not (await world.stored()).match.outcome
        await world.press(actor, await world.ask(actor, "match resign"), "Resign")
    assert (await world.stored()).match.outcome.winners == (3,)
