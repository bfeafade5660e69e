"""What the active player may do in a position. The tree, refusals and computer players ask here."""

from msgspec import Struct

from engine.whisperer.content.cards import RUSH, Ability, Card
from engine.whisperer.content.settings import Settings
from engine.whisperer.rules.souls import Soul, shielded, standing, targets, unaimed
from engine.whisperer.rules.state import (
    MAX_ATTACKS,
    MAX_CONSTANTS,
    MAX_PLAYS,
    MAX_SOULS,
    OPPONENT,
    Piece,
    Stacked,
    State,
)

PLAYER = "player"
"""The token for the opponent as a target."""


class Offering(Struct, frozen=True, gc=False):
    """A soul that may be given up for Recursion or Heavenborn."""

    card: Card
    piece: Piece | None = None
    """None for a soul in the graveyard."""


class Field:
    __slots__ = ("cards", "enemies", "own", "seat", "settings", "side", "state")

    def __init__(self, settings: Settings, state: State) -> None:
        self.settings = settings
        self.cards = cards = settings.cards
        self.state = state
        self.seat = seat = state.active
        self.side = state.sides[seat]
        self.own: list[Soul] = []
        self.enemies: list[Soul] = []
        for soul in standing(cards, state.pieces):
            (self.own if soul.piece.seat == seat else self.enemies).append(soul)

    def souls(self, seat: int) -> list[Soul]:
        return self.own if seat == self.seat else self.enemies

    def constants(self, seat: int) -> list[Piece]:
        return [piece for piece in self.state.pieces if not piece.slot and piece.seat == seat]

    def is_doomed(self, soul: Soul) -> bool:
        """Only Stasis keeps it from being destroyed."""
        return soul.health <= self.settings.fatal

    def shielded(self) -> list[str]:
        """The elements whose totals other elements' cards do not lower."""
        return shielded(self.cards, self.state.pieces, self.seat)

    def bargain_applies(self, card: Card) -> bool:
        """Whether its alternative price is on offer (W26 to W28)."""
        if card.high_tide:
            return card.id in self.side.fresh
        return self.state.plays > 0 if card.sequence else card.burst > 0

    def prices(self, card: Card) -> list[bool]:
        """The ways that a card in hand can be played now: True for its bargain, False for its cost."""
        have = self.side.available[card.pool]
        if have < card.bargain[1]:
            return []
        ways = [True] if self.bargain_applies(card) else []
        if have >= card.cost:
            ways.append(False)
        return ways if ways and not self.obstacle(card) else []

    def playable(self) -> list[tuple[Card, bool]]:
        cards = self.cards
        return [
            (cards[held], way) for held in dict.fromkeys(self.side.hand) for way in self.prices(cards[held])
        ]

    def can_play(self) -> bool:
        cards = self.cards
        return any(self.prices(cards[held]) for held in self.side.hand)

    @property
    def is_played_out(self) -> bool:
        return self.settings.limited and self.state.plays >= MAX_PLAYS

    def obstacle(self, card: Card) -> str:
        """What other than devotion stops a card from being played, as a sentence."""
        if self.is_played_out:
            return f"You have played {MAX_PLAYS} cards, which is the most in one turn."
        if card.takes_souls:
            worth = sum(offering.card.cost for offering in self.offerings(card).values())
            if worth < card.cost:
                where = (
                    "in your graveyard and on your battlefield" if card.recursion else "on your battlefield"
                )
                return f"{card.name} needs souls {where} that cost {card.cost} in all; yours cost {worth}."
        elif card.kind == "soul" and len(self.own) >= MAX_SOULS:
            return f"Your battlefield already holds {MAX_SOULS} souls."
        if card.kind == "constant" and len(self.constants(self.seat)) >= MAX_CONSTANTS:
            return f"Your battlefield already holds {MAX_CONSTANTS} constants."
        if card.kind == "swift" and card.abilities[0].aim and not self.aims(card.on_play):
            return f"{card.name} has nothing to be aimed at."
        return ""

    def offerings(self, card: Card) -> dict[str, Offering]:
        """By token: the graveyard's souls if they will do (W29), then the battlefield's (W30)."""
        found = {}
        if card.recursion:
            buried = [held for held in self.side.graveyard if self.cards[held].kind == "soul"]
            buried.sort(key=lambda held: (self.cards[held].cost, held))
            found = {token: Offering(self.cards[held]) for token, held in numbered(buried).items()}
        return found | {soul.piece.mark: Offering(soul.card, soul.piece) for soul in self.own}

    def aims(self, ability: Ability | None, source: int = 0) -> list[int]:
        if ability is None or not ability.aim:
            return []
        return targets(self.cards, self.state.pieces, ability, self.seat, source)

    def target_tokens(self, uids: list[int]) -> dict[str, int]:
        """Souls go by their marks, and constants by their cards."""
        found: dict[str, int] = {}
        for piece in self.state.pieces:
            if piece.uid in uids:
                found.setdefault(piece.mark if piece.slot else piece.card, piece.uid)
        if OPPONENT in uids:
            found[PLAYER] = OPPONENT
        return found

    def waiting(self) -> tuple[Stacked, Ability]:
        """The ability that must be aimed before anything else, when the stack is not empty."""
        entry = self.state.stack[unaimed(self.cards, self.state.stack) or 0]
        return entry, self.cards[entry.card].triggers[entry.when]

    def usable(self) -> dict[str, Piece]:
        """By card: the constants whose once-a-turn effect can be activated now."""
        found: dict[str, Piece] = {}
        for piece in self.state.pieces:
            if not piece.slot and piece.seat == self.seat and not piece.used:
                ability = self.cards[piece.card].triggers.get("once-a-turn")
                if ability and (not ability.aim or self.aims(ability)):
                    found.setdefault(piece.card, piece)
        return found

    def defenders(self) -> list[Soul]:
        """The enemy souls that can be attacked, and that shield their player (W16, W25)."""
        return [soul for soul in self.enemies if not soul.in_stasis]

    def reaches_player(self, soul: Soul) -> bool:
        if soul.piece.arrived == self.state.turn and not soul.traits & RUSH:
            return False
        return soul.walks or not self.defenders()

    def ready(self) -> list[Soul]:
        """The souls that have an attack left."""
        if self.state.attacks >= MAX_ATTACKS:
            return []
        return [soul for soul in self.own if soul.piece.used < soul.card.flurry and not soul.in_stasis]

    def attack_left(self) -> int:
        return sum([soul.attack * soul.attacks_left for soul in self.ready()])

    def attackers(self) -> list[Soul]:
        """The souls that have an attack left and something to attack."""
        ready = self.ready()
        return (
            ready if not ready or self.defenders() else [soul for soul in ready if self.reaches_player(soul)]
        )

    def raiders(self) -> list[Soul]:
        """The souls that can attack the player now."""
        return [soul for soul in self.attackers() if self.reaches_player(soul)]


def numbered(cards: list[str]) -> dict[str, str]:
    """A token for each copy: spark, spark:2, spark:3."""
    found: dict[str, str] = {}
    for card in cards:
        found[next_copy(card, found)] = card
    return found


def next_copy(card: str, taken: dict[str, str] | list[str]) -> str:
    token, copy = card, 1
    while token in taken:
        copy += 1
        token = f"{card}:{copy}"
    return token
