"""Attacks, dice and the match options: SG20 to SG24."""

from fractions import Fraction

import pytest

from engine import Match
from engine.soul_gems.rules.state import Guardian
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
    successes,
    told,
)

LUCKY = (10, 9)
EXAMPLE = position("Rd1 Ne5 Pe6 qd7")
ONCE, UNLIMITED, LASTS = {"attacks": "once"}, {"attacks": "unlimited"}, {"king-damage": "lasts"}


def test_sg20_the_three_attacks_on_d7_cost_28():
    origins, state = ("d1", "e5", "e6"), EXAMPLE
    assert [offered(state, f"attack {origin}")["d7"].cost for origin in origins] == [16, 9, 3]
    for origin in origins:
        state = play(state, f"attack {origin} d7", *MISS)
    assert EXAMPLE.funds - state.funds == 28


@pytest.mark.parametrize(
    ("piece", "targets"),
    [("Rd4", "d5"), ("Bd4", "c5 c3"), ("Nd4", "e6"), ("Pd4", "c5"), ("Kd4", "c5 d5 c3"), ("Qd4", "c5 d5 c3")],
)
def test_sg20_a_piece_attacks_what_it_could_capture_in_chess(piece, targets):
    state = position(f"{piece} pd5 pd7 pc5 pc3 pe6 Pf4 pg4 Pe5")
    assert set(offered(state, "attack d4")) == set(targets.split())
    assert "could not capture" in refusal(state, "attack d4 d7")
    assert "no enemy piece" in refusal(state, "attack d4 f4")


def test_sg20_the_attacker_stays_where_it_is():
    assert pieces(play(position("Ra1 pa7"), "attack a1 a7", *HIT)) == {"Ra1"}


def test_sg20_a_piece_tries_again_after_a_miss_and_lands_one_hit_a_turn():
    state = play(play(position("Rd1 qd7 pa1"), "attack d1 d7", *MISS), "attack d1 d7", *LUCKY)
    assert state.me.sp == 200 - 2 * 16
    assert "has had its attack" in refusal(state, "attack d1 a1")
    assert "d1" in offered(play_all(state, "end", "end"), "attack")


def test_sg20_en_passant_is_an_attack_at_distance_1():
    state = play_all(position("Pe5 pd7", mover=1), "move d7 d5", "end")
    assert paid(state, "attack e5 d5", *MISS) == 3
    assert pieces(play(state, "attack e5 d5", *HIT)) == {"Pe5"}


@pytest.mark.parametrize(
    ("attacker", "actions"),
    [
        ("Pe5", ["move d7 d6", "move d6 d5", "end"]),
        ("Pe5", ["move d7 d5", "end", "end", "end"]),
        ("Pe4", ["move d7 d5", "move d5 d4", "end"]),
        ("Pe5 nb6", ["move d7 d5", "move d5 d4", "move b6 d5", "end"]),
        ("Pe5 nb6", ["move d7 d5", "teleport d5 a7", "teleport b6 d5", "end"]),
    ],
)
def test_sg20_en_passant_needs_a_pawn_that_stepped_twice_last_turn_and_stands_there(attacker, actions):
    state = play_all(position(f"{attacker} pd7", mover=1), *actions)
    assert "could not capture" in refusal(state, f"attack {attacker[1:]} d{attacker[2]}")


def test_sg21_hits_add_up_to_a_capture_that_earns_five_times_the_value():
    state = play(play(EXAMPLE, "attack d1 d7", *LUCKY), "attack e5 d7", *LUCKY)
    assert damage(state) == {"d7": 5 + 3} and "qd7" in pieces(state)
    state = play(state, "attack e6 d7", *LUCKY)
    assert "qd7" not in pieces(state) and damage(state) == {}
    assert (state.me.captives, pools(state.me)) == ("Q", (100, 200 - 28 + 45))


def test_sg21_a_stolen_enemy_earns_the_same_reward():
    me = play(position("rg2"), "steal g2", *HIT).me
    assert (me.captives, pools(me)) == ("R", (100 - 7, 200 - 7 + 25))


@pytest.mark.parametrize(
    ("dice", "hits"), [((1, 9), True), ((2, 10), True), ((2, 1), False), ((3, 10), False), ((10, 7), True)]
)
def test_sg22_tens_then_ones_with_a_first_10_a_success_and_a_second_10_a_zero(dice, hits):
    assert bool(play(position("Ra1 ra8"), "attack a1 a8", *dice).me.captives) == hits


@pytest.mark.parametrize(
    ("board", "percent"),
    [("Ra1 ra8", 21), ("Ra1 qa8", 10), ("Ra1 na8", 41), ("Ra1 pa8", 61), ("Qa1 ra8", 61), ("Qa1 pa8", 100)],
)
def test_sg23_the_threshold_is_20_plus_10_for_each_point_of_difference(board, percent):
    state = position(board)
    assert successes(state, "attack a1 a8", lambda after: bool(after.damage or after.me.captives)) == percent
    assert offered(state, "attack a1")["a8"].odds == Fraction(percent, 100)


