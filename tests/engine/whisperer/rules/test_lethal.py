"""The search for a win that is certain this turn."""

from functools import partial
from random import Random
from unittest.mock import ANY

import pytest

from engine.play.simulation import play_as
from engine.whisperer.rules import lethal
from engine.whisperer.rules.lethal import certain_win
from tests.engine.whisperer.support import crowded_duel, devotion, duel, side, with_secrets_changed


def search(match, *limit):
    return certain_win(match.edition.rules.field(match.table(0).state), *limit)


def wins(match, level):
    rng = Random(0)
    while match.waiting_on == (0,):
        match = play_as(level, match, 0, rng)
    return bool(match.outcome) and match.outcome.winners == (0,)


# Each with the most life that it takes for certain, worked out by hand.
POSITIONS = {
    "two swifts at the player": (partial(duel, "", "kraken", hand="spark thunderbolt"), 6),
    "a cheap card for Sequence": (
        partial(duel, hand="dandelion-seed thunderbolt", total=devotion(0, wind=1)),
        4,
    ),
    "Burst pays for all three": (
        partial(duel, hand="fireball fireball spark", total=devotion(0, fire=5)),
        10,
    ),
    "a bonus on Flurry": (partial(duel, "dragonfly", "kraken", hand="featherstep"), 8),
    "Overwhelm on the weakest": (partial(duel, "ash-hound", "kraken wisp", hand="battle-fury"), 5),
    "a Downfall": (partial(duel, "powder-keg", "kraken"), 2),
    "Heavenborn after attacking": (partial(duel, "salamander", hand="valkyrie"), 10),
    "the end of the turn, with dice": (partial(duel, "volcano", "kraken kraken"), 2),
    "Rush from the graveyard": (partial(duel, hand="raise-the-dead", graveyard="phoenix"), 5),
    "Recursion spares what is revived": (partial(duel, hand="lich-king", graveyard="cinder-imp kraken"), 2),
    "no card that is yet to be drawn": (partial(duel, hand="ripple", deck="spark " * 5), 1),
    "no lucky pick": (partial(duel, "thunderhead ash-hound", "wisp iron-snail-3 ", hand="dandelion-seed"), 3),
    "no soul that milling may hide": (
        partial(duel, hand="grave-rat raise-the-dead", deck="cinder-imp " * 5, graveyard="wisp"),
        0,
    ),
}


@pytest.mark.parametrize("name", POSITIONS)
def test_a_win_is_found_with_exactly_enough_and_not_with_less(name):
    make, most = POSITIONS[name]
    short = search(make(foe=side(life=most + 1)))
    assert short.settled and not short.line
    if most:
        match = make(foe=side(life=most))
        assert search(match).line and wins(match, "normal") and wins(match, "hard")


def test_a_win_that_needs_luck_is_not_certain():
    make = partial(duel, "thunderhead ash-hound", hand="barkskin", foe=side(life=3))
    assert search(make("wisp")).line and not search(make("wisp kraken")).line
    # The Hedgehog's Downfall may pick the Hound, which was to strike last.
    assert not search(duel("ash-hound cloud-giant", "bramble-hedgehog", foe=side(life=7))).line


def test_a_draw_is_no_win_and_an_empty_deck_can_be_one():
    assert not search(duel(hand="earthquake", life=2, foe=side(life=2))).line
    assert search(duel(foe=side(life=3, deck="", fatigue=2))).line == (("end",),)


def test_a_search_that_gives_up_says_so():
    match = duel(
        "ash-hound ash-hound wisp", "kraken iron-snail", hand="thunderbolt fireball", foe=side(life=8)
    )
    assert search(match, 3) == lethal.Verdict((), False, ANY) and search(match).line


def test_it_agrees_with_a_search_that_has_no_shortcuts_and_its_wins_come_true(monkeypatch):
    matches = [crowded_duel(Random(seed), most=2, hand=2) for seed in range(150)]
    verdicts = [search(match) for match in matches]
    for match, verdict in zip(matches, verdicts, strict=True):
        if verdict.line:
            assert wins(with_secrets_changed(match, 0, Random(1)), "normal")
    monkeypatch.setattr(lethal, "most_damage", lambda field: float("inf"))
    monkeypatch.setattr(lethal, "likeness", lambda state: state)
    assert [bool(search(match, 10**6).line) for match in matches] == [bool(each.line) for each in verdicts]
    assert 25 < sum(bool(each.line) for each in verdicts) < 125
