"""W19 to W30."""

import pytest

from engine import Match
from tests.engine.whisperer.support import (
    devotion,
    duel,
    life,
    me,
    offered,
    play,
    refusal,
    side,
    souls,
    tokens,
)


def test_w19_rush_attacks_the_player_at_once_unless_shielded():
    assert life(play(duel(hand="cinder-imp"), "cinder imp", "attack a1 player")) == (30, 28)
    assert "shielded" in refusal(
        play(duel(enemy="iron-snail", hand="cinder-imp"), "cinder imp"), "attack a1 player"
    )


def test_w20_overwhelm_deals_what_passes_the_remaining_health():
    assert life(play(duel("magma-titan", "iron-snail-1"), "attack a1 b1")) == (30, 26)
    assert life(play(duel("tusked-boar", "cloud-giant"), "attack a1 b1")) == (30, 30)
    assert life(play(duel("cloud-giant", "cinder-imp"), "attack a1 b1")) == (30, 30)
    assert life(play(duel("cinder-imp", "magma-titan"), "attack a1 b1")) == (30, 30)


def test_w21_introduce_triggers_from_the_hand_or_the_graveyard():
    assert life(play(duel(hand="candle-acolyte"), "candle acolyte")) == (32, 30)
    match = play(duel(enemy="iron-snail", hand="raise-the-dead", graveyard="torchbearer"), "raise the dead")
    assert life(play(match, "aim player")) == (30, 29)


@pytest.mark.parametrize(
    ("swift", "left"), [("assassins-dagger", {"b1": "3/2"}), ("judgement", {}), ("undertow", {})]
)
def test_w22_downfall_triggers_only_on_destruction(swift, left):
    assert souls(play(duel(enemy="phoenix", hand=swift), f"{swift} b1")) == left


def test_w22_a_token_leaves_no_card_behind():
    match = duel(enemy="wisp wisp wisp", hand="spark judgement undertow")
    foe = play(match, "spark b1", "judgement b2", "undertow b3").state.sides[1]
    assert foe.hand == foe.graveyard == foe.banished == ()


@pytest.mark.parametrize(("version", "left"), [(1, 30), (2, 29)])
def test_w22_a_soul_sees_the_one_that_it_falls_with_since_version_2(version, left):
    match = play(duel("night-stalker", "reef-shark", version=version), "attack a1 b1")
    assert souls(match) == {} and life(match) == (30, left)


def test_w22_it_sees_each_that_falls_with_it_but_none_that_falls_later():
    assert life(play(duel("night-stalker", "wisp wisp", hand="plague"), "plague")) == (30, 28)
    match = play(duel("night-stalker-3", "elder-oak-5 ash-hound-2"), "attack a1 b1")
    assert souls(match) == {} and life(match) == (30, 29)


def test_w23_soulwalk_passes_souls_and_needs_rush_on_arrival():
    match = play(
        duel("wraith", "iron-snail", hand="darting-sparrow storm-hawk"), "darting sparrow", "storm hawk"
    )
    assert "arrived this turn" in refusal(match, "attack a2 player")
    assert life(play(match, "attack a1 player", "attack a3 player")) == (30, 23)


def test_w24_flurry_attacks_that_many_times():
    match = play(duel("dragonfly"), "attack a1 player", "attack a1 player")
    assert life(match) == (30, 26) and "no attack left" in refusal(match, "attack a1 player")


def test_w25_a_soul_in_stasis_neither_attacks_nor_is_attacked_nor_shields():
    match = play(duel("ash-hound", "iron-snail", hand="amber-prison"), "amber prison b1")
    assert "cannot be attacked" in refusal(match, "attack a1 b1")
    match = play(match, "attack a1 player", "end")
    assert life(match) == (30, 27) and "makes no attacks" in refusal(match, "attack b1 a1")


@pytest.mark.parametrize("swift", ["rockfall b1", "assassins-dagger b1", "earthquake"])
def test_w25_it_takes_no_damage_and_survives(swift):
    match = duel(enemy="ash-hound", hand=f"amber-prison {swift.split()[0]}")
    assert souls(play(match, "amber prison b1", swift)) == {"b1": "3/2"}


def test_w25_it_survives_lost_health_only_until_it_wakes():
    match = play(
        duel("sands-of-time", "ash-hound", hand="nightshade"), "use sands of time b1", "nightshade b1", "end"
    )
    assert "b1" in souls(match) and souls(play(match, "end")) == {}


def test_w25_it_never_shows_less_than_no_health():
    match = play(duel("sands-of-time", "ash-hound", hand="nightshade"), "use sands of time b1")
    assert "B1 will fall as it wakes" in offered(match, "play nightshade b1").note
    match = play(match, "nightshade b1")
    assert "B1 Ash Hound 0/0 (Stasis 1, falls as it wakes)" in match.describe(None)
    assert "fall as it wakes" in " ".join(match.edition.rules.inspect(match.table(None), "b1"))


def test_w25_it_counts_down_on_the_turns_of_whoever_applied_it():
    match = play(
        duel(enemy="ash-hound", hand="amber-prison slumbering-bear"), "amber prison b1", "slumbering bear"
    )
    counts = []
    for _ in range(4):
        match = play(match, "end")
        counts.append([max(piece.stasis) for piece in match.state.pieces])
    assert counts == [[2, 2], [1, 1], [1, 1], [0, 0]]


