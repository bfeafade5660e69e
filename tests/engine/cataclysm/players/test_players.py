"""The computer players."""

from random import Random

import pytest

from engine.cataclysm.players.planner import Planner, Style
from engine.cataclysm.rules.board import Board
from engine.play.players import advise
from engine.play.simulation import Plan, play_out, summarise
from tests.engine.cataclysm.support import Skirmish, fought_matches, land, who
from tests.support import match_at


def advice(match, level):
    seat = match.waiting_on[0]
    return advise(match.edition, level, seat, match.view(seat).table, Random(0))


def turn_by(level, fight):
    turn = fight.battle.turn
    while fight.battle.turn == turn and not fight.match.outcome:
        fight.play(" ".join(advice(fight.match, level).words))
    return fight


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_decisions_do_not_depend_on_hidden_orders_or_the_matchs_dice(level):
    fight = Skirmish(
        who("nyx", "e5", "parry", will=4), villain=who("zaphis", "g5", "starfall", "spark", will=9), mover=3
    )
    first, second = (
        match_at("cataclysm", fight.state, seed=order.encode()).play(0, f"orders parry {order}")
        for order in ("never", "always")
    )
    assert advice(first, level) == advice(second, level)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_win_round_a_corner_is_found(level):
    hero, villain = who("davin", "a1", "spark", will=5), who("baruka", "d1", hp=2)
    assert turn_by(level, Skirmish(hero, villain=villain, terrain=land(c1="3"))).match.outcome.winners == (
        0,
        1,
        2,
    )


def test_normal_echoes_its_stronger_card():
    hero = who("davin", "e5", "spark", "starfall", will=9)
    assert turn_by("normal", Skirmish(hero, villain=who("zaphis", "g5", hp=200)))[3].hp == 200 - 9 - (3 + 9)


def test_normal_climbs_for_a_better_shot():
    fight = Skirmish(
        who("sefa", "e5", "longshot", will=7), villain=who("baruka", "k6", hp=200), terrain=land(e6="2")
    )
    assert turn_by("normal", fight).at(0) == "e6"


def test_normal_keeps_will_for_a_reaction():
    hero, villain = (
        who("gorran", "e5", "heavy-blow", "parry", will=6),
        who("baruka", "f5", "heavy-blow", hp=200, vitality=16),
    )
    assert turn_by("normal", Skirmish(hero, villain=villain))[0].will == 2


def test_the_quick_search_finds_the_best_of_all_plans():
    for match in fought_matches()[1][::3] + fought_matches()[2][::3]:
        if match.state.battle.phase == "action":
            planner = Planner(
                Board(match.edition.rules.settings, match.state.battle), match.state.battle.mover, Style()
            )
            assert planner.best() == planner.plans()[0]


def test_normal_moves_into_reach_and_attacks_in_one_action():
    hint = advice(Skirmish(who("davin", "a1", "spark", will=4), villain=who("baruka", "g1")).match, "normal")
    assert (hint.words, hint.why) == (("approach", "spark/baruka"), "From c1, Spark deals 2 to Baruka.")


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("given", "order"), [("always", "15"), ("ask", "ask"), ("never", "never")])
def test_a_parry_is_kept_for_the_big_blow_unless_a_person_said_otherwise(level, given, order):
    """Skullsplitter deals 24 here, and Jab 8."""
    villain = who("baruka", "a2", "skullsplitter", "jab", vitality=16)
    fight = Skirmish(
        who("sefa", "a1", "parry", will=2), villain=villain, terrain=land(b1="#", b2="#", c1="#")
    )
    turn_by(level, fight.edit(0, used=("grapnel", "steady-aim")).play(f"orders parry {given}"))
    assert fight.state.secrets[0].orders == (("parry", order),)


def test_hard_swaps_out_a_card_that_does_not_suit():
    fight = Skirmish(who("sefa", "a1", "jab", "longshot", accuracy=11), phase="lock-in", rotation=3)
    assert advice(fight.match, "hard").words[:2] == ("swap", "jab")


@pytest.mark.parametrize("options", [{}, {"micro": "off", "storm": "off"}])
def test_easy_matches_end_and_both_sides_win_some(options):
    plan = Plan("cataclysm", ("easy", "easy"), "tests", options, plain=True)
    report = summarise(plan, (play_out(plan, number) for number in range(30)))
    assert set(report["endings"]) == {"Heroes defeated", "Villain defeated"}


def test_normal_beats_random_from_either_side():
    plan = Plan("cataclysm", ("normal", "random"), "tests", plain=True)
    assert summarise(plan, (play_out(plan, number) for number in range(6)))["wins"] == [6, 0]


def test_easy_stops_on_high_ground_while_the_enemy_is_out_of_reach():
    hero, villain = who("davin", "a1", "heavy-blow", will=5), who("baruka", "o1")
    fight = Skirmish(hero, villain=villain, terrain=land(c2="1"))
    assert advice(fight.match, "easy").words == ("move", "c2")
