"""Mining keeps only what makes a puzzle."""

import pytest

from engine.core.puzzles import PuzzleFile
from engine.play.puzzles import puzzles_of
from tools.puzzles import MINERS
from tools.puzzles.mining import difficulty, graded, has_short_solution, make_puzzle, mine, needs_no_luck


@pytest.mark.parametrize("game", MINERS)
def test_a_sample_of_those_that_ship_takes_three_actions(game):
    for puzzle in [each for each in puzzles_of(game) if len(each.solution) == 3][:4]:
        miner = MINERS[game](puzzle.edition)
        assert not has_short_solution(miner, puzzle.attempt())
        assert has_short_solution(miner, puzzle.attempt(puzzle.solution[:1]))


@pytest.mark.parametrize("game", MINERS)
def test_a_position_that_one_action_wins_makes_no_puzzle(game):
    puzzle = next(each for each in puzzles_of(game) if len(each.solution) == 3)
    last = puzzle.attempt(puzzle.solution[:-1])
    assert make_puzzle(MINERS[game](puzzle.edition), last.state, puzzle.stored.target) is None


def test_a_line_that_needs_one_more_point_is_not_proved():
    puzzle = puzzles_of("cataclysm")[0]
    miner, target = MINERS["cataclysm"](puzzle.edition), puzzle.stored.target
    tougher = miner.with_left(puzzle.state, target, puzzle.attempt().left + 1)
    assert not needs_no_luck(miner.puzzle(tougher, target, puzzle.solution))


def test_what_is_mined_is_graded_and_reads_back():
    shipped = puzzles_of("whisperer")
    bits, found = next(mine(MINERS["whisperer"](shipped[0].edition), "test"))
    assert found.attempt(found.solution).is_solved and bits == difficulty(found) > 0
    packed = graded(found.edition, [(30, shipped[0]), (10, found), (20, shipped[1])], "").pack()
    assert [(each.grade, each.solution) for each in PuzzleFile.unpack(packed).puzzles] == [
        (1, found.solution),
        (2, shipped[1].solution),
        (3, shipped[0].solution),
    ]
