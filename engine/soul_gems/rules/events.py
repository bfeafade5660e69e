"""What happens in a match. Squares are numbered from a1, and a piece's case gives its colour."""

from engine.core.events import Event, Weight

ThreeDice = tuple[int, int, int]
LUCKY = 100
"""A percentile roll of this or more had a 10 on its first die, which always succeeds (SG22)."""
_LARGE_GAIN = 100


class OpeningRoll(Event, frozen=True):
    dice: tuple[ThreeDice, ThreeDice]
    """By seat."""


class ColourChosen(Event, frozen=True):
    seat: int
    colour: int
    places_first: int
    """A seat."""


class KingPlaced(Event, frozen=True):
    seat: int
    piece: str
    target: int


class TurnBegan(Event, frozen=True):
    seat: int
    income: int = 0
    broken: bool = False

    def opens_turn(self) -> int | None:
        return self.seat

    def weight(self) -> Weight:
        return Weight.MINOR if self.income or self.broken else Weight.DETAIL


class Summoned(Event, frozen=True):
    seat: int
    piece: str
    target: int
    sp: int = 0
    lp: int = 0

    def weight(self) -> Weight:
        return Weight.MAJOR


class GemStruck(Event, frozen=True):
    seat: int
    dice: ThreeDice
    cracks: int
    """In all, with this roll's."""
    sp: int = 0
    lp: int = 0
    freed: str = ""
    needed: int = 5
    """The cracks that break it."""

    def weight(self) -> Weight:
        if self.cracks >= self.needed:
            return Weight.HIGHLIGHT
        return Weight.MAJOR if 6 in self.dice else Weight.MINOR

    def befalls(self) -> tuple[int, ...]:
        return (1 - self.seat,) if 6 in self.dice else ()


class GemMended(Event, frozen=True):
    seat: int
    dice: ThreeDice
    mends: int
    """In all, with this roll's."""
    lp: int
    needed: int = 3
    """The mends that repair it."""

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT if self.mends >= self.needed else Weight.MINOR


class Passed(Event, frozen=True):
    seat: int
    gain: int
    total: int

    def weight(self) -> Weight:
        return Weight.MAJOR


class Moved(Event, frozen=True):
    seat: int
    piece: str
    origin: int
    target: int
    sp: int = 0
    lp: int = 0
    becomes: str = ""

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT if self.becomes else Weight.MAJOR if self.piece in "Kk" else Weight.MINOR


class StealTried(Event, frozen=True):
    seat: int
    victim: str
    target: int
    each: int
    """What it took from each pool."""
    threshold: int
    roll: int
    own: bool = False
    captured: bool = False
    reward: int = 0

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT if self.captured and not self.own else Weight.MAJOR

    def befalls(self) -> tuple[int, ...]:
        return () if self.own else (1 - self.seat,)


class Attacked(Event, frozen=True):
    """One piece's tries at one target. Only the last can have hit."""

    seat: int
    piece: str
    origin: int
    victim: str
    target: int
    threshold: int
    rolls: tuple[int, ...]
    sp: int = 0
    lp: int = 0
    damage: int = 0
    """After a hit, all that the victim has taken; 0 after a miss."""
    captured: bool = False
    reward: int = 0

    def weight(self) -> Weight:
        if self.captured:
            return Weight.HIGHLIGHT
        return Weight.MAJOR if self.damage or self.victim in "Kk" else Weight.MINOR

    def befalls(self) -> tuple[int, ...]:
        return (1 - self.seat,)


class DamageFaded(Event, frozen=True):
    pieces: tuple[tuple[str, int], ...]
    """Each as (piece, square)."""


class Converted(Event, frozen=True):
    seat: int
    fee: int
    dice: ThreeDice
    gain: int
    total: int

    def weight(self) -> Weight:
        """Most turns end with one, so only a large one is told ahead of a summon."""
        return Weight.MAJOR if self.gain >= _LARGE_GAIN else Weight.MINOR


class Teleported(Event, frozen=True):
    seat: int
    piece: str
    origin: int
    target: int
    sp: int = 0
    lp: int = 0


class TurnEnded(Event, frozen=True):
    seat: int
    idle: bool = False
    """It ended in Upkeep, so nothing else may tell that the turn was played."""

    def weight(self) -> Weight:
        return Weight.MINOR if self.idle else Weight.DETAIL
