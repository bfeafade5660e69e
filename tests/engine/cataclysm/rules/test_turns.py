"""Characters, levels, loadouts, the turn and the storm."""

import pytest

from engine import IllegalAction, Match, recommended
from engine.cataclysm import GAME
from engine.cataclysm.content.grid import NOWHERE
from engine.cataclysm.rules.events import Hurt
from engine.cataclysm.rules.state import Fighter
from tests.engine.cataclysm.support import Skirmish, who


def started(*faces, options=None):
    """A real opening. By default the Heroes go in seat order."""
    fight = Skirmish(phase="pick", rotation=0, turn=0, options=options)
    for seat in range(4):
        fight.edit(seat, **{name: getattr(Fighter(), name) for name in Fighter.__struct_fields__})
    fight.play("pick davin").play("pick gorran").play("pick sefa")
    return fight.play("pick fosfor", *(faces or (6, 6, 5, 5, 4, 4)))


def at_level(level, seat=0, options=None):
    fight = started(options=options)
    while (fight.battle.rotation, fight.battle.mover) != (level + 1, seat):
        fight.play(fight.match.default_action(fight.battle.mover))
    return fight


def test_c1_the_heroes_win_together_even_the_fallen():
    fight = Skirmish(
        who("davin", "a1", "spark", will=9), who("nyx", "a2", hp=0), villain=who("zaphis", "c1", hp=3)
    )
    assert fight.play("spark zaphis").match.outcome.winners == (0, 1, 2)


def test_c1_a_defeated_hero_leaves_the_board_and_the_villain_must_defeat_all_three():
    heroes = who("davin", "a1", hp=1), who("nyx", "c3", hp=1), who("sefa", "e1", hp=1)
    fight = Skirmish(*heroes, villain=who("zaphis", "c1", "spark", "snap-shot", "longshot", will=9), mover=3)
    fight.play("spark davin").play("snap-shot nyx")
    assert fight[0].tile == NOWHERE and "a1" in fight.tokens("move") and not fight.match.outcome
    assert fight.play("end").battle.mover == 2
    assert fight.until_turn_of(3).play("auto").edit(3, will=9).play(
        "longshot sefa"
    ).match.outcome.winners == (3,)


def test_c2_recovery_comes_at_the_start_of_the_turn_up_to_the_maximum():
    davin = GAME.content().characters[0]
    for hp, expected in ((10, 10 + davin.recovery), (davin.hp - 1, davin.hp)):
        assert Skirmish(who("davin", "a1", hp=hp), mover=3).play("end")[0].hp == expected


def test_c2_talents_are_a_characters_own():
    with pytest.raises(IllegalAction, match="not one of your Talents"):
        Skirmish(who("davin", "a1", will=9)).play("steady aim")


def test_c3_a_level_comes_after_each_full_rotation_up_to_ten():
    assert [at_level(0, seat).battle.level for seat in range(4)] == [0] * 4
    assert [at_level(rotations).battle.level for rotations in (1, 2, 10, 12)] == [1, 2, 10, 10]


def test_c4_points_by_level():
    assert [sum(fighter.skills) for fighter in started().battle.fighters] == [7, 7, 7, 10]
    assert [sum(fighter.skills) for fighter in at_level(2).battle.fighters] == [9, 9, 9, 13]
    final = at_level(12).battle.fighters
    assert [sum(fighter.skills) for fighter in final] == [27, 27, 27, 40]
    assert max(max(fighter.skills) for fighter in final) == 20


def test_c4_no_proficiency_exceeds_twenty_and_points_are_placed_in_lock_in():
    fight = Skirmish(
        who("davin", "a1", "spark", "mend", "ward", "jab", wisdom=19), phase="lock-in", rotation=8
    )
    with pytest.raises(IllegalAction, match="exceeds 20"):
        fight.play("train willpower 2")
    with pytest.raises(IllegalAction, match="2 points to place"):
        fight.play("pray")
    assert "intelligence" not in fight.play("train willpower").tokens("train")
    with pytest.raises(IllegalAction, match="Lock-In ended"):
        fight.play("train agility").play("pray").play("train agility")


