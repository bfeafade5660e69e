"""A result cannot be dodged, or passed to someone else."""

import json

import pytest

from bot.service.lifecycle import seating
from bot.service.ratings.model import Skill, rate
from bot.service.turns import draws
from bot.values import Score
from tests.mishaps.tables import (
    NEWCOMER,
    beat,
    duel,
    four,
    openskill,
    person,
    ratings,
    seat,
    shown,
    write,
)

pytestmark = pytest.mark.usefixtures("blank_boards")
WIN, DRAW, LOSS = (1, 0, 0), (0, 1, 0), (0, 0, 1)


async def erase(world, actor):
    question = await world.press(actor, await world.ask(actor, "settings"), "Erase my data")
    await world.press(actor, question, "Erase everything")


async def test_handing_a_rated_duel_to_the_computer_resigns_it_and_says_so_first(world):
    await duel(world, turn=20)
    question = await world.ask(world.alice, "match substitute", computer=True)
    assert "a loss for you, rated" in question.content and not ratings(world)
    await world.press(world.alice, question, "Give it up")
    assert ratings(world) == {"alice": LOSS, "bob": WIN}


async def test_erasing_oneself_from_a_rated_duel_gives_the_opponent_the_win(world):
    await duel(world, turn=3)
    await erase(world, world.alice)
    assert ratings(world) == {"bob": WIN}


@pytest.mark.parametrize(
    ("resigner", "expected"), [("carol", {"alice": LOSS, "bob": WIN}), ("bob", {"bob": LOSS})]
)
async def test_whoever_gives_up_a_seat_takes_its_loss_and_gains_nothing_by_its_win(world, resigner, expected):
    await duel(world, turn=3)
    offer = await world.ask(world.alice, "match substitute", to=world.carol)
    assert "rated loss for you" in offer.content and "nothing for you" in offer.content
    assert "not move your rating" in (await world.last_post()).content
    await world.press(world.carol, await world.last_post(), "Take the seat")
    await world.resign(getattr(world, resigner))
    assert ratings(world) == expected


async def test_a_substitute_is_told_whose_loss_it_would_be(world):
    await duel(world, turn=3)
    await world.hand_on(world.alice, world.carol)
    for command, options in (("match resign", {}), ("match substitute", {"to": world.dave})):
        assert "loss for alice" in (await world.ask(world.carol, command, **options)).content


async def test_taking_a_seat_back_does_not_shed_the_loss(world):
    await four(world, turn=5)
    await world.step_out(world.alice)
    await world.ask(world.alice, "match substitute", to=world.alice, match="1")
    for hero in (world.bob, world.carol, world.alice):
        await write(world, seating.resign, 1, person(hero))
    assert ratings(world) == {"alice": LOSS, "bob": LOSS, "carol": LOSS, "dave": WIN}


@pytest.mark.parametrize("heroes_win", [True, False])
async def test_heroes_cannot_leave_their_result_to_the_third(world, heroes_win):
    await four(world, turn=5)
    for leaver in (world.alice, world.bob):
        await world.ask(leaver, "match substitute", to=world.carol)
        assert (await world.stored()).seats_of(leaver.id)
        await world.press(world.carol, await world.last_post(), "Take the seat")
    await world.resign(world.dave if heroes_win else world.carol)
    lost = {"alice": LOSS, "bob": LOSS, "carol": LOSS, "dave": WIN}
    assert ratings(world) == ({"carol": WIN, "dave": LOSS} if heroes_win else lost)


async def test_a_moderators_stand_in_is_asked_and_is_not_rated(world):
    await duel(world, turn=3)
    await world.ask(world.mod, "admin substitute", match="1", seat=1, to=world.carol)
    assert (await world.stored()).people == {world.alice.id, world.bob.id}
    await world.press(world.carol, await world.last_post(), "Take the seat")
    await world.resign(world.carol)
    assert ratings(world) == {"alice": LOSS, "bob": WIN}


async def test_a_moderator_cannot_rule_on_a_rated_match_that_they_have_ever_sat_in(world):
    await seat(world, world.mod, world.bob, turn=3)
    assert "another moderator" in (await world.ask(world.mod, "admin pause")).content
    await world.hand_on(world.mod, world.carol)
    await erase(world, world.mod)
    for command in ("admin pause", "admin decide", "admin abort"):
        assert "another moderator" in (await world.ask(world.mod, command, match="1")).content
    assert not (await world.stored()).row.paused


async def test_erasing_opens_neither_the_opposite_seat_nor_one_that_a_moderator_barred(world):
    await four(world, friendly=True)
    await world.step_out(world.dave)
    removal = await world.ask(world.mod, "admin substitute", match="1", seat=2, computer=True)
    await world.press(world.mod, removal, "Remove")
    for actor, cause in ((world.dave, "both sides"), (world.bob, "cannot join")):
        await erase(world, actor)
        assert cause in (await world.ask(actor, "match substitute", match="1", seat=2, to=actor)).content


