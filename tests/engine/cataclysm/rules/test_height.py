"""C24: height gives damage, and whatever forecasts or plans knows it."""

from random import Random

import pytest

from engine import IllegalAction, Match
from engine.cataclysm import GAME
from engine.cataclysm.content.grid import BY_NAME
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.danger.risk import risk
from engine.play.players import advise
from tests.engine.cataclysm.support import Skirmish, land, who

HEIGHT = {"height": "damage"}


def fight_on(terrain, hero, villain, options=HEIGHT, **battle):
    return Skirmish(hero, villain=villain, terrain=land(**terrain), options=options, **battle)


def mage(at, will=6, **facts):
    """Starfall costs 6 and deals 9 + ¾ Arcana, which is 20."""
    return who("davin", at, "starfall", will=will, skills=(0, 0, 15), **facts)


@pytest.mark.parametrize(
    ("mine", "theirs", "damage"),
    [
        (".", ".", 20),
        ("2", "2", 20),
        ("1", ".", 27),
        ("3", "1", 34),
        ("3", ".", 34),
        ("1", "2", 13),
        (".", "2", 6),
        (".", "3", 6),
    ],
)
def test_c24_each_level_is_worth_35_percent_up_to_two(mine, theirs, damage):
    fight = fight_on({"a1": mine, "c1": theirs}, mage("a1"), who("zaphis", "c1"))
    assert fight.forecasts("starfall")["zaphis"].gist == f"−{damage} HP"
    assert fight.play("starfall zaphis")[3].hp == 60 - damage


def test_c24_is_recommended_and_a_match_that_lacks_the_option_plays_without_it():
    assert Match.new("cataclysm", b"").edition.options["height"] == "damage"
    assert all(preset.options["height"] == "damage" for preset in GAME.presets)
    fight = fight_on({"a1": "2", "b1": "3"}, mage("a1", will=9), who("zaphis", "a3"), options={})
    with pytest.raises(IllegalAction, match="Height gives no damage"):
        fight.play("climb starfall zaphis")
    assert fight.play("starfall zaphis")[3].hp == 40


def test_a_villain_has_other_hp_where_height_gives_no_damage():
    (zaphis,) = [each for each in GAME.content().characters if each.id == "zaphis"]
    for height, base in (("damage", zaphis.hp), ("reach", zaphis.flat_hp)):
        match = Match.new("cataclysm", b"", {"height": height, "micro": "off"}).play(3, "pick zaphis")
        assert match.state.battle.fighters[3].hp == base
    assert zaphis.hp < zaphis.flat_hp


def test_c24_counts_for_a_reaction_and_not_for_burn():
    """From a level below, Firebolt's 3 is 2. From above, Riposte's 5 is 7."""
    fight = fight_on(
        {"b1": "1"}, who("davin", "a1", "firebolt", will=4), who("zaphis", "b1", "riposte", will=2)
    )
    fight.play("firebolt zaphis")
    assert (fight[0].hp, fight[3].hp, fight[3].amount("burn")) == (53, 58, 2)


def test_c24_a_push_off_a_perch_turns_the_next_blow_round():
    hero = who("davin", "a1", "gust", "starfall", will=9, skills=(0, 0, 15))
    fight = fight_on({"a1": "1", "b2": "2"}, hero, who("zaphis", "b2"))
    assert fight.forecasts("starfall")["zaphis"].note == "Zaphis −13 (47 HP); −35% from below"
    fight.play("gust zaphis")
    assert fight.forecasts("starfall")["zaphis"].note == "Zaphis −27 (29 HP); +35% from above"


def test_a_climb_takes_the_cheapest_tile_where_height_adds_the_most():
    terrain = {"a2": "1", "a3": "2", "a4": "3"}
    for will, tile, hp in ((8, "a2", 33), (10, "a3", 26), (12, "a3", 26)):
        fight = fight_on(terrain, mage("a1", will), who("zaphis", "d2"))
        assert fight.step("climb").options[0].label == f"Up {tile}, Starfall"
        fight.play("Climb Starfall")
        assert (fight.at(0), fight[3].hp) == (tile, hp)


def test_a_climb_is_not_offered_where_it_cannot_be_paid_for_or_adds_nothing():
    for hero in (mage("a1", 7), mage("a3", 12)):
        fight = fight_on({"a2": "1", "a3": "2", "a4": "3"}, hero, who("zaphis", "d2"))
        assert "climb" not in fight.tokens()
        with pytest.raises(IllegalAction, match="No climb that you can pay for"):
            fight.play("climb starfall zaphis")


def test_danger_is_worked_out_for_each_tiles_own_height_and_the_enemys_best():
    """Fosfor's Starfall deals 20, and leaves 5 Will: enough for the hill on a2, and for no other."""
    villain = who("fosfor", "a1", "starfall", "mend", "ward", "renew", skills=(0, 0, 15))
    fight = fight_on({"a2": "1", "e2": "1", "e3": "2", "d4": "3"}, who("sefa", "o1"), villain)
    board = Board(fight.rules.settings, fight.battle)
    damage = damage_by_tile(board, 0)
    # An estimate counts criticals at their average, 2.5% more.
    assert [damage[BY_NAME[tile]] for tile in ("c1", "e2", "e3")] == [28, 20, 13]


def test_the_ceiling_is_lower_on_a_peak_unless_an_enemy_can_pull_you_off_it():
    def most(name):
        villain = who(name, "a1", "starfall", "mend", "ward", "renew", skills=(0, 0, 15))
        fight = fight_on({"e1": "3"}, who("sefa", "e1"), villain)
        return risk(Board(fight.rules.settings, fight.battle), 0, BY_NAME["e1"]).most

    # Baruka has Tremor too: 2, +70% and a critical.
    assert (most("fosfor"), most("baruka")) == (30, 51 + 5)


def advice(fight, level):
    seat = fight.battle.mover
    return advise(fight.match.edition, level, seat, fight.match.table(seat), Random(0))


def turn_by(level, fight):
    turn = fight.battle.turn
    while fight.battle.turn == turn and fight.battle.phase != "over":
        fight.play(" ".join(advice(fight, level).words))
    return fight


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_climbs_for_the_blow_that_wins(level):
    fight = fight_on({"a2": "1"}, mage("a1", 8), who("zaphis", "d1", hp=27))
    assert turn_by(level, fight).battle.phase == "over"


def test_normal_pulls_an_enemy_down_before_it_strikes():
    """Challenge brings Zaphis from the mountain to the ground, where Heavy Blow deals 8."""
    fight = fight_on({"c1": "2"}, who("gorran", "a1", "heavy-blow", will=6), who("zaphis", "c1"))
    assert advice(fight, "normal").words == ("challenge", "zaphis")
    assert turn_by("normal", fight)[3].hp == 52


def test_normal_takes_a_weaker_card_that_pushes_an_enemy_off_its_perch():
    hero = who("davin", "a1", "gust", "hatchet", will=3)
    fight = fight_on({"b1": "#", "a2": "#", "c1": "2"}, hero, who("zaphis", "c1"))
    assert advice(fight, "normal").words == ("gust", "zaphis")