def test_c5_a_point_counts_for_its_parent():
    fight = at_level(1)
    before = fight[0]
    after = fight.play("train critical 2")[0]
    assert after.micros[5] == before.micros[5] + 2
    assert after.skills == (before.skills[0], before.skills[1] + 2, before.skills[2])


def test_c5_without_micro_proficiencies_points_go_to_the_parents():
    fight = at_level(1, options={"micro": "off"})
    assert fight.tokens("train") == ["force", "clarity", "arcana"]
    with pytest.raises(IllegalAction, match="not one of force"):
        fight.play("train vitality")
    assert sum(fight.play("train force 2")[0].skills) == 9 and not any(fight[0].micros)


def duel(*loadout, **points):
    me = who("davin", "a1", *loadout, will=9, skills=(0, 0, 0), hp=30, **points)
    return Skirmish(me, villain=who("zaphis", "c1", hp=200))


def test_c5_vitality_raises_maximum_hp():
    fight = Skirmish(who("davin", "a1", hp=30), phase="lock-in", rotation=3).play("train vitality 10")
    base = GAME.content().characters[0].hp
    assert fight[0].hp == 30 + round(base * 0.3)
    assert f"/{round(base * 1.3)} HP" in fight.match.describe(0)


def test_c5_stamina_raises_recovery():
    assert duel(stamina=6).until_turn_of(0)[0].hp == duel().until_turn_of(0)[0].hp + 3


def test_c5_mastery_raises_critical_damage():
    assert duel("heavy-blow").play("heavy-blow zaphis", 20)[3].hp == 200 - 12
    assert duel("heavy-blow", mastery=5).play("heavy-blow zaphis", 20)[3].hp == 200 - 16


def test_c5_accuracy_raises_ranged_damage_only():
    assert duel("longshot", accuracy=17).play("longshot zaphis")[3].hp == 200 - 6
    assert duel("heavy-blow", accuracy=17).play("heavy-blow zaphis")[3].hp == 200 - 8


def test_c5_agility_lets_a_move_go_further():
    assert "a11" not in duel().tokens("move")
    assert duel(agility=4).play("move a12")[0].will == 0
    assert duel(agility=4).play("move a2")[0].will == 8


def test_c5_critical_raises_the_chance():
    assert duel("heavy-blow").play("heavy-blow zaphis", 19)[3].hp == 200 - 8
    assert duel("heavy-blow", critical=4).play("heavy-blow zaphis", 16)[3].hp == 200 - 12
    assert duel("heavy-blow", critical=4).play("heavy-blow zaphis", 15)[3].hp == 200 - 8


def test_c5_willpower_lowers_cost_but_never_below_one():
    assert duel("heavy-blow", willpower=6).play("heavy-blow zaphis")[0].will == 9 - 3
    assert duel("spark", willpower=18).play("spark zaphis")[0].will == 9 - 1


def test_c5_wisdom_lowers_damage_from_effects():
    burning = {"effects": [("burn", 10, 3)]}
    assert duel(wisdom=10, **burning).until_turn_of(0)[0].hp == duel(**burning).until_turn_of(0)[0].hp + 5


def test_c5_intelligence_strengthens_effects():
    assert duel("quarry", intelligence=10).play("quarry zaphis")[3].amount("expose") == 30
    assert duel("mend", intelligence=10).play("mend me")[0].hp == 30 + 6


def test_c6_an_ability_costs_will_and_scales_with_its_proficiencies():
    fight = duel("hatchet").edit(0, skills=(4, 8, 20)).play("hatchet zaphis")
    assert (fight[0].will, fight[3].hp) == (9 - 3, 200 - 5 - 3)
    with pytest.raises(IllegalAction, match="Hatchet costs 3 Will; you have 2"):
        duel("hatchet").edit(0, will=2).play("hatchet zaphis")
    with pytest.raises(IllegalAction, match="is a REACT"):
        duel("riposte").play("riposte zaphis")


