"""Puzzles: positions that can be won within the turn, and attempts at them.

An attempt is only a list of actions. Every die in it shows 1, so that no line works by luck.

>>> puzzle = puzzles_of("whisperer")[0]
>>> puzzle.attempt(puzzle.solution).is_solved
True
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import msgspec

from engine.core.act import Act
from engine.core.contract import IllegalAction, Words
from engine.core.dice import ScriptedDice
from engine.core.edition import Edition, canonical_json, content_hash
from engine.core.log import Entry
from engine.core.position import Position
from engine.core.puzzles import FILE, PuzzleFile, Puzzles, StoredPuzzle
from engine.match import Match
from engine.play import walk
from engine.registry import edition, find_game


@dataclass(frozen=True)
class Puzzle:
    edition: Edition
    kind: Puzzles[Any]
    number: int
    """From 1."""
    stored: StoredPuzzle

    @property
    def grade(self) -> int:
        return self.stored.grade

    @property
    def solution(self) -> tuple[str, ...]:
        """One line that works. Any other is as good."""
        return self.stored.solution

    @cached_property
    def key(self) -> str:
        """Names the position, whatever number a later release gives it."""
        return content_hash(self.edition.content_hash + bytes(self.stored.state).decode())[:12]

    @cached_property
    def state(self) -> Any:
        return msgspec.json.decode(self.stored.state, type=self.edition.game.state_type)

    @property
    def seat(self) -> int:
        return self.edition.rules.status(self.state).waiting_on[0]

    @property
    def goal(self) -> str:
        return self.kind.goal(self.edition.rules, self.state, self.stored.target)

    def attempt(self, line: Iterable[str] = ()) -> "Attempt":
        """Where these actions lead, or IllegalAction."""
        attempt = Attempt(self, self.state)
        for action in line:
            attempt = attempt.play(tuple(action.split()))
        return attempt


@dataclass(frozen=True)
class Attempt:
    puzzle: Puzzle
    state: Any
    entries: tuple[Entry, ...] = ()

    @property
    def line(self) -> list[str]:
        return [entry.action for entry in self.entries]

    @cached_property
    def position(self) -> Match:
        """To look at and choose from. Only `play` has the puzzle's dice."""
        return Match.restore(self.puzzle.edition, b"", canonical_json(Position(self.state, 0)), self.entries)

    @property
    def left(self) -> int:
        return max(0, self.puzzle.kind.left(self.state, self.puzzle.stored.target))

    @property
    def is_solved(self) -> bool:
        outcome = self.puzzle.edition.rules.status(self.state).outcome
        return not self.left and (outcome is None or self.puzzle.seat in outcome.winners)

    @property
    def is_over(self) -> bool:
        now, before = map(self.puzzle.edition.rules.status, (self.state, self.puzzle.state))
        return self.is_solved or (now.turn, now.waiting_on) != (before.turn, before.waiting_on)

    def play(self, words: Words, faces: Iterable[int] = ()) -> "Attempt":
        """`faces` are for proving that a line would also work with other dice."""
        puzzle, dice = self.puzzle, ScriptedDice(faces)
        if self.is_over:
            raise IllegalAction("The turn is over.")
        if not words or puzzle.edition.game.is_aside(words):
            raise IllegalAction("That is no action of this turn.")
        rules, act = puzzle.edition.rules, Act(dice)
        state = rules.apply(self.state, puzzle.seat, words, act)
        turn = rules.status(self.state).turn
        entry = Entry("play", turn, puzzle.seat, " ".join(words), tuple(dice.rolls), tuple(act.events))
        return Attempt(puzzle, state, (*self.entries, entry))


def told_solution(puzzle: Puzzle) -> list[str]:
    """Each of its actions, by the labels that the panel gives it."""
    attempt, told = puzzle.attempt(), []
    for action in puzzle.solution:
        words = tuple(action.split())
        told.append(" › ".join(walk.labels(attempt.position, puzzle.seat, words)))
        attempt = attempt.play(words)
    return told


@cache
def puzzles_of(game_id: str) -> tuple[Puzzle, ...]:
    kind = find_game(game_id).puzzles
    if kind is None:
        return ()
    found = PuzzleFile.unpack(files(kind.package).joinpath(FILE).read_bytes())
    pinned = edition(game_id, found.options, bytes(found.content).decode(), found.rules_version)
    return tuple(Puzzle(pinned, kind, number, each) for number, each in enumerate(found.puzzles, 1))
