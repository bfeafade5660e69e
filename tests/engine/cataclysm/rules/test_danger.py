"""What a character is told that it stands to lose: the estimate, the ceiling, and what is fatal (M81)."""

from random import Random

import pytest

from benchmarks.cataclysm.danger import warnings
from engine.cataclysm.content.grid import BY_NAME
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.danger.risk import Fatal, risk
from engine.registry import edition, recommended
from tests.engine.cataclysm.support import Skirmish, fought_matches, land, who

HARMLESS = ("mend", "ward", "renew")


def villain(name, at, *cards, **facts):
    """With all four slots filled, no points to place, and none that strengthen Force or Arcana cards."""
    return who(name, at, *cards, *HARMLESS[: 4 - len(cards)], **{"skills": (0, 10, 0)} | facts)


def duel(hero, enemy, *allies, **battle):
    fallen = [who(name, "a1", hp=0) for name in ("maren", "tova")]
    return Skirmish(hero, *[*allies, *fallen][:2], villain=enemy, **battle)


def board_of(fight):
    return Board(fight.rules.settings, fight.battle)


def damage_on(fight, *tiles, victim=0):
    damage = damage_by_tile(board_of(fight), victim)
    return [damage[BY_NAME[tile]] for tile in tiles]


def risk_of(fight, seat=0):
    return risk(board_of(fight), seat, fight[seat].tile)


def test_danger_is_what_an_ordinary_roll_pays_for_after_the_walk():
    """With 11 Will: Starfall (6 Will, 9 damage, Reach 6) and Spark (2 Will, 3 damage, Reach 4)."""
    fight = Skirmish(who("sefa", "a9"), villain=villain("fosfor", "a1", "starfall", "spark"))
    assert damage_on(fight, "h1", "i1", "l1", "m1", "n1", "o1") == [12, 9, 9, 3, 3, 0]


def test_danger_counts_sap_sight_and_a_pull():
    sapped = villain("fosfor", "a1", "starfall", effects=[("sap", 5, 1)])
    fight = Skirmish(who("sefa", "a9"), villain=sapped, terrain=land(a3="1"))
    assert damage_on(fight, "g1", "h1", "a4") == [9, 0, 0]
    # Tremor adds 2 within Reach 4. Landslide (2 Will, Reach 6) pulls 4 tiles, into the Reach of a Heavy Blow.
    fight = Skirmish(who("sefa", "a9"), villain=villain("baruka", "a1", "heavy-blow"))
    assert damage_on(fight, "j1", "l1", "m1", "o1") == [10, 8, 2, 0]


def test_each_tile_counts_the_company_that_it_keeps():
    """Bulwark takes a quarter off Heavy Blow's 8 beside Gorran, wherever Sefa is now."""
    for at in ("e4", "a9"):
        fight = duel(who("sefa", at), villain("fosfor", "c3", "heavy-blow"), who("gorran", "e5"))
        assert damage_on(fight, "e4", "e3") == [6, 8]


def test_the_villain_is_told_what_the_heroes_could_deal_between_them():
    heroes = (
        who(name, at, "heavy-blow", skills=(0, 20, 0)) for name, at in (("davin", "e4"), ("maren", "e6"))
    )
    fight = Skirmish(*heroes, who("nyx", "a1", hp=0), villain=who("zaphis", "e5", hp=15), mover=3)
    assert "about 16" in fight.dangers(3)[0] and "(Davin 8, Maren 8)" in fight.dangers(3)[0]
    assert fight.alarm(3) == "On e5 an ordinary roll defeats you: about 16, and you have 15 HP."


def test_danger_lines_name_the_cards_the_safest_tile_allies_at_risk_and_sure_losses():
    """Criticals make Starfall's 9 into 14, and Spark's 3 into 5."""
    me = who("sefa", "l1", will=3, effects=[("burn", 2, 2)])
    enemy = villain("fosfor", "a1", "starfall", "spark", skills=(20, 20, 0))
    assert duel(me, enemy, who("davin", "b2", hp=12), rotation=16).dangers() == [
        "On l1, with 60 HP: about 9, at most 19 (Fosfor with Starfall).",
        "Safest: o1 for 3 Will, nothing on an ordinary roll, at most 19.",
        "Davin (12 HP, facing about 12) could be defeated.",
        "Wherever you stand, you lose 2 to the storm as this rotation ends "
        "and 2 to Burn as your next turn starts.",
    ]