async def test_a_rating_ranks_below_the_others_until_it_has_met_three_opponents(world):
    for _ in range(5):
        await beat(world, world.alice, world.bob)
    for other in (world.alice, world.dave):
        await beat(world, other, world.carol)
    assert (
        "Soul Gems: **" in (stats := (await world.ask(world.carol, "stats")).content)
        and "(provisional)" in stats
    )
    await beat(world, world.bob, world.carol)
    _, first, *others = (await world.ask(world.bob, "leaderboard")).content.splitlines()
    assert first.startswith("1. carol") and "provisional" not in first
    assert others[0].startswith("2. alice") and "provisional" in others[0]


async def test_a_delayed_result_shows_its_own_rating_change(world):
    await duel(world, turn=3)
    held = f"/channels/{(await world.place()).id}/messages"
    world.env.inject_error("POST", held, status=503)
    await world.resign(world.bob)
    await beat(world, world.bob, world.alice)
    await world.wait(minutes=1)
    [won], [lost] = openskill([NEWCOMER], [NEWCOMER])
    expected = f"alice {shown(won)} ({shown(won) - 1000:+}), bob {shown(lost)} ({shown(lost) - 1000:+})"
    assert expected in (await world.last_post()).content


async def test_a_resignation_in_the_first_round_is_said_to_be_unrated_before_and_after(world):
    await duel(world)
    question = await world.ask(world.alice, "match resign")
    asked = question.content
    await world.press(world.alice, question, "Resign")
    for text in (asked, (await world.last_post()).content):
        assert "unrated" in text and "first round" in text
    assert not ratings(world)


async def test_a_draw_in_the_first_round_is_said_to_be_unrated_before_and_after(world):
    await duel(world)
    told = [(await world.ask(world.alice, "match draw")).content, (await world.last_post()).content]
    question = await world.ask(world.bob, "match draw")
    told.append(question.content)
    await world.press(world.bob, question, "Draw it")
    for text in (*told, (await world.last_post()).content):
        assert "unrated" in text and "first round" in text
    assert not ratings(world)


@pytest.mark.parametrize("game", ["soul-gems", "cataclysm"])
async def test_a_resignation_offered_as_unrated_lapses_once_it_would_be_rated(world, game):
    await (four(world, turn=1) if game == "cataclysm" else seat(world, game=game, turn=1))
    leaver = world.dave if game == "cataclysm" else world.alice
    question = await world.ask(leaver, "match resign")
    while (await world.stored()).match.status.round == 1:
        await world.pass_turn()
    assert "no longer open" in (await world.press(leaver, question, "Resign")).content


async def test_after_a_handover_each_turn_keeps_who_played_it(world):
    first, _ = await duel(world, turn=3)
    await world.hand_on(first, world.carol)
    await world.pass_turn()
    log = (await world.ask(world.dave, "match log", match="1")).content
    assert log.index(f"**{first.name}'s turn**") < log.index("carol takes over") < log.index("carol passes")
    assert log.count("carol passes") == log.count(f"{first.name} passes") == 1
    replay, frames = await world.ask(world.dave, "match replay", match="1"), []
    for _ in range((await world.stored()).row.frames - 1):
        frames.append(replay.content)
        replay = await world.press(world.dave, replay, "▶")
    assert first.name in frames[3] and "carol" not in "".join(frames[:4]) and "carol" in replay.content
    record = await (await world.ask(world.dave, "match export", match="1")).attachments[0].read()
    assert f"{first.name}, then carol" in json.loads(record)["players"]


def test_one_seat_against_three_counts_three_times_over():
    heroes, villain = [(25, 8), (28, 5), (20, 7)], (30, 4)
    theirs, (its, *_) = openskill(heroes, [villain] * 3)
    rated = rate([[Skill(*hero) for hero in heroes], [Skill(*villain)]], [Score.WIN, Score.LOSS])
    assert rated == [theirs, [its]] != openskill(heroes, [villain])


async def test_newcomers_at_a_table_of_four_are_an_even_match(world):
    await four(world, turn=5)
    for actor in (world.alice, world.bob, world.carol):
        await write(world, draws.offer, 1, person(actor))
    await write(world, draws.offer, 1, person(world.dave), True)
    (level, *_), _ = openskill([NEWCOMER] * 3, [NEWCOMER] * 3, ranks=(0, 0))
    assert world.sql("SELECT mu, sigma FROM ratings") == [pytest.approx(level)] * 4
