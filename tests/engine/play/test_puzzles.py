"""Every puzzle that ships is proved, and an attempt is judged by where it leads."""

from collections import Counter
from itertools import permutations

import pytest
from msgspec.structs import replace

from engine import IllegalAction
from engine.core.edition import canonical_json
from engine.play.puzzles import puzzles_of, told_solution
from engine.registry import all_games
from engine.whisperer.content.settings import HIDDEN
from tools.puzzles.mining import easy_solves, needs_no_luck

GAMES = ("whisperer", "cataclysm")


def test_how_many_there_are_of_each_grade():
    grades = {game.id: Counter(each.grade for each in puzzles_of(game.id)) for game in all_games()}
    assert grades == {
        "soul-gems": {},
        "whisperer": {1: 100, 2: 100, 3: 100},
        "cataclysm": {1: 34, 2: 33, 3: 33},
    }
    assert len({each.key for game in GAMES for each in puzzles_of(game)}) == 400


@pytest.mark.parametrize("game", GAMES)
def test_each_is_solved_by_its_line_whatever_is_rolled_and_is_missed_by_easy(game):
    for puzzle in puzzles_of(game):
        assert len(puzzle.solution) >= 3
        assert not puzzle.attempt(puzzle.solution[:-1]).is_over
        assert puzzle.attempt(puzzle.solution).is_solved
        assert needs_no_luck(puzzle)
        assert not easy_solves(puzzle, 0)


def test_no_puzzle_holds_a_secret():
    for puzzle in puzzles_of("whisperer"):
        own, foe = puzzle.state.sides[puzzle.seat], puzzle.state.sides[1 - puzzle.seat]
        assert {*own.deck, *foe.deck, *foe.hand} == {HIDDEN}
        assert HIDDEN not in puzzle.attempt(puzzle.solution).state.sides[puzzle.seat].hand
    for puzzle in puzzles_of("cataclysm"):
        enemies = puzzle.edition.game.opponents(puzzle.seat)
        assert not any(puzzle.state.battle.fighters[enemy].will for enemy in enemies)


def works(puzzle, line):
    try:
        return puzzle.attempt(line).is_solved
    except IllegalAction:
        return False


@pytest.mark.parametrize("game", GAMES)
def test_another_order_is_accepted_where_it_works_and_only_there(game):
    short = [puzzle for puzzle in puzzles_of(game) if len(puzzle.solution) == 4][:10]
    orders = [(puzzle, line) for puzzle in short for line in permutations(puzzle.solution)]
    assert {works(puzzle, line) for puzzle, line in orders if line != puzzle.solution} == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_ending_the_turn_ends_the_attempt(game):
    for puzzle in puzzles_of(game):
        ended = puzzle.attempt(["end"])
        assert ended.is_over and not ended.is_solved
    with pytest.raises(IllegalAction, match="The turn is over"):
        ended.play(("end",))


def test_falling_with_the_opponent_solves_nothing():
    attempt = puzzles_of("whisperer")[0].attempt()
    both = replace(attempt.state, sides=tuple(replace(side, life=0) for side in attempt.state.sides))
    drawn = type(attempt)(attempt.puzzle, both)
    assert drawn.is_over and not drawn.is_solved


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_keeps_its_cards_when_they_are_retuned(game, monkeypatch):
    content = puzzles_of(game)[0].edition.rules.content
    nothing = replace(content, **{"cards" if game == "whisperer" else "abilities": ()})
    monkeypatch.setattr("engine.core.edition._current_content", lambda _: canonical_json(nothing))
    puzzle = puzzles_of.__wrapped__(game)[0]
    assert puzzle.attempt(puzzle.solution).is_solved
    assert len(told_solution(puzzle)) == len(puzzle.solution)