def test_w25_each_players_stasis_runs_on_its_own_clock():
    match = play(
        duel(hand="slumbering-bear", foe=side("amber-prison")), "slumbering bear", "end", "amber prison a1"
    )
    match = play(match, "end", "end", "end")
    assert "in Stasis" in refusal(match, "attack a1 player")
    assert life(play(match, "end", "end", "attack a1 player")) == (30, 25)


def test_w25_stasis_does_not_bring_back_a_soul_that_the_same_card_destroyed():
    assert souls(play(duel(enemy="ash-hound", hand="frostbite"), "frostbite b1")) == {}


def test_w26_high_tide_is_for_a_card_just_drawn_and_played_first():
    match = play(duel(hand="hermit-crab", deck="great-whale spark"), "end", "end")
    assert tokens(match, "play") == ["great-whale:high-tide", "great-whale", "hermit-crab"]
    assert me(play(match, "great whale high-tide")).available[1] == 4
    assert me(play(match, "great whale")).available[1] == 2
    assert "High-Tide needs" in refusal(play(match, "hermit crab"), "great whale high-tide")
    assert "High-Tide needs" in refusal(play(match, "end", "end"), "great whale high-tide")


def test_w26_an_effects_draw_counts_but_only_on_that_turn():
    match = play(duel(hand="pearl-diver", deck="great-whale"), "pearl diver")
    assert "great-whale:high-tide" in tokens(match, "play")
    match = play(duel("ash-hound", "reef-minnow", foe=side(deck="great-whale spark")), "attack a1 b1", "end")
    assert "High-Tide needs" in refusal(match, "great whale high-tide")


def test_w26_opening_and_mulligan_cards_were_not_drawn():
    match = play(Match.new("whisperer", b"tide", plain=True), "deck water", "deck water")
    match = play(match, " ".join(["mulligan", *tokens(match, "mulligan")]), "keep")
    assert [each.fresh for each in match.state.sides] == [(), ()]
    second = play(match, "end").state.sides[1 - match.waiting_on[0]]
    assert second.fresh == second.hand[-1:]


def test_w27_sequence_needs_an_earlier_card_this_turn():
    match = duel(hand="dandelion-seed cloud-giant")
    assert "Sequence needs" in refusal(match, "cloud giant sequence")
    match = play(match, "dandelion seed")
    assert me(play(match, "cloud giant sequence")).available[3] == 4
    assert me(play(match, "cloud giant")).available[3] == 2
    assert "Sequence needs" in refusal(play(match, "end", "end"), "cloud giant sequence")


@pytest.mark.parametrize(
    ("action", "available", "total"),
    [
        ("salamander burst", 4, 6),
        ("blazing ram burst", 3, 5),
        ("cinder drake burst", 1, 4),
        ("blazing ram", 2, 7),
    ],
)
def test_w28_burst_drops_the_total_by_half_its_price_rounded_up(action, available, total):
    after = me(play(duel(hand="salamander blazing-ram cinder-drake", total=devotion(6)), action))
    assert (after.available[0], after.total[0]) == (available, total)


def test_w29_recursion_vanquishes_the_souls_picked_on_top_of_devotion():
    match = duel("reef-minnow", hand="wraith", graveyard="ash-hound fireball ash-hound")
    assert tokens(match, "play", "wraith") == ["ash-hound", "ash-hound:2", "a1"]
    assert "you have picked 2" in refusal(match, "wraith ash hound")
    assert "no soul" in refusal(match, "wraith fireball")
    after = play(match, "wraith ash hound a1")
    assert me(after).banished == ("ash-hound", "reef-minnow") and me(after).graveyard == (
        "fireball",
        "ash-hound",
    )
    assert souls(after) == {"a1": "4/5"} and me(after).available[5] == 5 and me(after).hand == ()
    assert me(play(match, "wraith ash hound, ash hound")).graveyard == ("fireball",)


def test_w29_it_is_asked_only_of_a_card_played_from_the_hand():
    assert "yours cost 0" in refusal(duel("wisp", hand="ghoul"), "ghoul")
    assert souls(play(duel(hand="raise-the-dead", graveyard="ghoul"), "raise the dead")) == {"a1": "4/3"}


def test_w29_on_a_full_battlefield_a_soul_must_make_room():
    match = duel("wisp " * 8, hand="ghoul", graveyard="ash-hound")
    assert "make room" in refusal(match, "ghoul ash hound")
    assert souls(play(match, "ghoul ash hound a5"))["a5"] == "4/3"


def test_w30_heavenborn_shuffles_battlefield_souls_into_the_deck():
    match = duel("reef-minnow ash-hound iron-snail", hand="valkyrie", graveyard="kraken")
    assert tokens(match, "play", "valkyrie") == ["a1", "a2", "a3"]
    assert "you have picked 2" in refusal(match, "valkyrie a2")
    after = play(match, "valkyrie a1 a2")
    assert souls(after) == {"a1": "6/6", "a3": "2/4"} and me(after).available[4] == 5 and me(after).hand == ()
    unshuffled = (*me(match).deck, "reef-minnow", "ash-hound")
    assert sorted(me(after).deck) == sorted(unshuffled) and me(after).deck != unshuffled
    assert not after.can_undo(0)
