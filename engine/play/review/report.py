"""What a review finds. It is stored, so these may only gain fields with defaults."""

from collections.abc import Sequence

from msgspec import Struct

from engine.core.edition import Edition
from engine.core.log import Entry, decode_entry, encode_entry
from engine.match import Match


class JudgedTurn(Struct, frozen=True):
    """Each figure is a share of the mover's chance of winning, where 1 is certainty."""

    turn: int
    round: int
    seat: int
    chance: float
    """Before the turn."""
    lost: float
    luck: float
    better: tuple[str, ...]
    """From the start of the turn, up to the first result that could not be foreseen. Empty if none is."""


class Diagram(Struct, frozen=True):
    """A position, with the entries that its picture marks."""

    snapshot: str
    log: tuple[str, ...]

    @classmethod
    def of(cls, match: Match, marked: Sequence[Entry]) -> "Diagram":
        return cls(match.snapshot(), tuple(map(encode_entry, marked)))

    def position(self, edition: Edition) -> Match:
        entries = (decode_entry(edition.game, entry) for entry in self.log)
        return Match.restore(edition, b"", self.snapshot, entries)


class Mistake(Struct, frozen=True):
    turn: int
    round: int
    seat: int
    lost: float | None
    """None where chances cannot be told."""
    why: str
    actions: tuple[str, ...]
    """The better ones, from the start of the turn."""
    before: Diagram
    played: Diagram
    better: Diagram
    """At the end of the turn, under middling made-up dice."""


class Review(Struct, frozen=True):
    turns: tuple[JudgedTurn, ...]
    """Empty where chances cannot be told."""
    mistakes: tuple[Mistake, ...]
    """A few of each side's, the worst first."""
    threshold: float | None
    """The least loss that was taken for a mistake. None if none was looked for."""

    def squandered(self, seats: Sequence[int]) -> float:
        """The share of the chances that these seats had, which their choices lost in an average turn.

        A side that is behind has few points left to lose, so a mean of points would flatter it.
        """
        own = [turn for turn in self.turns if turn.seat in seats]
        lost = sum(turn.lost for turn in own)
        return lost / max(lost, sum(turn.chance for turn in own)) if lost else 0.0

    def luck(self, seats: Sequence[int]) -> float:
        """In all of these seats' turns together."""
        return sum(turn.luck for turn in self.turns if turn.seat in seats)
