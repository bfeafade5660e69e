"""What happens in a match of Cataclysm. Wherever HP changes, `hp` is what the character has afterwards."""

from typing import Literal

from msgspec import Struct

from engine.cataclysm.content.grid import NOWHERE
from engine.cataclysm.content.schema import Lasting
from engine.core.events import Event, Weight

Displacement = Literal["push", "pull", "retreat", "leap", "blink", "swap"]


class Who(Struct, frozen=True, gc=False, array_like=True):
    seat: int
    character: str


class MapChosen(Event, frozen=True):
    name: str


class Picked(Event, frozen=True):
    who: Who


class RolledForOrder(Event, frozen=True):
    who: Who
    dice: tuple[int, int]

    def weight(self) -> Weight:
        return Weight.DETAIL


class OrderSettled(Event, frozen=True):
    order: tuple[Who, ...]


class RotationBegan(Event, frozen=True):
    rotation: int


class StormBroke(Event, frozen=True):
    def weight(self) -> Weight:
        return Weight.HIGHLIGHT


class WentNext(Event, frozen=True):
    """Under free order, a Hero took the next turn."""

    who: Who

    def weight(self) -> Weight:
        return Weight.DETAIL


class TurnEnded(Event, frozen=True):
    who: Who
    will: int

    def weight(self) -> Weight:
        return Weight.DETAIL


class Learned(Event, frozen=True):
    who: Who
    card: str
    replaced: str = ""

    def opens_turn(self) -> int | None:
        return self.who.seat


class Trained(Event, frozen=True):
    who: Who
    points: tuple[tuple[str, int], ...]
    gained: int = 0
    """The HP that Vitality added."""
    hp: int = 0

    def opens_turn(self) -> int | None:
        return self.who.seat


class Prayed(Event, frozen=True):
    who: Who
    dice: tuple[int, ...]
    will: int
    luck: int = 0
    inspire: int = 0
    sap: int = 0

    def opens_turn(self) -> int | None:
        return self.who.seat


class Moved(Event, frozen=True):
    who: Who
    route: tuple[int, ...]
    cost: int


class Used(Event, frozen=True):
    """An ability was declared and paid for. Its results name it, and follow those of any reactions."""

    who: Who
    ability: str
    cost: int
    target: Who | None = None
    tile: int = NOWHERE
    """What an area or a blink was aimed at."""

    def befalls(self) -> tuple[int, ...]:
        return (self.target.seat,) if self.target and self.target != self.who else ()


class Paused(Event, frozen=True):
    """A declared ability waits for these characters to decide whether to react."""

    deciding: tuple[Who, ...]

    def weight(self) -> Weight:
        return Weight.MAJOR


class Missed(Event, frozen=True):
    who: Who
    ability: str
    origin: int
    tile: int

    def weight(self) -> Weight:
        return Weight.MAJOR


class Hit(Event, frozen=True):
    who: Who
    ability: str
    by: Who
    origin: int
    tile: int
    amount: int
    """The damage that passed any shield."""
    hp: int
    roll: int = 0
    """The d20, which all the victims of one ability share; 0 for a sure critical."""
    critical: bool = False
    absorbed: int = 0

    def weight(self) -> Weight:
        return Weight.MAJOR

    def harm(self) -> int:
        return self.amount

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)


class Healed(Event, frozen=True):
    who: Who
    ability: str
    """Empty for a Special."""
    by: Who
    origin: int
    tile: int
    amount: int
    hp: int

    def weight(self) -> Weight:
        return Weight.MAJOR

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)

    def opens_turn(self) -> int | None:
        return None if self.ability else self.by.seat


class Recovered(Event, frozen=True):
    who: Who
    amount: int
    hp: int

    def opens_turn(self) -> int | None:
        return self.who.seat


class Hurt(Event, frozen=True):
    """HP was lost to something other than a hit."""

    who: Who
    cause: Literal["burn", "bleed", "storm"]
    amount: int
    hp: int
    ability: str = ""

    def weight(self) -> Weight:
        return Weight.MAJOR

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)

    def opens_turn(self) -> int | None:
        return self.who.seat if self.cause == "burn" else None


class Defeated(Event, frozen=True):
    who: Who
    tile: int

    def weight(self) -> Weight:
        return Weight.HIGHLIGHT

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)


class Affected(Event, frozen=True):
    """A character gained a lasting effect."""

    who: Who
    ability: str
    kind: Lasting
    amount: int
    turns: int

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)


class Boosted(Event, frozen=True):
    """A character now has this shield, or gained this Will, or this damage for its next card."""

    who: Who
    ability: str
    kind: Literal["shield", "will", "echo"]
    amount: int

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)


class Cleansed(Event, frozen=True):
    who: Who
    ability: str

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)


class Displaced(Event, frozen=True):
    who: Who
    ability: str
    how: Displacement
    origin: int
    tile: int

    def befalls(self) -> tuple[int, ...]:
        return (self.who.seat,)


class OrderGiven(Event, frozen=True):
    """Private. The subject is a REACT, or the placing of points."""

    subject: str
    order: str

    def weight(self) -> Weight:
        return Weight.DETAIL


class Answered(Event, frozen=True):
    """Private. No card means that the seat declined."""

    card: str = ""

    def weight(self) -> Weight:
        return Weight.DETAIL
