"""W1 to W18: zones, set-up, devotion, the stack and combat."""

import pytest

from engine import IllegalAction, Match
from engine.whisperer.content.decks import encode_deck, find_starter
from tests.engine.whisperer.support import (
    CONTENT,
    devotion,
    duel,
    invented,
    life,
    log,
    me,
    play,
    refusal,
    side,
    souls,
    tokens,
)


def dealt(seed=b"deal"):
    return play(Match.new("whisperer", seed, plain=True), "deck fire", "deck water")


def ability(when, aim="", **effect):
    return {"when": when, "aim": aim, "effects": [effect]}


def test_w1_destroyed_cards_are_buried_and_vanquished_ones_banished():
    match = play(duel(enemy="ash-hound iron-snail", hand="spark judgement"), "spark b1", "judgement b2")
    for viewer in (None, 0, 1):
        foe = match.table(viewer).state.sides[1]
        assert (foe.graveyard, foe.banished) == (("ash-hound",), ("iron-snail",))
    zones = match.edition.game.zones(match.edition.rules, match.table(None))
    assert [len(zone.lines) for zone in zones] == [2, 0, 1, 1]
    assert zones[3].title == "Player 2's banished zone" and "Iron Snail" in zones[3].lines[0]


def test_w1_a_hand_is_shown_only_to_its_holder():
    match = duel(hand="kraken")
    assert ["Kraken" in match.describe(viewer) for viewer in (0, 1, None)] == [True, False, False]


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"spark": 2}, "has 39"), ({"kraken": 1}, "has 41"), ({"spark": 4, "ash-hound": 2}, "at most 3")],
)
def test_w2_a_deck_is_forty_cards_with_three_of_a_name(change, reason):
    code = encode_deck(CONTENT, find_starter(CONTENT, "fire").cards | change)
    assert reason in refusal(Match.new("whisperer", b"", plain=True), f"deck {code}")


def test_w2_any_mix_of_elements_will_do():
    deck = {card.id: 1 for card in CONTENT.cards[::3][:40]}
    match = play(
        Match.new("whisperer", b"", plain=True), f"deck {encode_deck(CONTENT, deck).lower()}", "deck dark"
    )
    assert sorted(me(match).hand + me(match).deck) == sorted(deck)


def test_w3_a_card_drawn_into_a_full_hand_is_buried():
    match = play(duel(hand="bottled-message " + "spark " * 7, deck="kraken ghoul"), "bottled message")
    assert me(match).hand == ("spark",) * 7 + ("kraken",)
    assert me(match).graveyard == ("ghoul", "bottled-message")


def test_w3_so_is_one_returned_to_it_and_without_its_downfall():
    match = play(duel(enemy="phoenix", hand="undertow", foe=side("spark " * 8)), "undertow b1")
    assert match.state.sides[1].graveyard == ("phoenix",) and souls(match) == {}


def test_w4_thirty_life_and_five_cards_and_both_decide_at_once():
    assert Match.new("whisperer", b"", plain=True).waiting_on == (0, 1)
    match = dealt()
    assert [(each.life, len(each.hand), len(each.deck)) for each in match.state.sides] == [(30, 5, 35)] * 2
    assert match.waiting_on == (0, 1)
    assert match.play(1, "keep").waiting_on == (0,)


def test_w4_a_mulligan_replaces_the_cards_picked_and_only_once():
    match = dealt()
    before, step = me(match), match.choices(0, ("mulligan",))
    assert step.many == len(step.options) == 5
    after = match.play(0, f"mulligan {step.options[0].token} {step.options[1].token}")
    assert me(after).hand == before.hand[2:] + before.deck[:2]
    assert sorted(me(after).deck) == sorted(before.deck[2:] + before.hand[:2])
    with pytest.raises(IllegalAction, match="not your turn"):
        after.play(0, f"mulligan {me(after).hand[0]}")


def test_w4_replaced_cards_are_shuffled_into_the_deck():
    dealt = play(Match.new("whisperer", b"shuffle", plain=True), "deck fire", "deck fire")
    before, after = me(dealt), me(dealt.play(0, "mulligan all"))
    assert sorted(after.hand + after.deck) == sorted(before.hand + before.deck)
    assert len(after.hand) == 5 and after.deck[:30] != before.deck[5:]