def test_c7_only_the_loadout_is_usable_and_it_holds_no_card_twice():
    with pytest.raises(IllegalAction, match="not in your loadout"):
        duel("spark").play("jab zaphis")
    fight = at_level(0, 3)
    assert sorted(fight.tokens("learn")) == sorted(card.id for card in GAME.content().abilities)
    with pytest.raises(IllegalAction, match="already in your loadout"):
        fight.play("learn jab").play("learn jab")
    assert "Jab" in fight.match.describe(None)


def test_c7_all_pick_at_once_and_no_character_twice():
    match = Match.new("cataclysm", b"picks", plain=True)
    assert match.waiting_on == (0, 1, 2, 3)
    match = match.play(2, "pick Davin")
    assert match.waiting_on == (0, 1, 3)
    for seat, name, reason in (
        (0, "davin", "Player 3 has already"),
        (0, "fosfor", "a Villain"),
        (3, "nyx", "a Hero"),
    ):
        with pytest.raises(IllegalAction, match=reason):
            match.play(seat, f"pick {name}")


def test_c8_a_heros_slots_and_swaps_by_level():
    fight, slots, swaps = started(), [], []
    for level in range(12):
        swaps += [level] * ("swap" in fight.tokens())
        slots.append(len(fight.until_turn_of(1)[0].loadout))
        fight.until_turn_of(0)
    assert slots == [1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4]
    assert swaps == [2, 4, 6, 8]


def test_c8_one_swap_a_lock_in_and_no_card_beyond_the_slots():
    fight = at_level(2)
    assert fight.play(f"swap {fight[0].loadout[0]} jab")[0].loadout == ("jab",)
    with pytest.raises(IllegalAction, match="may swap one card"):
        fight.play("swap jab mend")
    with pytest.raises(IllegalAction, match="no open slot"):
        fight.play("learn mend").play("learn ward")


def test_c9_the_villain_fills_four_slots_at_once_and_never_swaps():
    with pytest.raises(IllegalAction, match="3 slots to fill"):
        at_level(0, 3).play("learn jab").play("pray")
    assert len(at_level(0, 3).play("auto")[3].loadout) == 4
    with pytest.raises(IllegalAction, match="never swaps"):
        at_level(2, 3).play("swap spark jab")


def test_c10_highest_goes_first_ties_roll_again_and_the_villain_is_last():
    assert started(1, 1, 6, 6, 3, 3).battle.order == (1, 2, 0, 3)
    fight = started(2, 2, 6, 6, 1, 3, 1, 1, 1, 1, 2, 3, 6, 6)
    assert fight.battle.order == (1, 2, 0, 3)
    assert fight.until_turn_of(3).play("auto").play("end").battle.mover == 1


def test_c11_lock_in_then_pray_then_action_and_the_turn_ends_only_when_told():
    fight = at_level(0, 1)
    with pytest.raises(IllegalAction, match="Pray first"):
        fight.play("move c1")
    assert fight.play("auto", 1, 1)[1].will == 2
    assert fight.play("move d1")[1].will == 0 and fight.match.waiting_on == (1,)
    assert at_level(0, 3).play("auto", 6, 5, 4)[3].will == 15


def test_c12_one_move_and_each_ability_and_talent_once_in_any_order():
    fight = (
        duel("spark", "snap-shot").play("spark zaphis").play("echo").play("move b1").play("snap-shot zaphis")
    )
    for action in ("move b2", "spark zaphis", "echo"):
        with pytest.raises(IllegalAction, match="already"):
            fight.play(action)
    assert {"move", "spark"} <= set(fight.until_turn_of(0).play("auto", 6, 6).tokens())


def test_c13_will_starts_at_nothing_and_lasts_until_the_next_pray():
    assert not any(fighter.will for fighter in started().battle.fighters)
    fight = duel("spark").play("end")
    with pytest.raises(IllegalAction, match="not your turn"):
        fight.match.play(0, "spark zaphis")
    assert fight.until_turn_of(0)[0].will == 9
    assert fight.play("auto", 4, 4)[0].will == 8


