"""Passing, moving, Soul Steal, converting, teleporting and promotion: SG16 to SG19 and SG25 to SG27."""

from fractions import Fraction

import pytest

from engine.soul_gems.rules.state import END, MAIN_1, MAIN_2, Guardian
from tests.engine.soul_gems.support import (
    HIT,
    MISS,
    offered,
    paid,
    pieces,
    play,
    play_all,
    pools,
    position,
    prices,
    refusal,
    successes,
)

AROUND_D5 = ["Pc4", "Pd4", "Pe4", "Pc5", "Pe5", "Pc6", "Pd6", "Pe6"]


def test_sg16_a_pass_gains_the_army_less_the_lost_plus_the_held_and_ends_the_turn():
    state = position("Qd1 Ra1 qd8", Guardian(20, 5, captives="RB"), Guardian(captives="NP"))
    after = play(state, "pass")
    assert (pools(after.foe), after.mover) == ((20 + 14 - 4 + 8, 5), 1)


def test_sg16_a_pass_gains_at_least_10():
    assert paid(position(black=Guardian(captives="Q")), "pass") == -10


def test_sg16_upkeep_actions_keep_the_pass_and_later_ones_forfeit_it():
    state = play(play_all(position(), "summon Q d1", "summon R a1"), "break", 1, 1, 1)
    assert paid(state, "pass") == -14
    assert "cannot pass" in refusal(play(state, "move a1 a2"), "pass")


@pytest.mark.parametrize(
    ("piece", "target", "cost"),
    [("Qd1", "d4", 12), ("Ra1", "a8", 12), ("Bc1", "h6", 8), ("Pe2", "e3", 2), ("Pe2", "e4", 3)],
)
def test_sg17_a_move_costs_value_plus_squares(piece, target, cost):
    assert paid(position(piece), f"move {piece[1:]} {target}") == cost


def test_sg17_moving_never_captures():
    assert "never captures" in refusal(position("Ra1 pa5"), "move a1 a5")


def test_sg17_a_knight_pays_3_a_jump_by_the_shortest_route():
    costs = prices(position("Ng1"), "move g1")
    assert (costs["f3"], costs["e5"], costs["g2"], costs["d8"]) == (3, 6, 9, 12)


def test_sg17_a_knight_jumps_only_through_empty_squares():
    assert "cannot reach" in refusal(position("Na1 Pb3 pc2"), "move a1 d4")
    assert paid(position("Na1 Pb3"), "move a1 c5") == 12


def test_sg17_a_knight_moves_any_number_of_times_in_a_phase():
    assert play_all(position("Ng1"), "move g1 f3", "move f3 e5", "move e5 c6").phase == MAIN_1


def test_sg17_every_other_piece_moves_once_in_each_main_phase():
    state = play_all(position("Ra1 Bc1"), "move a1 a2", "move c1 d2")
    assert state.phase == MAIN_1
    state = play_all(state, "move a2 a3", "move d2 e3")
    assert state.phase == MAIN_2
    assert "already moved in Main 2" in refusal(state, "move a3 a4")


@pytest.mark.parametrize(
    ("board", "mover", "squares"),
    [("Pe2", 0, {"e3", "e4"}), ("Pe1", 0, {"e2"}), ("Pe2 pe4", 0, {"e3"}), ("pe7", 1, {"e6", "e5"})],
)
def test_sg17_a_pawn_steps_twice_from_its_second_rank(board, mover, squares):
    assert set(offered(position(board, mover=mover), f"move {board[1:3]}")) == squares


@pytest.mark.parametrize(("n", "percent"), [(1, 21), (2, 41), (3, 61), (4, 81), (5, 81), (8, 81)])
def test_sg18_each_touching_piece_lowers_the_price_and_up_to_four_raise_the_chance(n, percent):
    state = position(" ".join(["qd5", *AROUND_D5[:n]]))
    assert pools(play(state, "steal d5", *MISS).me) == (100 - (8 - n), 200 - (8 - n))
    assert successes(state, "steal d5", lambda after: "qd5" not in pieces(after)) == percent
    assert offered(state, "steal")["d5"].odds == Fraction(percent, 100)


def test_sg18_the_king_counts_as_touching():
    assert offered(position("qd5 Kd4 Pc4"), "steal")["d5"].price == "6 SP + 6 LP"


@pytest.mark.parametrize(
    ("white", "target", "reason"),
    [
        (Guardian(99, 99), "h8", "cannot be stolen"),
        (Guardian(99, 99), "a8", "None of your pieces touches"),
        (Guardian(6, 99), "f8", "costs 7 SP + 7 LP"),
        (Guardian(99, 6), "f8", "costs 7 SP + 7 LP"),
    ],
)
def test_sg18_a_steal_needs_a_touched_piece_and_both_pools(white, target, reason):
    assert reason in refusal(position("Pg7 rf8 ra8", white), f"steal {target}")


