"""Pieces, points, set-up and the order of a turn: SG1 to SG10."""

import pytest

from engine import Match
from engine.soul_gems.rules.state import BATTLE, END, MAIN_1, MAIN_2, UPKEEP, Guardian, State
from tests.engine.soul_gems.support import (
    HIT,
    MISS,
    damage,
    offered,
    paid,
    pieces,
    play,
    play_all,
    pools,
    position,
    refusal,
    rules,
    told,
)
from tests.support import loaded, match_at


@pytest.mark.parametrize(
    ("piece", "squares"),
    [
        ("Rd4", "d1 d2 d3 d5 a4 b4 c4 e4"),
        ("Bd4", "a1 b2 c3 e5 c5 b6 a7 e3 f2 g1"),
        ("Qd4", "d1 d2 d3 d5 a4 b4 c4 e4 a1 b2 c3 e5 c5 b6 a7 e3 f2 g1"),
        ("Kd4", "c3 d3 e3 c4 e4 c5 d5 e5"),
        ("Pd4", "d5"),
    ],
)
def test_sg1_pieces_move_as_in_chess(piece, squares):
    assert set(offered(position(f"{piece} pd6 Pf4 pf6"), "move d4")) == set(squares.split())


def test_sg1_there_is_no_check():
    state = play_all(position("Ke1 rd8 re8"), "move e1 d1", "end")
    assert state.board[3] == "K" and state.winner is None


def test_sg1_there_is_no_castling():
    assert "cannot reach g1" in refusal(position("Ke1 Rh1"), "move e1 g1")


@pytest.mark.parametrize(("piece", "value"), [("P", 1), ("N", 3), ("B", 3), ("R", 5), ("Q", 9)])
def test_sg2_values(piece, value):
    state = position(black=Guardian(souls=piece))
    assert play(state, "end").me.sp == 2 * value


def test_sg2_the_king_is_worth_4_when_it_acts_and_nothing_in_totals():
    state = position("Ke1 re2 Qa4 Ra5")
    assert paid(state, "move e1 d1") == 4 + 1
    assert paid(state, "attack e1 e2", *MISS) == 2 * 4 + 1
    assert damage(play(state, "attack e1 e2", *HIT)) == {"e2": 4}
    assert paid(state, "pass") == -(9 + 5)


def test_sg3_each_player_starts_with_20_lp_and_no_sp():
    assert [pools(guardian) for guardian in Match.new("soul-gems", b"1", plain=True).state.guardians] == [
        (20, 0)
    ] * 2


@pytest.mark.parametrize(
    ("sp", "split", "left"),
    [(30, "", (20, 16)), (4, "", (10, 0)), (30, "lp=5", (15, 21)), (30, "lp=14", (6, 30))],
)
def test_sg3_sp_go_first_unless_a_split_is_given(sp, split, left):
    assert pools(play(position(white=Guardian(20, sp)), f"summon Q d1 {split}").me) == left


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("summon Q d1 lp=15", "costs only 14"),
        ("summon Q d1 lp=11", "3 SP + 11 LP; you have 8 SP and 10 LP"),
        ("summon Q d1 lp=5", "9 SP + 5 LP; you have 8 SP and 10 LP"),
        ("convert lp=5", "no cost to split"),
        ("steal g2 lp=1", "no cost to split"),
    ],
)
def test_sg3_a_split_must_fit_the_cost_and_the_pools(action, reason):
    assert reason in refusal(position("pg2", Guardian(10, 8)), action)


def test_sg3_no_lp_is_not_a_loss_and_being_attacked_takes_none():
    state = play_all(position("Ra1 ra8", Guardian(14, 0)), "summon Q d1", "end")
    assert state.foe.lp == 0 and state.winner is None
    assert play(position("Ra1 ra8"), "attack a1 a8", *HIT).foe.lp == 100


def test_sg4_capturing_the_king_wins():
    state = position("Qh4", damage=((63, 11),), phase=BATTLE)
    outcome = rules().status(play(state, "attack h4 h8", *HIT)).outcome
    assert (outcome.winners, outcome.way) == ((0,), "King captured")


@pytest.mark.parametrize(("action", "dice"), [("pass", ()), ("convert", (1, 2, 5))])
def test_sg4_reaching_1000_lp_wins_at_once(action, dice):
    assert play(position(black=Guardian(989, 50), mover=1), action, *dice).winner is None
    outcome = rules().status(play(position(black=Guardian(990, 50), mover=1), action, *dice)).outcome
    assert (outcome.winners, outcome.way) == ((1,), "LP race")


