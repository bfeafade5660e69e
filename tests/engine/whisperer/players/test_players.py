from random import Random

import pytest

from engine.play.players import advise
from engine.play.simulation import Plan, opening, play_as, play_out, summarise
from tests.engine.whisperer.support import devotion, duel, me, side, souls


def after_turn(match, level):
    rng = Random(0)
    while match.waiting_on == (0,):
        match = play_as(level, match, 0, rng)
    return match


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_they_clear_the_way_and_win(level):
    match = duel("ash-hound ash-hound", "cinder-imp", hand="spark", total=devotion(1), foe=side(life=6))
    assert after_turn(match, level).outcome.winners == (0,)


def test_hard_finds_a_win_that_begins_with_a_loss():
    match = duel("powder-keg", "cloud-giant", hand="blood-rite", foe=side(life=2), deck="", life=4)
    assert after_turn(match, "hard").outcome.winners == (0,)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_they_pay_for_recursion_from_the_graveyard(level):
    match = after_turn(duel("iron-snail", hand="wraith", graveyard="kraken grave-rat ash-hound"), level)
    assert sorted(me(match).banished) == ["ash-hound", "grave-rat"] and len(souls(match)) == 2


def test_normal_orders_its_cards_for_sequence():
    match = duel(hand="cloud-giant dandelion-seed", total=devotion(4))
    assert sorted(souls(after_turn(match, "normal")).values()) == ["1/2", "6/6"]


@pytest.mark.parametrize(
    ("own", "enemy", "action", "why"),
    [
        ("ash-hound iron-snail", "", "charge player", "Attack the opponent"),
        ("iron-snail iron-snail", "hermit-crab", "charge b1 a1+a2", "A1 and A2 together destroy B1"),
        ("cloud-giant", "ash-hound", "charge b1", "A1 Cloud Giant destroys B1 Ash Hound"),
    ],
)
def test_normal_attacks_in_as_few_choices_as_it_can_and_says_so(own, enemy, action, why):
    match = duel(own, enemy)
    advice = advise(match.edition, "normal", 0, match.table(0), Random(0))
    assert " ".join(advice.words) == action and advice.why.startswith(why)


def test_normal_refills_devotion_that_it_can_spend():
    match = duel("windmill", hand="dragonfly", total=devotion(2), available=devotion(1))
    assert list(souls(after_turn(match, "normal"))) == ["a1"]


def test_normal_beats_easy_and_uses_every_way_to_pay():
    plan = Plan("whisperer", ("normal", "easy"), "test", plain=True)
    report = summarise(plan, (play_out(plan, number) for number in range(60)))
    assert report["wins"][0] > 33
    assert set(report["usage"]["price"]) == {"burst", "high-tide", "sequence", "recursion", "heavenborn"}
    assert report["usage"]["order"]["first"]["games"] == 60


def test_both_players_have_nearly_always_played_a_card_by_their_second_turn():
    plan, started = Plan("whisperer", ("easy", "easy"), "final", plain=True), 0
    for number in range(1000):
        match, rng = opening(plan, number)[0], Random(f"players:final:{number}")
        while match.turn <= 4:
            seat = match.waiting_on[0]
            match = play_as("easy", match, seat, rng)
        seats = {tally.seat for entry in match.log for tally in entry.tallies if tally.category == "card"}
        started += len(seats) == 2
    print(f"{started} of 1000")
    assert started >= 950