def test_sg18_a_piece_that_resists_is_safe_for_the_rest_of_the_turn():
    state = play(position("qd5 Rd4"), "steal d5", *MISS)
    assert "already resisted" in refusal(state, "steal d5")
    assert "safe this turn" in refusal(state, "attack d4 d5")
    assert "d5" in offered(play_all(state, "end", "end"), "steal")


@pytest.mark.parametrize(("others", "n", "percent"), [("", 1, 41), ("Pf3", 2, 81), ("Pf3 Pg3", 3, 81)])
def test_sg19_stealing_an_own_piece(others, n, percent):
    state = position(f"Qg2 {others}", Guardian(100, 200, "P"))
    assert successes(state, "steal g2", lambda after: "Qg2" not in pieces(after)) == percent
    me = play(state, "steal g2", *HIT).me
    assert (pools(me), me.souls, me.captives) == ((100 - (8 - n), 200 - (8 - n)), "QP", "")


def test_sg19_an_own_piece_must_touch_the_king():
    assert "must touch your King" in refusal(position("Qd4 Pd3"), "steal d4")


@pytest.mark.parametrize("action", ["move g2 g3", "attack g2 g7", "teleport g2 d1", "steal g2"])
def test_sg19_after_a_failure_the_piece_is_frozen_for_the_turn(action):
    assert "resisted" in refusal(play(position("Qg2 pg7"), "steal g2", *MISS), action)


@pytest.mark.parametrize(("sp", "left"), [(100, (20 + 24, 100 - 5 - 24)), (15, (30, 0)), (5, (20, 0))])
def test_sg25_converting_moves_the_product_or_all_that_is_left(sp, left):
    assert pools(play(position(white=Guardian(20, sp)), "convert", 2, 3, 4).me) == left


def test_sg25_converting_takes_5_sp_and_comes_once_a_turn():
    assert "you have 4 SP" in refusal(position(white=Guardian(99, 4)), "convert")
    assert "only once a turn" in refusal(play(position(), "convert", 1, 1, 1), "convert")


def test_sg26_a_teleport_is_priced_as_a_summon_and_moves_the_turn_to_end():
    state = position("Qb7", phase=MAIN_2)
    after = play(state, "teleport b7 h3")
    assert (paid(state, "teleport b7 h3"), pieces(after), after.phase) == (20, {"Qh3"}, END)
    assert "outside your camp" in refusal(state, "teleport b7 b5")


def test_sg26_the_square_left_counts_as_vacant():
    assert paid(position("Qd1"), "teleport d1 h3") == 20
    assert "vacant starting square" in refusal(position("Qb7 Pd1"), "teleport b7 h3")


def test_sg26_each_piece_once_never_the_king_and_only_with_a_whole_gem():
    state = play_all(position("Qb7 Rc7"), "move b7 b6", "teleport b6 h3", "teleport c7 a1")
    assert "already teleported" in refusal(state, "teleport h3 d1")
    assert "King cannot teleport" in refusal(state, "teleport h1 e1")
    assert "repaired" in refusal(position("Qb7", Guardian(99, 99, broken=True)), "teleport b7 d1")


@pytest.mark.parametrize("kind", "QRBN")
def test_sg27_a_pawn_promotes_and_a_new_pawn_joins_the_gem(kind):
    after = play(position("Pe7", Guardian(20, 0, "R")), f"move e7 e8 {kind}")
    assert (pieces(after), after.me.souls, after.me.lp) == ({f"{kind}e8"}, "RP", 18)
    assert pieces(play(position("pe2", mover=1), f"move e2 e1 {kind}")) == {f"{kind.lower()}e1"}


def test_sg27_the_pawn_must_become_one_of_the_four():
    assert "not finished" in refusal(position("Pe7"), "move e7 e8")
    assert "Q, R, B or N" in refusal(position("Pe7"), "move e7 e8 K")
    assert "does not belong" in refusal(position("Pe6"), "move e6 e7 Q")


def test_sg27_the_promotion_lasts_in_any_gem():
    state = play_all(position("Pe7 qa8"), "move e7 e8 R", "end")
    assert play(state, "attack a8 e8", *HIT).me.captives == "R"
    state = play(position("Pe7 Kd7", Guardian(99, 99, "")), "move e7 e8 R")
    assert play(state, "steal e8", *HIT).me.souls == "RP"


def test_sg27_the_new_piece_has_used_its_move_but_may_attack():
    assert "already moved" in refusal(play(position("Pe7", phase=MAIN_2), "move e7 e8 N"), "move e8 d6")
    state = play(position("Pe7 ra8"), "move e7 e8 Q")
    assert play(state, "move e8 e4").phase == MAIN_2
    assert play(state, "attack e8 a8", *HIT).me.captives == "R"
