"""What the panel tells a player: dangers, Inspect and summaries."""

import pytest

from engine.core.events import Weight
from engine.soul_gems.rules.state import MAIN_2, Guardian, State
from tests.engine.soul_gems.support import HIT, MISS, perform, position, rules, step

BROKE = Guardian(0, 0, "")
BESIEGED = "qe5 rh1 ra7 nb3 Ka1"
"""They deal 22 to a1, for 22, 17, 16 and 9 a try."""


def dangers(state, words="", options=None):
    return list(rules(options).dangers(state, state.seat, tuple(words.split())))


def inspect(state, key):
    return list(rules().inspect(state, key))


def test_nothing_is_said_when_there_is_nothing_to_fear():
    assert dangers(position(white=BROKE, black=BROKE)) == dangers(State(0)) == []


def test_the_danger_to_a_king_counts_what_its_enemy_will_have_after_income():
    # 64 pays for one try each: 81 × 41 × 41 × 21 of 90⁴, or 4%.
    (line,) = dangers(position(BESIEGED, BROKE, Guardian(4, 58, "", "P")))
    assert line.startswith("Your King: 4% to fall next turn") and line.endswith(
        "60 SP + 4 LP they will have."
    )
    assert dangers(position(BESIEGED, BROKE, Guardian(4, 57, "", "P"))) == []


def test_the_chance_on_their_king_is_that_of_the_assault_on_offer():
    state = position(white=Guardian(20, 150), black=BROKE)
    (line,) = dangers(state)
    assert line.startswith(
        f"Their King: {float(step(state, 'assault').options[0].odds):.0%} to fall this turn"
    )
    assert dangers(position(white=Guardian(20, 150), black=BROKE, phase=MAIN_2)) == []


def test_the_danger_follows_summons_that_are_picked_but_not_yet_played():
    state = position(BESIEGED, Guardian(20, 0, "PP"), Guardian(0, 70, ""))
    assert dangers(state, "muster") and not dangers(state, "muster Pa2 Pb2")


@pytest.mark.parametrize(
    ("black", "told"),
    [(Guardian(990, 0, ""), "by passing."), (Guardian(820, 300, ""), "by converting: 2%.")],
)
def test_a_race_that_could_end_next_turn_is_told(black, told):
    (line,) = dangers(position(white=BROKE, black=black))
    assert line.endswith(told)


def test_every_piece_and_gem_can_be_inspected():
    state = position("Ra1 qa4")
    keys = [subject.key for subject in rules().subjects(state)]
    assert keys == ["h1", "a1", "white-gem", "h8", "a4", "black-gem"]
    assert all(inspect(state, key) for key in keys) and not inspect(state, "e4")


def test_inspecting_a_piece_gives_its_reach_and_who_reaches_it():
    assert inspect(position("Ra1 Pb1 qa4 nc3"), "a1")[:-1] == [
        "White rook on a1: a hit deals 5, and 5 damage captures it.",
        "Moves to a2 or a3, for 6 to 7.",
        "Attacks: queen a4 (10%, costs 13).",
        "After a move: knight c3 from a3 (41%, costs 19).",
        "Attacked by: queen a4 (61%, costs 21).",
        "Attacked after a move by: knight c3 from c2 (10%, costs 18).",
    ]


def test_inspecting_a_gem_prices_a_strike_at_it():
    lines = inspect(position(black=Guardian(souls="R", captives="Q")), "black-gem")
    assert "pays 28 SP" in lines[1] and lines[-1] == "A strike at it costs 29."


@pytest.mark.parametrize(("typed", "place"), [(" E4 ", "e4"), ("h 8", "h8"), ("i9", None), ("", None)])
def test_a_note_can_mark_a_square(typed, place):
    assert rules().place(typed) == place


def test_a_summary_tells_an_assault_in_a_line_for_each_step():
    action, dice = "assault d7 with Qd1-d3 Bc1-g5xd8 a1-a7 max=199", (*HIT, *MISS, *HIT)
    told = rules().condense(perform(position("Ra1 qd7 pd8"), action, dice, None)[1])
    assert [rules().word(event) for event in told] == [
        "Player 1 summons a queen to d1 and a bishop to c1 (22 SP).",
        "Player 1 moves queen d1 to d3, bishop c1 to g5 and rook a1 to a7 (29 SP).",
        "Player 1 captures pawn d8 with bishop g5! (needs 40 or less and rolls 10)",
        "Player 1 captures queen d7 with queen d3! (1 hit in 2 rolls)",
    ]
    assert (told[-1].weight(), told[-1].befalls()) == (Weight.HIGHLIGHT, (1,))