def test_w4_a_random_player_goes_first_and_skips_a_draw():
    matches = [play(dealt(bytes([seed])), "keep", "keep") for seed in range(12)]
    assert {match.waiting_on for match in matches} == {(0,), (1,)}
    for match in matches:
        first = match.waiting_on[0]
        assert len(match.state.sides[first].hand) == 5
        assert len(play(match, "end").state.sides[1 - first].hand) == 6


def test_w5_a_player_at_no_life_loses():
    assert play(duel(hand="spark", foe=side(life=3)), "spark player").outcome is None
    assert play(duel(hand="spark", foe=side(life=2)), "spark player").outcome.winners == (0,)
    assert play(duel(hand="revelation", deck="", life=1), "revelation").outcome.winners == (1,)


def test_w5_both_at_once_is_a_draw():
    assert play(duel(hand="earthquake", life=2, foe=side(life=1)), "earthquake").outcome.winners == ()


def test_w5_an_empty_deck_costs_one_then_two_then_three():
    match, lives = duel(deck=""), []
    for _ in range(3):
        match = play(match, "end", "end")
        lives.append(me(match).life)
    assert lives == [29, 27, 24]


def test_w6_a_turn_refills_counts_down_triggers_and_then_draws():
    dawn = invented(
        "dawn", "constant", abilities=[ability("turn-start", do="damage", to="enemies", amount=1)]
    )
    match = duel("dawn", "iron-snail", hand="frostbite", deck="kraken", extra=[dawn])
    match = play(match, "frostbite b1", "end", "end")
    assert log(match, 0)[-5:] == [
        "Player 1 begins turn 6.",
        "Iron Snail (B1) leaves Stasis.",
        "Dawn: 1 damage to Iron Snail (B1).",
        "Iron Snail (B1) is destroyed.",
        "Player 1 draws Kraken.",
    ]
    assert me(match).available == me(match).total


def test_w6_plays_and_attacks_mix_and_end_of_turn_triggers_come_last():
    match = play(
        duel("ash-hound iron-snail", hand="volcano"), "attack a1 player", "volcano", "attack a2 player"
    )
    assert life(match) == (30, 25)
    assert life(play(match, "end")) == (30, 23)


def test_w6_a_battlefield_holds_eight_souls_and_four_constants():
    match = duel("iron-snail " * 7 + "prism " * 3, hand="bell-ringer ash-hound war-drum rampart")
    match = play(match, "bell ringer", "war drum")
    assert len(souls(match)) == 8
    assert "8 souls" in refusal(match, "ash hound") and "4 constants" in refusal(match, "rampart")


def test_w7_a_card_is_paid_from_what_is_available_of_its_element():
    match = duel(hand="ash-hound iron-snail", available=devotion(8, fire=1))
    assert refusal(match, "ash hound") == "Ash Hound costs 2 Fire; you have 1."
    assert me(play(match, "iron snail")).available[2] == 6


def test_w8_a_card_raises_its_total_and_lowers_the_others():
    match = play(duel(hand="forge-smith", total=devotion(5)), "forge smith")
    assert me(match).total == devotion(4, fire=6, water=2)
    assert match.state.sides[1].total == devotion(8)


def test_w8_the_conflict_falls_by_the_printed_cost():
    match = play(duel(hand="kraken", fresh="kraken"), "kraken high tide")
    assert me(match).total == devotion(7, water=9, fire=1)
    assert me(play(duel(hand="dandelion-seed"), "dandelion seed")).total == devotion(7, wind=9, earth=8)


def test_w8_a_summoned_card_counts_and_a_token_does_not():
    match = play(duel(hand="raise-the-dead", graveyard="ash-hound"), "raise the dead")
    assert me(match).total == devotion(fire=8, water=5, earth=6, wind=6, light=4, dark=8)
    assert me(play(duel(hand="bell-ringer"), "bell ringer")).total == devotion(7, light=9, dark=5)


def test_w8_totals_shift_and_burst_applies_before_the_clamp():
    assert me(play(duel(hand="salamander", total=devotion(10)), "salamander burst")).total[0] == 10


