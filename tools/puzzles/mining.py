"""Making a puzzle of a position, in any game.

The target is given the most life that the solver can take, so that there is little or nothing to spare.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, product, repeat
from math import log2
from random import Random
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from engine import IllegalAction, Match
from engine.core.contract import S, Words
from engine.core.edition import Edition
from engine.core.game import Level
from engine.core.puzzles import GRADES, PuzzleFile, StoredPuzzle
from engine.play.players import advise
from engine.play.puzzles import Attempt, Puzzle
from engine.play.simulation import play_as

SHORTEST, LONGEST = 3, 7
EASY_TRIES = 5
_BLIND_TRIES = 20
_MOST_ACTIONS = 300
"""A position with more is too busy to prove, or to enjoy."""
_MOST_FROM_A_MATCH = 2


class TooBusy(Exception):
    pass


class Miner(ABC, Generic[S]):
    """What mining needs to know of a game."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    @abstractmethod
    def pose(self, state: S) -> Iterator[tuple[S, int]]:
        """The position without its secrets or anything that chance could bear on, with each target."""

    @abstractmethod
    def with_left(self, state: S, target: int, left: int) -> S | None:
        """None if the target could not have so much."""

    @abstractmethod
    def solve(self, state: S, target: int) -> Sequence[Words]:
        """A line that works, or none."""

    @abstractmethod
    def theme(self, puzzle: Puzzle) -> Hashable:
        """No two puzzles share one."""

    def is_hopeless(self, state: S, target: int) -> bool:
        """A quick test, which may miss."""
        return False

    def tidy(self, puzzle: Puzzle) -> Sequence[str]:
        """The solution as a person would tap it."""
        return puzzle.solution

    def puzzle(self, state: S, target: int, line: Sequence[str] = ()) -> Puzzle:
        kind = self.edition.game.puzzles
        assert kind
        stored = StoredPuzzle(0, target, tuple(line), msgspec.Raw(msgspec.json.encode(state)))
        return Puzzle(self.edition, kind, 0, stored)


def actions(attempt: Attempt, words: Words = ()) -> Iterator[Words]:
    """All that the panel can play as one action, compounds included."""
    edition = attempt.puzzle.edition
    step = edition.rules.choices(attempt.state, attempt.puzzle.seat, words)
    if step.complete:
        yield words
    for option in step.options:
        if not edition.game.is_aside(longer := (*words, option.token)):
            yield from actions(attempt, longer)


def next_attempts(attempt: Attempt) -> list[Attempt]:
    """One for each different position that an action leads to."""
    found = list(islice(actions(attempt), _MOST_ACTIONS + 1))
    if len(found) > _MOST_ACTIONS:
        raise TooBusy
    return list({after.state: after for after in map(attempt.play, found)}.values())


def has_short_solution(miner: Miner[Any], attempt: Attempt, most: int = SHORTEST - 1) -> bool:
    if attempt.is_over or not most or miner.is_hopeless(attempt.state, attempt.puzzle.stored.target):
        return attempt.is_solved
    return any(has_short_solution(miner, after, most - 1) for after in next_attempts(attempt))


def easy_solves(puzzle: Puzzle, seed: int) -> bool:
    attempt, rng, rules = puzzle.attempt(), Random(seed), puzzle.edition.rules
    while not attempt.is_over:
        table = rules.table(attempt.state, puzzle.seat)
        attempt = attempt.play(advise(puzzle.edition, Level.EASY, puzzle.seat, table, rng).words)
    return attempt.is_solved


def needs_no_luck(puzzle: Puzzle) -> bool:
    """The solution works whether each action that rolls gets the lowest faces or the highest."""
    played = puzzle.attempt(puzzle.solution).entries
    choices = [((), tuple(sides for sides, _ in entry.rolls)) if entry.rolls else ((),) for entry in played]
    for dice in product(*choices):
        attempt = puzzle.attempt()
        with suppress(IllegalAction):
            for action, faces in zip(puzzle.solution, dice, strict=True):
                attempt = attempt.play(tuple(action.split()), faces)
        if not attempt.is_solved:
            return False
    return True


def _works(puzzle: Puzzle, line: Sequence[str]) -> bool:
    with suppress(IllegalAction):
        return puzzle.attempt(line).is_solved
    return False


def _with_solution(puzzle: Puzzle, line: Sequence[str]) -> Puzzle:
    return Puzzle(puzzle.edition, puzzle.kind, 0, replace(puzzle.stored, solution=tuple(line)))


