"""What happens in a duel. Cards go by id, and `life` is what a player is left with, even below 0."""

from typing import Literal

from engine.core.events import Event
from engine.whisperer.content.cards import Element, Trait
from engine.whisperer.rules.event_bases import Detail, LifeLoss, Major, OnPieces, Removal, Who, owners

# Set-up


class DeckChosen(Event, frozen=True):
    seat: int


class Tossed(Major, frozen=True):
    first: int


class Dealt(Detail, frozen=True):
    """Private."""

    seat: int
    cards: tuple[str, ...]


class HandSettled(Event, frozen=True):
    """The same whether cards were replaced or not, since both decide at once."""

    seat: int


class Swapped(Event, frozen=True):
    """Private."""

    seat: int
    replaced: tuple[str, ...]
    dealt: tuple[str, ...]


class Repaid(Event, frozen=True):
    """Whoever goes second is given a token."""

    piece: Who


# The turn


class TurnBegan(Detail, frozen=True):
    seat: int
    round: int

    def opens_turn(self) -> int | None:
        return self.seat


class TurnEnded(Detail, frozen=True):
    seat: int


class Drew(Event, frozen=True):
    """Private."""

    seat: int
    card: str


class Fatigued(LifeLoss, frozen=True):
    """A draw from an empty deck."""


class HandFull(Event, frozen=True):
    seat: int
    card: str

    def befalls(self) -> tuple[int, ...]:
        return (self.seat,)


# A player's actions


class Played(Major, frozen=True):
    seat: int
    card: str
    price: int
    bargain: bool = False
    slot: int = 0
    """Where a soul enters."""


class GaveUp(Event, frozen=True):
    """The souls that paid for a card's Recursion or Heavenborn."""

    seat: int
    card: str
    buried: tuple[str, ...] = ()
    pieces: tuple[Who, ...] = ()


class Used(Detail, frozen=True):
    seat: int
    card: str


class Aimed(Detail, frozen=True):
    seat: int
    card: str
    target: Who | None = None
    """None is the opponent."""


class Fought(Event, frozen=True):
    attacker: Who
    defender: Who
    dealt: int
    taken: int

    def befalls(self) -> tuple[int, ...]:
        return (self.defender.seat,)


class Hit(LifeLoss, frozen=True):
    attacker: Who


class Overwhelmed(LifeLoss, frozen=True):
    pass


class Destroyed(Removal, frozen=True):
    pass


# Effects. `source` is the card whose effect it is.


class LifeLost(LifeLoss, frozen=True):
    source: str


class LifeGained(Event, frozen=True):
    source: str
    seat: int
    amount: int
    life: int


class Damaged(OnPieces, frozen=True):
    amount: int


class Healed(Event, frozen=True):
    source: str
    piece: Who
    amount: int


class Buffed(OnPieces, frozen=True):
    attack: int = 0
    health: int = 0
    grant: Trait | None = None

    def befalls(self) -> tuple[int, ...]:
        return owners(self.pieces) if min(self.attack, self.health) < 0 else ()


class PutInStasis(OnPieces, frozen=True):
    turns: int


class Woke(Event, frozen=True):
    piece: Who
    source: str = ""
    """Empty when its Stasis ran out."""


class Protected(Detail, frozen=True):
    """Stasis stopped an effect."""

    source: str
    pieces: tuple[Who, ...]


class Struck(OnPieces, frozen=True):
    """An effect that destroys. Each piece is then `Destroyed`."""


class Vanquished(Removal, frozen=True):
    source: str


class Returned(Removal, frozen=True):
    source: str


class CardsDrawn(Event, frozen=True):
    source: str
    seat: int
    count: int


class Milled(Event, frozen=True):
    source: str
    seat: int
    cards: tuple[str, ...]


class Summoned(Event, frozen=True):
    """A token, or a soul from the graveyard."""

    source: str
    piece: Who


class Recalled(Event, frozen=True):
    source: str
    seat: int
    card: str


class DevotionGained(Detail, frozen=True):
    source: str
    seat: int
    element: Element | Literal["every"] | None
    amount: int


class DevotionRefilled(DevotionGained, frozen=True):
    pass


class NoRoom(Event, frozen=True):
    source: str
    card: str


class NothingBuried(Event, frozen=True):
    source: str


class TargetGone(Event, frozen=True):
    source: str


class ChainCut(Event, frozen=True):
    effects: int


class TriggersSpent(Event, frozen=True):
    """Reported for the turn's first trigger that does not fire."""

    triggers: int
    """The limit that was met: the turn's, or the match's."""