def test_nothing_is_said_where_there_is_nothing_to_fear():
    fight = duel(who("sefa", "a1", will=3, hp=1), villain("fosfor", "o15", "spark"))
    assert fight.dangers(0, "move") == [] and not fight.alarm()


def test_m81_cards_that_are_still_to_be_chosen_are_said_and_allowed_for():
    fight = duel(who("sefa", "h8"), who("zaphis", "h12", skills=(0, 10, 0)))
    assert fight.dangers()[0].endswith("Cards are still to be chosen by Zaphis.")
    told = risk_of(fight)
    fight.play("end")
    for card in ("deadeye", "longshot", "bodkin", "volley"):
        fight.play(f"learn {card}")
    fight.play("pray", 6, 6, 6)
    for attack in ("deadeye sefa", "longshot sefa", "bodkin sefa"):
        fight.play(attack, 20)
    assert 9 < told.usual < 60 - fight[0].hp <= told.most


def test_m81_the_figures_for_a_tile_are_the_same_before_a_move_and_after_it():
    checked = 0
    for match in (each for played in fought_matches()[1:] for each in played[::4] if not each.outcome):
        seat, rules = match.waiting_on[0], match.edition.rules
        for line in rules.dangers(match.table(seat), seat, ()):
            if safest := line.partition("Safest: ")[2]:
                tile, figures = safest.split()[0], safest.partition(" Will, ")[2].rstrip(".")
                there = " ".join(rules.dangers(match.play(seat, f"move {tile}").table(seat), seat, ()))
                assert (
                    f"On {tile}" not in there
                    if figures == "out of reach of any hit"
                    else f": {figures}" in there
                )
                checked += 1
    assert checked > 10


@pytest.mark.parametrize(
    ("facts", "fatal"),
    [
        ({"hp": 9}, Fatal.ORDINARY_ROLL),
        ({"hp": 4, "shield": 5}, Fatal.ORDINARY_ROLL),
        ({"hp": 10}, Fatal.HIGH_ROLL),
        ({"hp": 17}, Fatal.HIGH_ROLL),
        ({"hp": 18}, Fatal.WORST_LUCK),
        ({"hp": 26}, Fatal.WORST_LUCK),
        ({"hp": 27}, Fatal.NEVER),
        ({"hp": 22, "shield": 5}, Fatal.NEVER),
        ({"hp": 3, "effects": [("burn", 5, 2)]}, Fatal.NOTHING),
        ({"hp": 4, "effects": [("burn", 5, 2)]}, Fatal.ORDINARY_ROLL),
        ({"hp": 3, "effects": [("burn", 5, 1)]}, Fatal.ORDINARY_ROLL),
    ],
)
def test_damage_that_is_exactly_lethal_is_called_lethal(facts, fatal):
    """11 Will buys Starfall's 9, and 18 buys Skullsplitter's 8 too; criticals make 26. Sefa recovers 2."""
    fight = duel(who("sefa", "c1", **facts), villain("fosfor", "a1", "starfall", "skullsplitter"))
    assert risk_of(fight).fatal is fatal
    assert ("fatal" in " ".join(fight.dangers())) == (fatal is not Fatal.NEVER)
    assert bool(fight.alarm()) == (fatal >= Fatal.HIGH_ROLL)


@pytest.mark.parametrize(("hp", "is_fatal"), [(2, True), (3, False)])
def test_a_storm_that_is_exactly_lethal_is_called_lethal(hp, is_fatal):
    fight = duel(
        who("sefa", "a1", hp=hp), villain("baruka", "o15", "dig-in", skills=(20, 20, 0)), rotation=16
    )
    assert fight.dangers()[-1].endswith("which is fatal.") == bool(fight.alarm()) == is_fatal


def test_a_shield_is_no_comfort_against_a_card_that_passes_it():
    fight = duel(who("sefa", "c1", hp=10, shield=50), villain("fosfor", "a1", "bodkin"))
    assert risk_of(fight).fatal is Fatal.ORDINARY_ROLL