@pytest.mark.parametrize(("mover", "ranks"), [(0, "1234"), (1, "5678")])
def test_sg5_a_camp_is_the_first_four_ranks(mover, ranks):
    camp = {file + rank for file in "abcdefgh" for rank in ranks}
    assert set(offered(position(mover=mover), "summon R")) == camp - {"h1", "h8"}


def test_sg6_the_board_is_empty_and_each_gem_holds_fifteen_pieces():
    state = Match.new("soul-gems", b"1", plain=True).state
    assert state.board == "." * 64
    assert [sorted(guardian.souls) for guardian in state.guardians] == [sorted("RNBQBNR" + "P" * 8)] * 2


@pytest.mark.parametrize(
    ("dice", "chooser"),
    [((6, 1, 1, 2, 2, 3), 0), ((6, 1, 1, 3, 3, 3), 1), ((1, 2, 3, 2, 2, 2, 1, 1, 1, 1, 1, 2), 1)],
)
def test_sg7_the_higher_total_chooses_and_a_tie_rolls_again(dice, chooser):
    assert rules().status(rules().start(loaded(*dice))).waiting_on == (chooser,)


@pytest.mark.parametrize(("colour", "roles"), [("white", ("Black", "White")), ("black", ("White", "Black"))])
def test_sg7_the_chooser_gets_the_colour_chosen(colour, roles):
    assert rules().roles(play(State(1), f"colour {colour}")) == roles


def test_sg8_white_places_first_anywhere_in_camp_and_takes_the_first_turn():
    match = match_at("soul-gems", State(0)).play(0, "colour black")
    assert match.waiting_on == (1,)
    assert len(offered(match.state, "king")) == 32
    assert "outside your camp" in refusal(match.state, "king e5")
    assert "Place your King first" in refusal(match.state, "summon P e2")
    match = match.play(1, "king c4")
    assert "outside your camp" in refusal(match.state, "king e4")
    match = match.play(0, "king h5")
    assert (match.waiting_on, match.turn, match.state.phase) == ((1,), 1, UPKEEP)
    assert (match.state.board.index("K"), match.state.board.index("k")) == (26, 39)


@pytest.mark.parametrize(
    ("action", "dice", "phase", "closed"),
    [
        ("move a1 b1", (), MAIN_1, ["summon P e2", "break"]),
        ("attack a1 a8", MISS, BATTLE, ["summon P e2", "steal g2"]),
        ("convert", (1, 1, 1), MAIN_2, ["steal g2", "attack a1 a8"]),
        ("teleport a1 b1", (), END, ["move h1 g1", "convert", "attack h1 g2"]),
    ],
)
def test_sg9_an_action_moves_to_its_phase_and_there_is_no_way_back(action, dice, phase, closed):
    state = play(position("Ra1 ra8 pg2"), action, *dice)
    assert state.phase == phase
    assert all("too late" in refusal(state, earlier) for earlier in closed)


def test_sg9_upkeep_actions_come_in_any_order():
    state = play(play(play(position(), "summon P a2"), "break", 1, 1, 1), "summon P b2")
    assert state.phase == UPKEEP and pieces(state) == {"Pa2", "Pb2"}


@pytest.mark.parametrize("action", ["move h1 g1", "teleport a1 b1", "end"])
def test_sg10_damage_is_wiped_when_battle_ends(action):
    state = play(position("Ra1 qa8"), "attack a1 a8", 10, 1)
    assert damage(state) == {"a8": 5}
    assert damage(play(state, action)) == {}
    assert told(state, action)[0] == "Battle is over: the damage to the queen on a8 fades."


def test_sg10_nothing_is_refunded():
    state = play(play(position("Ra1 qa8"), "attack a1 a8", 10, 1), "end")
    assert pools(state.foe) == (100, 200 - 17)


def test_a_timeout_sets_up_harmlessly_and_passes_where_it_can():
    match = match_at("soul-gems", State(0))
    for expected in ("colour white", "king e1", "king e8", "pass"):
        assert match.default_action(match.waiting_on[0]) == expected
        match = match.play(match.waiting_on[0], expected)
    assert match.play(1, "move e8 e7").default_action(1) == "end"