@pytest.mark.parametrize(
    ("card", "rival"),
    [
        ("ash-hound", 1),
        ("glimmer-eel", 0),
        ("iron-snail", 3),
        ("paper-kite", 2),
        ("shield-squire", 5),
        ("rattlebones", 4),
    ],
)
def test_w9_conflicts(card, rival):
    total = me(play(duel(hand=card), card)).total
    assert total[rival] == 6 and sorted(total) == [6, 7, 7, 7, 7, 9]


def test_w10_the_worked_example():
    match = play(duel(hand="forge-smith", total=devotion(fire=4, water=5, wind=2)), "forge smith")
    assert me(match).total == devotion(fire=5, water=2, wind=1)
    assert me(match).available == devotion(fire=1, water=2, wind=1)


def test_w10_totals_start_at_one_and_their_floor_rises_to_four():
    match, seen = play(dealt(), "keep", "keep"), []
    for _ in range(12):
        seen.append(match.state.sides[match.waiting_on[0]].available)
        match = play(match, "end")
    assert seen == [devotion(floor) for floor in (1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4)]


def test_w10_totals_stay_within_nought_and_ten():
    match = play(duel(hand="kindle", total=devotion(fire=10)), "kindle")
    assert me(match).total == devotion(fire=10)


def test_w11_the_last_effect_in_resolves_first_and_a_lost_target_does_nothing():
    match = play(duel("thunderhead", "cinder-imp", hand="ripple"), "ripple b1")
    assert log(match)[-3:] == [
        "Thunderhead: 1 damage to Cinder Imp (B1).",
        "Cinder Imp (B1) is destroyed.",
        "Ripple does nothing: its target has gone.",
    ]
    assert me(match).hand == () and me(match).graveyard == ("ripple",)


def test_w11_triggers_go_on_in_order_of_entry_the_active_players_first():
    match = duel("reef-minnow acorn-sprite", "rattlebones phoenix", hand="plague")
    for mover, order in (
        (match, ["Phoenix", "Rattlebones", "Acorn Sprite", "Reef Minnow"]),
        (
            play(duel("reef-minnow acorn-sprite", "rattlebones phoenix", foe=side("plague")), "end"),
            ["Acorn Sprite", "Reef Minnow", "Phoenix", "Rattlebones"],
        ),
    ):
        assert [line.split(":")[0] for line in log(play(mover, "plague"))[-4:]] == order


def test_w11_its_owner_aims_a_trigger_on_their_own_turn():
    match = play(duel("ember-moth", "cloud-giant iron-snail"), "attack a1 b1")
    assert tokens(match) == ["aim"] and tokens(match, "aim") == ["b1", "b2", "player"]
    assert "First aim Ember Moth" in refusal(match, "end")
    assert souls(play(Match.loads(match.dumps()), "aim iron snail"))["b2"] == "2/3"


def test_w11_on_the_other_turn_it_picks_at_random_and_nobody_waits():
    matches = [play(duel("cloud-giant", "ember-moth", seed=bytes([n])), "attack a1 b1") for n in range(12)]
    assert {(souls(match)["a1"], me(match).life) for match in matches} == {("6/4", 30), ("6/5", 29)}
    assert all(match.waiting_on == (0,) and not match.state.stack for match in matches)


def test_w11_a_turn_does_not_pass_until_its_last_trigger_is_aimed():
    dusk = invented(
        "dusk", "constant", abilities=[ability("turn-end", "enemy", do="damage", to="target", amount=2)]
    )
    match = play(duel("dusk", "iron-snail", extra=[dusk]), "end")
    assert match.waiting_on == (0,)
    match = play(match, match.default_action(0))
    assert match.waiting_on == (1,) and souls(match) == {"b1": "2/2"}


def test_w11_a_loop_is_cut_off_after_a_hundred_effects():
    loop = invented("loop", "constant", abilities=[ability("you-gain", do="gain", amount=1)])
    match = play(duel("loop", hand="candle-acolyte candle-acolyte", extra=[loop]), "candle acolyte")
    assert me(match).life == 30 + 2 + 99 and "cut off" in log(match)[-1]
    assert me(play(match, "candle acolyte")).life == 30 + 2 * 101