def stormy(rotation, villain_hp=60, **settings):
    heroes = (
        who("davin", "a1", hp=4, shield=9, effects=[("guard", 50, 3)]),
        who("nyx", "a2", hp=0),
        who("sefa", "a3", hp=0),
    )
    return Skirmish(
        *heroes, villain=who("baruka", "o15", hp=villain_hp), mover=3, rotation=rotation, **settings
    ).play("end")


def test_c22_the_storm_grows_from_the_sixteenth_rotation_and_nothing_prevents_it():
    assert [60 - stormy(rotation)[3].hp for rotation in (15, 16, 17, 18)] == [0, 2, 4, 6]
    assert stormy(17).match.outcome.winners == (3,)
    assert stormy(16, villain_hp=2).match.outcome.winners == (0, 1, 2)
    assert stormy(17, villain_hp=4).match.outcome.winners == ()
    assert stormy(30, options={"storm": "off"})[3].hp == 60


@pytest.mark.parametrize(("rotation", "percent"), [(15, 0), (16, 2), (17, 4), (20, 10)])
def test_c22_the_storm_can_take_a_share_of_each_maximum(rotation, percent):
    base = {each.id: each.flat_hp or each.hp for each in GAME.content().characters}
    villain = who("baruka", "o15", hp=200, vitality=10)
    options = {"storm": "share"}
    fight = Skirmish(
        who("davin", "a1", shield=9), villain=villain, mover=3, rotation=rotation, options=options
    )
    taken = {each.who.seat: each.amount for each in fight.play("end").events if isinstance(each, Hurt)}
    assert taken.get(0, 0) == round(base["davin"] * percent / 100)
    assert taken.get(3, 0) == 200 - fight[3].hp == round(base["baruka"] * 1.3 * percent / 100)


def test_a_lobby_starts_with_the_share_and_a_program_with_the_released_storm():
    assert recommended("cataclysm")["storm"] == "share"
    assert Match.new("cataclysm", b"", plain=True).edition.options == {
        "map": "random",
        "micro": "on",
        "storm": "on",
        "order": "rolled",
        "height": "reach",
    }


def test_always_takes_the_recommended_points_and_waits_only_where_there_is_a_card_to_choose():
    fight, waits = at_level(1).play("always"), []
    for level in range(2, 11):
        waits += [level] * (fight.until_turn_of(0).battle.phase == "lock-in")
        assert fight[0].micros == at_level(level).play("auto")[0].micros
    assert waits == [2, 4, 6, 8]


def test_the_order_for_points_can_be_given_and_taken_back_at_any_time():
    fight = at_level(0, 1).play("orders points always", seat=0).until_turn_of(0)
    assert fight.battle.phase == "action" and sum(fight[0].skills) == 9
    assert {"train", "always"} <= set(fight.play("orders points ask").until_turn_of(0).tokens())
    with pytest.raises(IllegalAction, match="always, to take the recommended ones, or ask"):
        fight.play("orders points 12")


def test_another_suggested_card_is_one_choice():
    fight = at_level(2)
    assert fight.tokens("take") == ["spark", "cinder-dart"]
    with pytest.raises(IllegalAction, match="learn"):
        fight.play("take jab")
    me = fight.play("take cinder dart", 4, 4)[0]
    assert (me.loadout, sum(me.skills), me.will) == (("frost-lance", "cinder-dart"), 11, 8)


def test_a_hero_who_burns_to_defeat_loses_the_turn():
    fight = Skirmish(who("davin", "a1", hp=1, effects=[("burn", 9, 2)]), mover=3).play("end")
    assert (fight[0].hp, fight.battle.mover) == (0, 1)


def test_picks_abilities_the_map_and_the_storm_are_tallied():
    match = Match.new("cataclysm", b"tallies", {"map": "the-rift"}, plain=True).play(0, "pick nyx")
    stormed = Skirmish(mover=3, rotation=15).match.play(3, "end")
    cast = duel("spark").match.play(0, "spark zaphis")
    tallies = [tally for each in (match, stormed, cast) for entry in each.log for tally in entry.tallies]
    assert [(tally.subject, tally.seat) for tally in tallies] == [
        ("The Rift", 3),
        ("Nyx", 0),
        ("reached", 3),
        ("Spark", 0),
    ]