@pytest.mark.parametrize(
    ("hp", "said", "alarm"),
    [
        (9, "9 damage, which is fatal.", "Starfall defeats you unless a reaction stops it."),
        (14, "9 damage, fatal on a critical (5%).", "Starfall defeats you on a critical."),
        (15, "9 damage.", ""),
    ],
)
def test_whoever_is_asked_to_react_is_told_if_the_blow_is_lethal(hp, said, alarm):
    fight = duel(who("nyx", "c1", hp=hp, will=1), villain("zaphis", "a1", "starfall", will=6), mover=3)
    fight.play("orders smoke ask", seat=0).play("starfall nyx")
    assert said in fight.step().prompt and fight.alarm() == alarm


def test_the_ceiling_is_met_by_the_best_roll_with_expose_and_every_critical():
    """Sunder's 4 and then Skullsplitter's 8, each +50%, and +15% on what is exposed."""
    fight = duel(who("sefa", "b1"), villain("fosfor", "a1", "sunder", "skullsplitter"))
    assert risk_of(fight).most == 7 + 14
    fight.play("end").play("pray", 6, 6, 6).play("sunder sefa", 20).play("skullsplitter sefa", 20)
    assert fight[0].hp == 60 - 6 - 14


def test_the_ceiling_allows_for_a_guardian_who_takes_an_area_twice():
    fight = duel(who("gorran", "e5", will=1), villain("fosfor", "e9", "fireball"), who("sefa", "g5"))
    most = risk_of(fight).most
    fight.play("orders step-in always", seat=0).until_turn_of(3).play("pray", 6, 6, 6).play("fireball f6", 20)
    assert 60 - fight[0].hp == 12 == most


def test_the_ceiling_allows_for_new_points_placed_where_they_hurt_most():
    fight = duel(who("sefa", "b1"), villain("fosfor", "a1", "skullsplitter"), rotation=2)
    most = risk_of(fight).most
    fight.play("end").play("train mastery 3").play("pray", 6, 6, 6).play("skullsplitter sefa", 20)
    assert 60 - fight[0].hp == 20 == most


def test_the_ceiling_allows_for_a_blink_that_closes_the_distance():
    """Sefa is 22 off. The best roll leaves Jab short of her, unless Zaphis also rides the bolt."""
    fight = duel(who("sefa", "o9"), villain("zaphis", "a1", "jab"))
    most = risk_of(fight).most
    fight.play("end").play("pray", 6, 6, 6).play("move o3").play("ride-the-bolt o8").play("jab sefa", 20)
    assert 60 - fight[0].hp == 6 <= most


def test_the_ceiling_allows_for_a_rally():
    """Skullsplitter's 8, +20%, and a critical."""
    fight = duel(who("sefa", "b1"), villain("fosfor", "a1", "skullsplitter", "rally"))
    assert risk_of(fight).most == 15


def test_the_ceiling_allows_for_an_echo():
    """Spark's 3 and Starfall's 9, with Starfall's Power added to one of them, all as criticals."""
    hero = who("davin", "a1", "spark", "starfall", "mend", "ward", skills=(20, 20, 0))
    assert risk_of(duel(hero, villain("zaphis", "c1"), mover=3, rotation=12), 3).most == 18 + 14


@pytest.mark.parametrize(("hp", "fatal"), [(1, Fatal.WORST_LUCK), (2, Fatal.NEVER)])
def test_a_burn_that_has_yet_to_be_given_can_be_fatal(hp, fatal):
    """Wither burns for 3, after Sefa has recovered 2. A shield takes Gale's hit, and none of the Burn."""
    fight = duel(who("sefa", "b1", hp=hp, shield=9), villain("zaphis", "a1", "wither"))
    assert risk_of(fight).fatal is fatal


@pytest.mark.parametrize(("level", "options"), [("easy", {"order": "free"}), ("normal", {})])
def test_m81_in_simulated_matches_no_ceiling_is_passed_and_no_defeat_is_unwarned(level, options):
    rules = edition("cataclysm", recommended("cataclysm") | options).rules
    told = [each for seed in range(2) for each in warnings(rules, level, Random(seed))]
    assert all(each.taken <= each.most for each in told)
    assert all("fatal" in each.text for each in told if each.defeated)
    assert all(each.figure("at most") == each.most for each in told if "fatal" not in each.text)
    assert any(each.defeated for each in told) and sum(each.taken > 0 for each in told) > 20
