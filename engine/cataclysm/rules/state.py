"""The position: a public battle, and each seat's secrets."""

from typing import Literal

from msgspec import Struct

from engine.cataclysm.content.grid import NOWHERE
from engine.cataclysm.content.schema import Lasting

HEROES = (0, 1, 2)
VILLAIN = 3
SEATS = (*HEROES, VILLAIN)
ENEMIES: tuple[tuple[int, ...], ...] = ((VILLAIN,), (VILLAIN,), (VILLAIN,), HEROES)
ALLIES: tuple[tuple[int, ...], ...] = (HEROES, HEROES, HEROES, (VILLAIN,))
"""Each seat is among its own allies."""
MAX_LEVEL = 10
STORM_ROTATION = 16
POINTS = "points"
"""The subject of the standing order that places new points."""

Phase = Literal["pick", "open", "lock-in", "action", "over"]
"""An open turn, under free order, goes to whichever Hero starts it."""


class Condition(Struct, frozen=True, gc=False, array_like=True):
    kind: Lasting
    amount: int
    turns: int
    """How many more of its bearer's turns must end before it does."""


class Fighter(Struct, frozen=True, gc=False, omit_defaults=True):
    character: str = ""
    """Empty until it is picked."""
    tile: int = NOWHERE
    anchor: int = NOWHERE
    """Where it stood when the previous rotation ended."""
    hp: int = 0
    will: int = 0
    shield: int = 0
    skills: tuple[int, ...] = (0,) * 3
    micros: tuple[int, ...] = (0,) * 9
    loadout: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    """The cards and Talents used since its turn last began."""
    conditions: tuple[Condition, ...] = ()

    def amount(self, kind: str) -> int:
        """The strength of a lasting effect on it, or 0."""
        for condition in self.conditions:
            if condition.kind == kind:
                return condition.amount
        return 0


Fighters = tuple[Fighter, ...]


class Turn(Struct, frozen=True, gc=False, omit_defaults=True):
    """What is forgotten when a turn ends."""

    moved: bool = False
    swapped: bool = False
    last_damage: int = 0
    """The base damage of the last card cast."""
    echo: int = 0
    focused: bool = False


class Cast(Struct, frozen=True, gc=False):
    """A card or Talent that has been declared."""

    seat: int
    ability: str
    origin: int
    aim: int
    """A seat, or for an area or a blink a tile."""


class Battle(Struct, frozen=True, gc=False, omit_defaults=True):
    map_name: str
    terrain: str
    fighters: Fighters = (Fighter(),) * 4
    phase: Phase = "pick"
    order: tuple[int, ...] = SEATS
    rotation: int = 0
    turn: int = 0
    mover: int = 0
    so_far: Turn = Turn()
    pending: Cast | None = None
    deciding: tuple[int, ...] = ()
    """The seats that `pending` waits for."""
    to_play: tuple[int, ...] = ()
    """Under free order, the Heroes whose turn in this rotation has yet to start."""

    @property
    def level(self) -> int:
        if self.rotation > MAX_LEVEL:
            return MAX_LEVEL
        return self.rotation - 1 if self.rotation else 0


class Secrets(Struct, frozen=True, gc=False, omit_defaults=True):
    orders: tuple[tuple[str, str], ...] = ()
    """Each as (REACT or POINTS, standing order)."""
    asked: tuple[str, ...] = ()
    """The REACTs that this seat is being asked about."""
    chosen: tuple[str, ...] = ()
    """The REACTs that it will make once everyone has answered."""

    @property
    def takes_recommended_points(self) -> bool:
        return (POINTS, "always") in self.orders


class State(Struct, frozen=True, gc=False, omit_defaults=True):
    battle: Battle
    secrets: tuple[Secrets, ...] = (Secrets(),) * 4


class Table(Struct, frozen=True, gc=False):
    battle: Battle
    seat: int | None
    secrets: Secrets