def _greedy(puzzle: Puzzle) -> Attempt:
    """Always the action that takes most at once, for as long as any takes something."""
    attempt = puzzle.attempt()
    while not attempt.is_over:
        best = min(next_attempts(attempt), key=lambda after: after.left)
        if best.left >= attempt.left:
            break
        attempt = best
    return attempt


def _falls_to_blind_tapping(puzzle: Puzzle) -> bool:
    """Random actions, with the turn kept going for as long as it can be, work twice in the tries."""
    rng, onward, solved = Random(0), dict[Hashable, list[Attempt]](), 0
    for _ in range(_BLIND_TRIES):
        attempt = puzzle.attempt()
        while not attempt.is_over:
            if attempt.state not in onward:
                found = next_attempts(attempt)
                onward[attempt.state] = [a for a in found if a.is_solved or not a.is_over] or found
            attempt = rng.choice(onward[attempt.state])
        solved += attempt.is_solved
    return solved > 1


def _tightest(miner: Miner[S], state: S, target: int) -> Puzzle | None:
    found = None
    for left in count(1):
        posed = miner.with_left(state, target, left)
        if posed is None:
            return None
        puzzle = miner.puzzle(posed, target, found.solution if found else ())
        if not _works(puzzle, puzzle.solution):
            puzzle = _with_solution(puzzle, [" ".join(words) for words in miner.solve(posed, target)])
            if not _works(puzzle, puzzle.solution):
                break
        found = puzzle
    return found


def _without_idle_actions(puzzle: Puzzle) -> Puzzle:
    line = puzzle.solution
    for place in reversed(range(len(line))):
        if _works(puzzle, shorter := line[:place] + line[place + 1 :]):
            line = shorter
    return _with_solution(puzzle, line)


def make_puzzle(miner: Miner[S], state: S, target: int) -> Puzzle | None:
    puzzle = _tightest(miner, state, target)
    if puzzle is None:
        return None
    puzzle = _without_idle_actions(puzzle)
    puzzle = _with_solution(puzzle, miner.tidy(puzzle))
    is_good = (
        SHORTEST <= len(puzzle.solution) <= LONGEST
        and not any(map(easy_solves, repeat(puzzle), range(EASY_TRIES)))
        and not _greedy(puzzle).is_solved
        and needs_no_luck(puzzle)
        and not _falls_to_blind_tapping(puzzle)
        and not has_short_solution(miner, puzzle.attempt())
    )
    return puzzle if is_good else None


def difficulty(puzzle: Puzzle) -> float:
    """The bits that it takes to pick each action of the solution from the positions on offer."""
    steps = (puzzle.attempt(puzzle.solution[:length]) for length in range(len(puzzle.solution)))
    return sum(log2(len(next_attempts(attempt))) for attempt in steps)


def _candidates(miner: Miner[Any], seed: bytes) -> Iterator[tuple[Any, int]]:
    """A match's positions, the latest first, one for each turn and target."""
    match, rng, turns = Match.begin(miner.edition, seed), Random(seed), {}
    while not match.outcome:
        if match.turn not in turns and (posed := list(miner.pose(match.state))):
            turns[match.turn] = posed
        match = play_as(Level.NORMAL, match, match.waiting_on[0], rng)
    for posed in reversed(turns.values()):
        yield from posed


def mine(miner: Miner[Any], seed: str) -> Iterator[tuple[float, Puzzle]]:
    """Puzzles without end, each with its difficulty."""
    themes = set()
    for number in count():
        taken = 0
        for state, target in _candidates(miner, f"{seed}:{number}".encode()):
            with suppress(TooBusy):
                puzzle = make_puzzle(miner, state, target)
                if puzzle and (theme := miner.theme(puzzle)) not in themes:
                    yield difficulty(puzzle), puzzle
                    themes.add(theme)
                    taken += 1
            if taken == _MOST_FROM_A_MATCH:
                break


def graded(edition: Edition, found: Sequence[tuple[float, Puzzle]], seed: str) -> PuzzleFile:
    """A third in each grade, and the grades in turn."""
    ranked = [puzzle.stored for _, puzzle in sorted(found, key=lambda each: each[0])]
    shares = [len(ranked[first :: len(GRADES)]) for first in range(len(GRADES))]
    rest, rng = iter(ranked), Random(seed)
    grades = [rng.sample(list(islice(rest, share)), share) for share in shares]
    places = (divmod(place, len(GRADES)) for place in range(len(ranked)))
    puzzles = tuple(replace(grades[grade][row], grade=GRADES[grade]) for row, grade in places)
    return PuzzleFile(
        edition.rules.version, dict(edition.options), msgspec.Raw(edition.content_json), puzzles
    )
