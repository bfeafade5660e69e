"""The options that limit summons and make new pieces wait (SG12, SG27)."""

import pytest

from tests.engine.soul_gems.support import (
    HIT,
    offered,
    pieces,
    play,
    play_all,
    position,
    refusal,
    rules,
    step,
)

WAIT, REST = {"new-pieces": "wait"}, {"new-pieces": "rest"}


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_sg12_a_limit_holds_for_one_upkeep(limit):
    options = {"summons": str(limit)}
    state = play_all(position(), *(f"summon P {file}2" for file in "abc"[:limit]), options=options)
    assert f"only {limit} piece" in refusal(state, "summon P d2", options)
    assert not {"summon", "muster"} & set(offered(state, "", options))
    assert "Pd2" in pieces(play_all(state, "pass", "pass", "summon P d2", options=options))


def test_sg12_a_muster_and_an_assault_keep_to_the_limit():
    options = {"summons": "2"}
    assert step(position(), "muster", options).many == 2
    assert "only 2 pieces" in refusal(position(), "muster Pa2 Pb2 Pc2", options)
    assert "only 2 pieces" in refusal(position(), "assault h8 with Qd4 Rh2 Ra1-a8 Nb1-g6 max=200", options)


def test_sg26_a_teleport_is_not_a_summon():
    options = {"summons": "1"}
    assert "Ra1" in pieces(play_all(position("Rd5"), "summon P b2", "teleport d5 a1", options=options))


def test_sg12_a_waiting_piece_moves_but_attacks_only_from_its_next_turn():
    state = play_all(position("pa7"), "summon R a1", "move a1 a2", options=WAIT)
    assert "is new, and cannot attack" in refusal(state, "attack a2 a7", WAIT)
    assert not {"attack", "assault"} & set(offered(state, "", WAIT))
    state = play_all(state, "end", "pass", options=WAIT)
    assert play(state, "attack a2 a7", *HIT, options=WAIT).me.captives == "P"


def test_sg12_an_old_piece_may_attack_from_a_square_that_a_new_one_has_left():
    state = play_all(position("Rb1 pa7"), "summon N a1", "move a1 c2", "move b1 a1", options=WAIT)
    assert play(state, "attack a1 a7", *HIT, options=WAIT).me.captives == "P"


def test_sg18_a_waiting_piece_does_not_count_towards_a_steal():
    assert "cannot help" in refusal(play(position("qd5"), "summon P d4", options=WAIT), "steal d5", WAIT)
    steal = offered(play(position("qd5 Pc4"), "summon P d4", options=WAIT), "steal", WAIT)["d5"]
    assert (steal.price, float(steal.odds)) == ("7 SP + 7 LP", 0.21)


@pytest.mark.parametrize("verb", ["move", "teleport", "attack"])
def test_sg12_a_resting_piece_does_nothing(verb):
    state = play(position("pa7"), "summon R a1", options=REST)
    assert f"is new, and cannot {verb}" in refusal(state, f"{verb} a1 a7", REST)


@pytest.mark.parametrize("options", [WAIT, REST], ids=str)
def test_sg27_a_promoted_piece_waits_too(options):
    assert "is new" in refusal(
        play(position("Pa7"), "move a7 a8 Q", options=options), "attack a8 h8", options
    )


TRUCE = REST | {"opening": "truce"}


@pytest.mark.parametrize("ending", ["pass", "end"])
def test_sg28_whites_pieces_move_but_do_not_fight_until_its_fourth_turn(ending):
    state = position("Ra1 pa3 pb2", turn=2, mover=1)
    for _ in ("White's second turn", "and third"):
        state = play(state, ending, options=TRUCE)
        assert "cannot attack yet" in refusal(state, "attack a1 a3", TRUCE)
        assert "cannot help" in refusal(state, "steal b2", TRUCE)
        assert not {"attack", "assault", "steal"} & set(offered(state, "", TRUCE))
        moved = play(state, "move a1 a2", options=TRUCE)
        assert "cannot attack yet" in refusal(moved, "attack a2 a3", TRUCE)
        state = play(state, ending, options=TRUCE)
    state = play(state, ending, options=TRUCE)
    assert (state.turn, play(state, "attack a1 a3", *HIT, options=TRUCE).me.captives) == (7, "P")


def test_sg28_holds_back_neither_black_nor_whites_king_nor_a_match_without_it():
    assert "attack" in offered(play(position("Pa2 ra8", turn=3), "end", options=TRUCE), "", TRUCE)
    assert "attack" in offered(play(position("pg2", turn=2, mover=1), "end", options=TRUCE), "", TRUCE)
    for options in (REST, {"opening": "truce"}):
        assert "attack" in offered(
            play(position("Ra1 pa3", turn=2, mover=1), "end", options=options), "", options
        )


def test_sg28_black_is_warned_of_white_only_once_the_truce_is_about_to_end():
    alarms = [rules(TRUCE).alarm(position("Qd1 qd8", turn=turn, mover=1), 1, ()) for turn in (4, 6)]
    assert list(map(bool, alarms)) == [False, True]
