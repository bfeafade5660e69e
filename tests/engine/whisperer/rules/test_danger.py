"""The danger of the next turn: by hand, against a plain search, and against what then happens."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.whisperer import field, turns
from engine.core.game import Level
from engine.whisperer.rules import danger as search
from engine.whisperer.rules.danger import danger
from tests.engine.whisperer.support import crowded_duel, duel, play, side


def found(match, **limit):
    return danger(match.edition.rules.field(match.table(0).state), **limit)


def dangers(match, *words):
    return list(match.edition.rules.dangers(match.table(0), 0, words))


def alarm(match, *words):
    return match.edition.rules.alarm(match.table(0), 0, words)


@pytest.mark.parametrize(
    ("own", "enemy", "taken"),
    [
        ("", "ash-hound dragonfly", 7),
        ("", "ash-hound war-drum", 4),
        ("wisp", "ash-hound cloud-giant", 6),
        ("iron-snail", "wraith", 4),
        ("hermit-crab", "magma-titan", 4),
        ("hermit-crab iron-snail", "ash-hound cinder-imp paper-kite cloud-giant", 6),
        ("rattlebones", "wisp wisp cloud-giant", 6),
        ("wisp", "cloud-giant watchmans-brazier", 6),
        ("iron-snail", "volcano", 2),
        # The keg is thrown at the stronger soul, and its Downfall destroys the weaker.
        ("wisp cloud-giant-4", "powder-keg ash-hound", 5),
        # Only if the hedgehog's random Downfall spares the Wisp does it live to add its 1.
        ("bramble-hedgehog", "wisp cloud-giant-3 ash-hound", 7),
    ],
)
def test_the_most_that_could_get_through_next_turn(own, enemy, taken):
    assert f"can take up to {taken} of your 30 life." in dangers(duel(own, enemy))[0]


@pytest.mark.parametrize(("life", "is_lethal"), [(5, True), (6, True), (7, False)])
def test_damage_that_is_exactly_lethal_is_called_lethal(life, is_lethal):
    match = duel("", "cloud-giant", life=life)
    assert dangers(match)[0].endswith(f"up to 6 of your {life} life: enough to win.") == is_lethal
    assert (alarm(match) == f"Their cards in play can take 6, and you have {life} life.") == is_lethal


def test_a_shield_is_not_called_safe_from_a_hand():
    match = duel("wisp", "cloud-giant", foe=side("spark spark"))
    assert dangers(match) == [
        "Player 2's souls have 6 attack in all, should a card clear their way.",
        "They will hold 3 cards, which could do more.",
    ]
    assert not alarm(match)
    low = duel("wisp", "cloud-giant", life=6)
    assert alarm(low) == "Their souls can deal 6 if a card clears the way, and you have 6 life."


def test_low_life_is_a_danger_with_nothing_in_play_unless_they_will_hold_no_card():
    assert "could take all the rest" in dangers(duel(life=4))[0] and "You have 4 life" in alarm(duel(life=4))
    assert not alarm(duel(life=4, foe=side(deck=""))) and not alarm(duel(life=15))


def test_danger_knows_who_will_be_in_stasis():
    assert dangers(play(duel("sands-of-time", "ash-hound"), "use sands of time b1")) == []
    sleeping = play(duel(foe=side("slumbering-bear")), "end", "slumbering bear", "end")
    assert dangers(sleeping) == [] and "up to 5" in dangers(play(sleeping, "end", "end"))[0]


def test_danger_follows_the_action_that_is_about_to_be_committed():
    match = duel("iron-snail", "ash-hound", hand="reaper", graveyard="kraken")
    assert dangers(match, "play", "reaper") and not dangers(match, "play", "reaper", "b1", "kraken")
    assert found(duel("", "ash-hound", hand="sinister-pact", life=6)).is_lethal is False
    assert "you have 3 life" in alarm(
        duel("", "ash-hound", hand="sinister-pact", life=6), "play", "sinister-pact"
    )


def test_the_next_draw_is_a_danger_with_an_empty_deck_or_a_full_hand():
    assert dangers(duel(deck="", fatigue=2)) == ["Your deck is empty: your next draw costs 3 life."]
    assert "hand is full" in dangers(duel(hand="kraken " * 8))[0] and dangers(duel()) == []


def test_an_empty_deck_counts_towards_a_defeat():
    match = duel("", "ash-hound", deck="", fatigue=2, life=6)
    assert alarm(match) == "Their cards in play and your empty deck can take 6, and you have 6 life."


def test_a_search_that_is_cut_short_gives_no_ceiling():
    match = duel(
        "iron-snail hermit-crab ash-hound paladin", "wisp cinder-imp dragonfly reef-shark kraken phoenix"
    )
    assert not found(match).is_ceiling and " or more of your" in dangers(match)[0]


def test_the_shortcuts_never_change_a_ceiling(monkeypatch):
    matches = [crowded_duel(Random(seed), most=3, hand=0) for seed in range(60)]
    quick = [found(match) for match in matches]
    monkeypatch.setattr(search, "most_damage", lambda field: float("inf"))
    monkeypatch.setattr(search, "likeness", lambda state: replace(state))
    for match, told in zip(matches, quick, strict=True):
        if told and told.is_ceiling:
            assert told.taken == found(match, most_trials=10**6).taken
    assert sum(bool(told and told.is_ceiling and told.taken > 0) for told in quick) > 20


@cache
def simulated():
    decks = [*field.stored("starters"), *field.stored("champions")]
    return [each for n in range(10) for each in turns.warnings(turns.positions(decks, "test", n, Level.EASY))]


def test_in_simulated_matches_a_ceiling_is_reached_and_never_exceeded():
    ceilings = [each for each in simulated() if each.danger.is_ceiling]
    assert all(each.lost <= each.danger.taken for each in ceilings if not each.played_cards)
    assert all(each.lost_without_hand <= each.danger.taken for each in ceilings)
    assert sum(each.lost_without_hand == each.danger.taken > 0 for each in ceilings) > 20


def test_in_simulated_matches_a_defeat_follows_an_alarm():
    defeats = [each for each in simulated() if each.lost >= each.danger.life]
    assert len(defeats) >= 8 and all(each.danger.may_be_lethal for each in defeats)


def test_more_ways_for_the_dice_than_are_followed_give_no_ceiling():
    assert found(duel("wisp wisp wisp", "volcano")).is_ceiling
    assert not found(duel("kraken kraken kraken", "volcano volcano volcano")).is_ceiling


def test_the_worst_way_that_the_action_could_go_is_the_one_warned_of():
    # Thunderhead destroys one of the two at random, and the other attacks.
    for enemy in ("wisp cloud-giant-5", "cloud-giant-5 wisp"):
        match = duel("thunderhead", enemy, hand="war-drum")
        assert "up to 6 " in dangers(match, "play", "war-drum")[0]


def test_an_aura_counts_for_every_blow():
    assert "up to 10 " in dangers(duel("", "dragonfly ash-hound war-drum"))[0]


def test_a_hand_is_reckoned_at_4_a_card_and_at_most_8():
    for hand, most in (("", 4), ("spark " * 4, 8)):
        assert [bool(alarm(duel(life=life, foe=side(hand)))) for life in (most, most + 1)] == [True, False]
