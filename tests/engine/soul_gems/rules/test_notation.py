"""What people may type."""

import pytest

from engine.core.contract import UnfinishedAction
from engine.soul_gems.rules.state import KINGS, State
from tests.engine.soul_gems.support import position, refusal, rules
from tests.support import match_at

STATE = position("Rd1 Ng1 Pe7 Pa2 qd7")
NOTATION = (
    "colour white · king e1 · summon Q h3 · break · repair · pass · move d1 d4 · move e7 e8 Q · steal d7 · "
    "attack d1 d7 · convert · teleport d4 a1 · end · summon Q h3 lp=5 · attack d1 d7 max=48 lp=5"
)


def parsed(text, state=STATE):
    return " ".join(rules().parse(state, 0, text))


@pytest.mark.parametrize("action", NOTATION.split(" · "))
def test_the_notation_is_its_own_tokens_in_any_case_or_spacing(action):
    assert parsed(action) == parsed(action.upper()) == parsed(f" {action.replace(' ', '  ')} ") == action


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Summon queen to H3", "summon Q h3"),
        ("summon a knight on b1", "summon N b1"),
        ("summon b c1", "summon B c1"),
        ("summon Qh3, LP = 5", "summon Q h3 lp=5"),
        ("move d1-d4", "move d1 d4"),
        ("move e7e8=q", "move e7 e8 Q"),
        ("move pawn e7 to e8 promoting to rook", "move e7 e8 R"),
        ("move knight to f3", "move g1 f3"),
        ("attack the queen with my rook", "attack d1 d7"),
        ("attack d7 with d1", "attack d1 d7"),
        ("attack d1 d7 lp=2 max=48", "attack d1 d7 max=48 lp=2"),
        ("attack d1 d7 until it hits, spending at most 48", "attack d1 d7 max=48"),
        ("Soul Steal queen", "steal d7"),
        ("break their gem", "break"),
        ("End turn.", "end"),
        ("color black", "colour black"),
    ],
)
def test_long_and_loose_forms(typed, meant):
    assert parsed(typed) == meant


def test_set_up_takes_a_bare_answer():
    assert parsed("White", State(0)) == "colour white"
    assert parsed("E1", State(0, KINGS)) == parsed("place king on e1", State(0, KINGS)) == "king e1"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("sumon Q h3", "Did you mean summon?"),
        ("summon K e1", "choose P, N, B, R or Q"),
        ("move d1 d9", "not a square"),
        ("move pawn a3", "not a square"),
        ("move d7 d6", "no piece on d7"),
        ("move d1 d4 lp=-1", "as in lp=5"),
        ("move d1 d4 max=9", "does not belong here"),
        ("king e1", "Set-up is over"),
    ],
)
def test_refusals_give_the_reason(typed, reason):
    assert reason in refusal(STATE, typed)


@pytest.mark.parametrize(("typed", "words"), [("summon rook", "summon R"), ("move e7 e8", "move e7 e8")])
def test_an_unfinished_action_names_its_step(typed, words):
    with pytest.raises(UnfinishedAction) as unfinished:
        match_at("soul-gems", STATE).play(0, typed)
    assert unfinished.value.words == tuple(words.split())
