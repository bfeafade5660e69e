"""Income, summoning, and breaking and repairing a Gem: SG11 to SG15."""

import pytest

from engine.soul_gems.rules.state import Guardian, State
from tests.engine.soul_gems.support import (
    HIT,
    offered,
    paid,
    pieces,
    play,
    play_all,
    pools,
    position,
    prices,
    refusal,
)

BROKEN = Guardian(100, 50, broken=True)


def next_turn(state):
    return play_all(state, "end", "end")


def test_sg11_income_is_twice_the_value_of_own_pieces_and_captives():
    state = position("qd8", black=Guardian(20, 7, "RNP", "QB"))
    assert pools(play(state, "end").me) == (20, 7 + 2 * (5 + 3 + 1 + 9 + 3))


def test_sg11_there_is_no_income_on_a_first_turn():
    state, incomes = play_all(State(0), "colour white", "king e1", "king e8"), []
    for _ in range(4):
        incomes.append(state.me.sp)
        state = play(state, "end")
    assert incomes == [0, 0, 78, 78]


def test_sg12_the_queen_to_h3_costs_20():
    state = position("Ke1", Guardian(20, 0))
    assert offered(state, "summon Q")["h3"].cost == 20
    after = play(state, "summon Q h3")
    assert (pieces(after), pools(after.me), after.me.souls) == ({"Qh3"}, (0, 0), "RRBBNNPPPPPPPP")
    assert refusal(position("Ke1", Guardian(14, 0)), "summon Q h3") == "A queen on h3 costs 20; you have 14."


def test_sg12_black_counts_from_its_own_starting_squares():
    assert prices(position(mover=1), "summon Q")["h6"] == 20


def test_sg12_the_cheapest_vacant_starting_square_counts():
    assert prices(position("Ke1"), "summon R")["b2"] == 5 + 5 + 2
    assert prices(position("Ke1 Na1"), "summon R")["b2"] == 5 + 5 + 7


@pytest.mark.parametrize(("blockers", "kind"), [("Kd1", "Q"), ("nd1", "Q"), ("Pc1 pf1", "B")])
def test_sg12_a_piece_needs_a_vacant_starting_square(blockers, kind):
    assert "needs a vacant starting square" in refusal(position(blockers), f"summon {kind} e3")
    assert kind not in offered(position(blockers), "summon")


def test_sg12_pawns_start_anywhere_on_the_second_rank_and_may_stand_on_the_first():
    costs = prices(position("Pe2"), "summon P")
    assert {costs[file + "2"] for file in "abcdfgh"} == {6}
    assert (costs["a1"], costs["a4"], costs["e1"]) == (7, 8, 8)


@pytest.mark.parametrize(
    ("action", "reason"),
    [("summon P e5", "outside your camp"), ("summon P h1", "already a King"), ("summon Q d1", "no queen")],
)
def test_sg12_only_an_own_piece_to_an_empty_square_of_the_camp(action, reason):
    assert reason in refusal(position(white=Guardian(99, 99, "P", "Q")), action)


def test_sg12_summons_are_unlimited_and_act_at_once():
    state = play_all(position("pa7"), "summon R a1", "summon P e2", "summon P f2", "move a1 a4")
    assert pieces(play(state, "attack a4 a7", *HIT)) == {"Ra4", "Pe2", "Pf2"}


@pytest.mark.parametrize(("lost", "held", "cost"), [("", "", 20), ("QP", "R", 25), ("", "QRRB", 1)])
def test_sg13_the_cost_of_a_strike(lost, held, cost):
    state = position(white=Guardian(100, 3, captives=held), black=Guardian(captives=lost))
    assert offered(state)["break"].cost == paid(state, "break", 1, 2, 3) == cost


def test_sg13_sixes_count_from_turn_to_turn_and_the_fifth_breaks_the_gem():
    state = play(position(), "break", 6, 5, 6)
    assert state.foe.cracks == 2
    state = play(next_turn(state), "break", 6, 6, 1)
    assert (state.foe.cracks, state.foe.broken) == (4, False)
    state = play(next_turn(state), "break", 1, 1, 6)
    assert (state.foe.cracks, state.foe.broken) == (0, True)


def test_sg13_one_strike_an_upkeep_and_none_at_a_broken_gem():
    assert "only once a turn" in refusal(play(position(), "break", 1, 1, 1), "break")
    assert "already broken" in refusal(position(black=BROKEN), "break")


def test_sg14_captives_return_to_their_owners_gem():
    state = position(white=Guardian(99, 0, "RP", "B"), black=Guardian(souls="N", captives="QP", cracks=4))
    after = play(state, "break", 6, 6, 6)
    assert (after.me.souls, after.me.captives) == ("QRPP", "B")
    assert (after.foe.souls, after.foe.captives) == ("N", "")


def test_sg14_a_broken_gem_neither_summons_nor_earns():
    state = position("Ra1 pa2 pg2", BROKEN)
    assert "until your Gem is repaired" in refusal(state, "summon P e2")
    assert next_turn(state).me.sp == 50
    attacked, stolen = play(state, "attack a1 a2", *HIT), play(state, "steal g2", *HIT)
    assert (attacked.me.sp, attacked.me.captives) == (50 - 11, "P")
    assert (stolen.me.sp, stolen.me.captives) == (50 - 7, "P")


def test_sg15_a_repair_costs_10_lp_and_counts_ones_and_twos_from_turn_to_turn():
    state = play(position(white=BROKEN), "repair", 1, 2, 3)
    assert (pools(state.me), state.me.mends, state.me.broken) == ((90, 50), 2, True)
    assert "only once a turn" in refusal(state, "repair")
    state = play(next_turn(state), "repair", 6, 2, 4)
    assert (state.me.mends, state.me.broken) == (0, False)


def test_sg15_summoning_resumes_at_once_and_income_at_the_next_upkeep():
    state = play(position(white=BROKEN), "repair", 1, 1, 1)
    assert state.me.sp == 50
    assert next_turn(play(state, "summon P a2")).me.sp == 50 - 6 + 76


def test_sg15_only_a_broken_gem_and_only_lp():
    assert "nothing to repair" in refusal(position(), "repair")
    assert "you have 9 LP" in refusal(position(white=Guardian(9, 99, broken=True)), "repair")