@pytest.mark.parametrize(("piece", "hits"), [("Qh4", 81), ("Rh4", 41), ("Kh7", 31), ("Ng6", 21), ("Pg7", 1)])
def test_sg24_the_king_is_hit_on_ten_times_the_attackers_value(piece, hits):
    state, action = position(piece), f"attack {piece[1:]} h8"
    rolls = [(tens, ones) for tens in range(1, 10) for ones in range(1, 11)]
    assert sum(bool(play(state, action, *dice).damage) for dice in rolls) == hits
    assert offered(state, f"attack {piece[1:]}")["h8"].odds == Fraction(hits, 90)


def test_sg24_a_first_10_against_the_king_is_rolled_again():
    assert damage(play(position("Rh4"), "attack h4 h8", 10, 10, *MISS)) == {}
    assert damage(play(position("Rh4"), "attack h4 h8", 10, *HIT)) == {"h8": 5}


def test_sg24_the_king_takes_20_damage():
    state = position("Qd4 Rh4 Ra8 Ng6")
    for origin in ("d4", "h4", "a8"):
        state = play(state, f"attack {origin} h8", *HIT)
    assert (damage(state), state.winner) == ({"h8": 19}, None)
    exactly = position("Pg7", phase=state.phase, damage=state.damage)
    assert play(exactly, "attack g7 h8", *HIT).winner == 0


def test_until_it_hits_stops_at_the_hit_and_is_one_line_of_the_log():
    state, dice = position("Ra1 ra8"), (5, 5, 3, 10, 1, 2)
    assert play(state, "attack a1 a8 max=100", *dice).me.sp == 200 - 3 * 17 + 25
    assert told(state, "attack a1 a8 max=100", *dice) == [
        "Rook a1 attacks the rook on a8 3 times (51 SP), needs 20 or less and rolls 55, 30, 12: "
        "captured! It earns 25 SP."
    ]


@pytest.mark.parametrize(
    ("white", "limit", "tries", "left"),
    [
        (Guardian(100, 200), "max=50", 2, (100, 166)),
        (Guardian(100, 200), "max=51", 3, (100, 149)),
        (Guardian(20, 20), "max=999", 2, (6, 0)),
        (Guardian(25, 200), "max=999 lp=10", 2, (5, 186)),
    ],
)
def test_until_it_hits_keeps_within_the_limit_and_the_pools(white, limit, tries, left):
    assert pools(play(position("Ra1 ra8", white), f"attack a1 a8 {limit}", *MISS * tries).me) == left


def test_until_it_hits_needs_a_limit_of_at_least_one_try():
    assert "costs 17" in refusal(position("Ra1 ra8"), "attack a1 a8 max=16")
    assert "as in max=48" in refusal(position("Ra1 ra8"), "attack a1 a8 until it hits")


def test_the_options_default_to_until_hit_and_resets():
    assert Match.new("soul-gems", b"1", plain=True).edition.options == {
        "attacks": "until-hit",
        "king-damage": "resets",
        "summons": "any",
        "new-pieces": "act",
        "opening": "free",
    }


def test_attacks_once_allows_no_second_try():
    assert "has had its attack" in refusal(
        play(EXAMPLE, "attack d1 d7", *MISS, options=ONCE), "attack d1 d7", ONCE
    )
    assert "leave out max=" in refusal(EXAMPLE, "attack d1 d7 max=32", ONCE)


def test_attacks_unlimited_lets_a_lone_queen_capture_the_king():
    state = position("Qh4")
    for _ in range(3):
        assert state.winner is None
        state = play(state, "attack h4 h8", *HIT, options=UNLIMITED)
    assert state.winner == 0


def test_king_damage_resets_by_default():
    assert damage(play(play(position("Qh4"), "attack h4 h8", *HIT), "end")) == {}


def test_king_damage_lasts_for_the_king_alone_and_follows_it():
    state = play(position("Qh4 Ra1 qa7"), "attack h4 h8", *HIT, options=LASTS)
    state = play(state, "attack a1 a7", *LUCKY, options=LASTS)
    assert damage(play_all(state, "end", "move h8 g8", "end", options=LASTS)) == {"g8": 9}


def test_the_lobby_is_told_which_options_need_a_warning():
    values = {
        value.key: value
        for option in Match.new("soul-gems", b"1", plain=True).edition.game.options
        for value in option.values
    }
    assert [key for key, value in values.items() if value.warning] == ["unlimited", "lasts"]
    assert [key for key, value in values.items() if value.house_rule] == ["lasts"]
