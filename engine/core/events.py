"""What happens in a match, as data. An event is worded only when it is shown."""

from enum import IntEnum, StrEnum
from types import ModuleType

from msgspec import Struct


class Weight(IntEnum):
    """How much an event matters. A summary keeps the weightiest."""

    DETAIL = 0
    """Only the log tells of it."""
    MINOR = 1
    MAJOR = 2
    HIGHLIGHT = 3
    """A capture, a defeat or the result. It is the last to be cut."""


class Ending(StrEnum):
    """How a match came to end."""

    RULES = "rules"
    TURN_LIMIT = "turn limit"
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    FORFEIT = "forfeit"
    EMPTY_BANK = "empty bank"
    DECISION = "decision"
    DEADLINE = "deadline"
    ABORTED = "aborted"
    DESERTED = "deserted"
    NO_SHOW = "no-show"
    SEED_REVEALED = "seed revealed"

    @property
    def is_void(self) -> bool:
        """The match was called off: it has no result, not even a draw."""
        return self in (Ending.ABORTED, Ending.DESERTED, Ending.NO_SHOW, Ending.SEED_REVEALED)


class Event(Struct, frozen=True, gc=False, omit_defaults=True, kw_only=True, tag=True):
    """A fact. It is stored and verified: docs/adding-a-game.md says how one may change."""

    seats: tuple[int, ...] | None = None
    """Who may know of it; None is everyone."""

    def weight(self) -> Weight:
        return Weight.MINOR

    def harm(self) -> int:
        """The life or HP that it took. Of events of one weight, a summary keeps the most harmful."""
        return 0

    def befalls(self) -> tuple[int, ...]:
        """The seats that it was done to. Their panels tell of it first."""
        return ()

    def opens_turn(self) -> int | None:
        """The seat whose turn it belongs to, if it can come before that seat's first action."""
        return None


class Prose(Event, frozen=True):
    """A line of the log that was stored as text, in format 1."""

    text: str


class Undone(Event, frozen=True):
    seat: int


class Reseeded(Event, frozen=True):
    """Dice and undrawn cards come from a new seed from here on."""

    seed_hash: str

    def weight(self) -> Weight:
        return Weight.DETAIL


class Resigned(Event, frozen=True):
    seat: int
    handed_on: bool = False

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT


class Ended(Event, frozen=True):
    """An ending from outside the rules."""

    ending: Ending
    winners: tuple[int, ...] = ()
    seat: int = 0
    """Who resigned or ran out of time."""

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT


class Penalty(StrEnum):
    """What a second timeout in a row would cost."""

    NONE = "none"
    SEAT = "seat"
    MATCH = "match"
    PLACE = "place"
    """Nobody has turned up yet, so it may cost the seat or the match, or have it called off."""


class TimedOut(Event, frozen=True):
    seat: int
    next_time: Penalty = Penalty.NONE
    reacting: bool = False

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT

    def befalls(self) -> tuple[int, ...]:
        return (self.seat,)


class Departure(StrEnum):
    RESIGNED = "resigned"
    STEPPED_OUT = "stepped out"
    TIMED_OUT = "timed out"
    REMOVED = "removed"
    LEFT = "left"


class SeatLeft(Event, frozen=True):
    seat: int
    how: Departure

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT


class SeatTaken(Event, frozen=True):
    seat: int

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT


Note = Prose | TimedOut | SeatLeft | SeatTaken
"""What can happen at the table, outside the rules."""
SHARED = (Prose, Undone, Reseeded, Resigned, Ended, TimedOut, SeatLeft, SeatTaken)


def events_in(module: ModuleType) -> tuple[type[Event], ...]:
    """The kinds of event that a game's module defines."""
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return tuple(kind for kind in classes if issubclass(kind, Event) and kind.__module__ == module.__name__)
