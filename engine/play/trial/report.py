"""What a trial found. It is stored, so it may only gain fields with defaults."""

from typing import Literal

from msgspec import Struct

from engine.play.simulation import wilson

Verdict = Literal["", "high", "low"]
"""Empty unless a figure is further out than chance would explain."""


class Rate(Struct, frozen=True, array_like=True):
    count: int = 0
    of: int = 0

    @property
    def share(self) -> float:
        return self.count / self.of if self.of else 0

    def interval(self, z: float = 1.96) -> tuple[float, float]:
        return wilson(self.count, self.of, z)


class Share(Struct, frozen=True):
    """How often something happened with the pack, and in the standard game."""

    name: str
    pack: Rate
    standard: Rate
    verdict: Verdict = ""


class Median(Struct, frozen=True, array_like=True):
    """With its 95% interval."""

    value: float
    low: int
    high: int


class Length(Struct, frozen=True):
    unit: str
    pack: Median
    standard: Median | None
    verdict: Verdict = ""


class Thing(Struct, frozen=True, omit_defaults=True):
    """A card, deck, character or the like, measured by the matches in which chance gave it to one side."""

    kind: str
    name: str
    won: Rate
    own: bool = False
    """The pack adds or changes it."""
    shared: bool = False
    """Both sides have it, as they do a map, and the wins are the first side's."""
    used: Rate | None = None
    """Of the matches in which a seat had it. None for what is simply in force."""
    verdict: Verdict = ""
    unused: bool = False
    holder: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} with {self.holder}" if self.holder else self.name


class Report(Struct, frozen=True, omit_defaults=True):
    matches: int
    """With the pack, and played to their end."""
    side: Share | None = None
    """One side's part of the matches that were not drawn."""
    sides_alike: bool = False
    length: Length | None = None
    draws: Share | None = None
    endings: tuple[Share, ...] = ()
    """The ways of winning that the pack makes commoner."""
    vanished: tuple[Share, ...] = ()
    """What is usual in the standard game, and all but gone with the pack."""
    things: tuple[Thing, ...] = ()
    untried: tuple[str, ...] = ()
    """The pack's own things that were in too few matches to be judged."""
    ran_on: int = 0
    """Matches with a turn that had to be ended for the computer."""
    slow: int = 0
    """Matches that were given up, since they took too long to play."""
    crashed: int = 0
    stuck: bool = False
    """The trial was stopped from outside, which a very busy host can cause too."""

    @property
    def failed(self) -> bool:
        """The pack is not safe to play."""
        return bool(self.crashed)