def test_w12_a_soul_stays_until_something_removes_it():
    assert souls(play(duel(hand="ash-hound"), "ash hound", *["end"] * 6)) == {"a1": "3/2"}


def test_w13_a_swift_is_cast_on_your_own_turn_with_the_stack_empty():
    match = duel("ember-moth", "cloud-giant", hand="spark", foe=side("spark"))
    with pytest.raises(IllegalAction, match="not your turn"):
        match.play(1, "play spark player")
    assert "First aim" in refusal(play(match, "attack a1 b1"), "spark player")
    assert me(play(match, "spark player")).graveyard == ("spark",)


def test_w13_a_swift_reaches_the_graveyard_only_once_resolved():
    match = play(duel("ember-moth", "iron-snail", hand="blood-rite"), "blood rite a1")
    assert me(match).graveyard == ("ember-moth", "blood-rite")
    assert "nothing to be aimed at" in refusal(duel(hand="rockfall"), "rockfall")


def test_w14_a_continuous_effect_reaches_later_souls_and_ends_with_its_source():
    match = duel("ash-hound", "hermit-crab", hand="coral-throne hermit-crab", foe=side("key-of-release"))
    match = play(match, "coral throne", "hermit crab")
    assert souls(match) == {"a1": "3/2", "a2": "2/4", "b1": "1/3"}
    assert souls(play(match, "end", "key of release coral throne"))["a2"] == "1/3"


def test_w14_losing_a_health_bonus_can_destroy_a_soul():
    match = play(duel(enemy="elder-oak ash-hound-2", hand="judgement"), "judgement b1")
    assert souls(match) == {} and match.state.sides[1].graveyard == ("ash-hound",)


def test_w14_its_owner_activates_a_once_a_turn_effect():
    match = play(duel("wishing-well hermit-crab ash-hound"), "use wishing well a1")
    assert "already been used" in refusal(match, "use wishing well a1")
    match = play(match, "end")
    assert "no constant" in refusal(match, "use wishing well a1")
    match = play(match, "end")
    assert tokens(match, "use", "wishing-well") == ["a1"]
    assert souls(play(match, "use wishing well a1"))["a1"] == "3/5"


def test_w14_a_constant_has_only_its_printed_cost():
    assert "no “burst” price" in refusal(duel(hand="volcano"), "volcano burst")


def test_w15_a_new_soul_may_attack_souls_but_not_the_player():
    assert "arrived this turn" in refusal(play(duel(hand="ash-hound"), "ash hound"), "attack a1 player")
    match = play(duel(enemy="hermit-crab", hand="ash-hound"), "ash hound", "attack a1 b1")
    assert souls(match) == {"a1": "3/1"}
    assert life(play(match, "end", "end", "attack a1 player")) == (30, 27)


def test_w15_a_soul_attacks_once_a_turn():
    match = play(duel("ash-hound"), "attack a1 player")
    assert "no attack left" in refusal(match, "attack a1 player")
    assert life(play(match, "end", "end", "attack a1 player")) == (30, 24)


def test_w16_a_soul_shields_its_player():
    match = duel("ash-hound ash-hound", "hermit-crab prism")
    assert "shielded by B1 Hermit Crab" in refusal(match, "attack a1 player")
    assert "None of your souls" in refusal(match, "attack all")
    assert life(play(match, "attack a1 b1", "attack a2 player")) == (30, 27)


def test_w17_souls_strike_together_and_damage_stays():
    assert souls(play(duel("ash-hound", "ash-hound"), "attack a1 b1")) == {}
    match = play(duel("iron-snail", "hermit-crab"), "attack a1 b1", "end", "end")
    assert souls(match) == {"a1": "2/3", "b1": "1/1"}


@pytest.mark.parametrize(
    ("lethal", "left"), [("equal", {"b3": "1/1"}), ("exceed", {"b2": "3/0", "b3": "1/1"})]
)
def test_w18_damage_that_equals_or_exceeds_health(lethal, left):
    match = duel(enemy="cinder-imp ash-hound hermit-crab", hand="wildfire", lethal=lethal)
    assert souls(play(match, "wildfire")) == left
    fight = play(duel("iron-snail", "ash-hound", lethal=lethal), "attack a1 b1")
    assert ("b1" in souls(fight)) == (lethal == "exceed")
