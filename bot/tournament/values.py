"""The values that a tournament is told in."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

Shape = tuple[int, ...]
"""How many seats each side of a table has. The first side is the one that moves first, or the team."""
Sides = tuple[tuple[int, ...], ...]
"""The entrant in each seat of each side. One entrant may hold several seats of a team."""

Apart = Collection[tuple[int, int]]
"""Pairs of entrants, in either order, who should not share a table."""

DUEL: Shape = (1, 1)


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    BYE = "bye"


@dataclass(frozen=True)
class Pairing:
    round: int
    """From 1."""
    sides: Sides
    """A bye has one side, of one entrant."""
    results: tuple[Result, ...] = ()
    """One for each side; none while it is being played, or for a bye. Both sides may lose."""
    unplayed: bool = False
    """The results are forfeits: whoever lost never turned up."""
    quitters: tuple[int, ...] = ()
    """Those who resigned or forfeited while their team played on. They lose, whatever it does."""

    def __post_init__(self) -> None:
        if len(self.results) not in (0, len(self.sides)):
            raise ValueError(f"A pairing takes one result for each of its sides, not {self.results}.")

    @property
    def entrants(self) -> tuple[int, ...]:
        """Each of them once."""
        return tuple(dict.fromkeys(entrant for side in self.sides for entrant in side))

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def is_over(self) -> bool:
        return self.is_bye or bool(self.results)

    def side_of(self, entrant: int) -> int:
        return 0 if entrant in self.sides[0] else 1

    def opponents_of(self, entrant: int) -> tuple[int, ...]:
        return () if self.is_bye else tuple(dict.fromkeys(self.sides[1 - self.side_of(entrant)]))

    def result_of(self, entrant: int) -> Result | None:
        if self.is_bye:
            return Result.BYE
        if entrant in self.quitters:
            return Result.LOSS
        return Result(self.results[self.side_of(entrant)]) if self.results else None


@dataclass(frozen=True)
class Points:
    win: float = 1
    draw: float = 0.5
    loss: float = 0
    bye: float = 1

    def earned(self, format: Format, pairing: Pairing, entrant: int) -> float:
        """Nothing is earned by quitting or staying away, nor by the rest that a round robin gives in turn."""
        match pairing.result_of(entrant):
            case Result.WIN:
                return self.win
            case Result.DRAW:
                return self.draw
            case Result.LOSS if not pairing.unplayed and entrant not in pairing.quitters:
                return self.loss
            case Result.BYE if format != Format.ROUND_ROBIN:
                return self.bye
        return 0


USUAL_POINTS = Points()


def last_round(history: Iterable[Pairing]) -> int:
    return max((pairing.round for pairing in history), default=0)


def roster(entrants: Iterable[int], history: Iterable[Pairing]) -> list[int]:
    """The entrants, and after them whoever has withdrawn."""
    seated = [entrant for pairing in history for side in pairing.sides for entrant in side]
    return list(dict.fromkeys([*entrants, *seated]))


def as_draws(history: Iterable[Pairing]) -> list[Pairing]:
    """With each live match taken as a draw."""
    return [each if each.is_over else replace(each, results=(Result.DRAW, Result.DRAW)) for each in history]
