"""The position of a duel. Cards are held by id."""

from typing import Literal

from msgspec import Struct

from engine.whisperer.content.cards import ELEMENTS, When
from engine.whisperer.rules.event_bases import Who

STARTING_LIFE = 30
OPENING_HAND = 5
MAX_HAND = 8
MAX_SOULS = 8
MAX_CONSTANTS = 4
MAX_CHAIN = 100
"""This many effects may resolve from one action; a longer chain is taken for a loop, and cut off."""

# With a pack: in one turn (W31, W32), and at any time (W33).
MAX_PLAYS = 20
MAX_ATTACKS = 60
MAX_TRIGGERS = 100
MAX_LIFE = 99
MAX_BONUS = 99
MAX_MATCH_TRIGGERS = 2000
"""A loop that ran every turn would otherwise make a log too long to export or to read quickly."""

UNAIMED = 0
OPPONENT = -1
"""A target is one of these, or the `uid` of a piece."""
AWAKE = (0, 0)

Phase = Literal["decks", "mulligan", "start", "main", "end"]
Devotion = tuple[int, ...]
"""A number for each of `ELEMENTS`."""


class _Part(Struct, frozen=True, gc=False, omit_defaults=True):
    pass


class Piece(_Part, frozen=True):
    """A soul or constant on the battlefield."""

    uid: int
    """Rises in the order that pieces enter play."""
    card: str
    seat: int
    slot: int
    """1 to 8 for a soul, kept while it stays; 0 for a constant."""
    arrived: int
    """The turn on which it entered."""
    used: int = 0
    """Attacks or activations this turn."""
    damage: int = 0
    attack: int = 0
    health: int = 0
    traits: int = 0
    """With `attack` and `health`: what effects have added for good. Continuous effects are never stored."""
    stasis: tuple[int, int] = AWAKE
    """The turns left of the Stasis that each seat applied."""

    @property
    def mark(self) -> str:
        """What a soul is called in actions: a1 to a8 for the first seat, b1 to b8 for the second."""
        return f"{'ab'[self.seat]}{self.slot}"

    @property
    def who(self) -> Who:
        return Who(self.card, self.seat, self.slot)


class Side(_Part, frozen=True):
    life: int = STARTING_LIFE
    deck: tuple[str, ...] = ()
    """The top card comes first."""
    hand: tuple[str, ...] = ()
    fresh: tuple[str, ...] = ()
    """Cards drawn this turn, with no card played since (W26)."""
    graveyard: tuple[str, ...] = ()
    banished: tuple[str, ...] = ()
    total: Devotion = (1,) * len(ELEMENTS)
    available: Devotion = (1,) * len(ELEMENTS)
    fatigue: int = 0
    """What the last draw from an empty deck cost."""


class Stacked(_Part, frozen=True):
    """An ability on the stack."""

    card: str
    when: When
    seat: int
    source: int = 0
    """The `uid` of its piece; 0 for a swift."""
    target: int = UNAIMED
    it: int = 0
    """The soul whose entry set it off."""


class State(_Part, frozen=True):
    phase: Phase = "decks"
    sides: tuple[Side, Side] = (Side(), Side())
    undecided: tuple[int, ...] = (0, 1)
    """During set-up, the seats that have yet to choose. The phase is "decks" until both have one."""
    turn: int = 0
    active: int = 0
    """Whose turn it is; during set-up, who will go first."""
    pieces: tuple[Piece, ...] = ()
    """In the order that they entered play."""
    entered: int = 0
    """The latest `uid`."""
    plays: int = 0
    """Cards played this turn."""
    stack: tuple[Stacked, ...] = ()
    """The top comes last. Between actions it is empty, unless an ability on it waits to be aimed."""
    chain: int = 0
    """How many effects have resolved since the stack was last left empty."""
    attacks: int = 0
    triggers: int = 0
    """With `attacks`: how many there have been this turn. They are counted only with a pack."""
    match_triggers: int = 0
    """How many have fired in all."""

    @property
    def round(self) -> int:
        return (self.turn + 1) // 2

    @property
    def is_over(self) -> bool:
        return self.sides[0].life <= 0 or self.sides[1].life <= 0


class Table(Struct, frozen=True, gc=False):
    seat: int | None
    state: State
    """With `HIDDEN` for the cards in another's hand and deck, and the seat's own deck sorted."""
