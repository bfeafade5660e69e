"""What the rules may do while one action is applied: roll, report, and close the way to undo."""

from collections.abc import Iterable
from math import inf
from random import Random
from typing import TypeVar

from msgspec import Struct

from engine.core.dice import Dice
from engine.core.events import Event

Item = TypeVar("Item")

MAX_EVENTS = 20_000
"""In one action. Only cards that set each other off for ever come near it."""


class Tally(Struct, frozen=True, gc=False, array_like=True):
    """A fact for balance statistics, such as ("card", "Ember Imp", 0). It is never shown in play."""

    category: str
    subject: str
    seat: int


class Act:
    __slots__ = ("_dice", "_most_events", "events", "sealed", "tallies")

    def __init__(self, dice: Dice, most_events: float = MAX_EVENTS) -> None:
        self._dice = dice
        self._most_events = most_events
        self.events: list[Event] = []
        self.tallies: list[Tally] = []
        self.sealed = ""

    @classmethod
    def imagined(cls, rng: Random) -> "Act":
        """An act with make-believe dice, for a computer player that is looking ahead. It may be reused."""
        return cls(_ImaginedDice(rng), inf)

    def roll(self, sides: int) -> int:
        self.seal("a roll of the dice")
        return self._dice.roll(sides)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        self.seal("a shuffle")
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self._dice.roll(last + 1) - 1
            result[last], result[other] = result[other], result[last]
        return result

    def report(self, event: Event) -> None:
        self.events.append(event)
        if len(self.events) > self._most_events:
            raise OverflowError("an action never comes to an end")

    def tally(self, category: str, subject: str, seat: int) -> None:
        self.tallies.append(Tally(category, subject, seat))

    def seal(self, cause: str) -> None:
        """Forbid undoing this action. `cause` completes "Undo cannot go back across …"."""
        self.sealed = self.sealed or cause


class _ImaginedDice:
    __slots__ = ("_random",)

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def roll(self, sides: int) -> int:
        return int(self._random() * sides) + 1
