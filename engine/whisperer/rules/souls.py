"""Souls as they stand, with continuous effects worked out from what is in play (W14)."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from engine.whisperer.content.cards import SOULWALK, TRAITS, Ability, Aura, Card
from engine.whisperer.rules.state import AWAKE, OPPONENT, UNAIMED, Piece, Stacked

Cards = Mapping[str, Card]


class Soul(Struct, frozen=True, gc=False):
    piece: Piece
    card: Card
    attack: int
    health: int
    """What is left of it after damage."""
    traits: int
    in_stasis: bool

    @property
    def shown_health(self) -> int:
        """Stasis can keep a soul with less than none."""
        return self.health if self.health > 0 else 0

    @property
    def stats(self) -> str:
        return f"{self.attack}/{self.shown_health}"

    @property
    def mark(self) -> str:
        return self.piece.mark.upper()

    @property
    def title(self) -> str:
        return f"{self.mark} {self.card.name}"

    @property
    def label(self) -> str:
        return f"{self.mark} {self.card.name} {self.stats}"

    @property
    def attacks_left(self) -> int:
        return self.card.flurry - self.piece.used

    @property
    def walks(self) -> bool:
        return bool(self.traits & SOULWALK)


def standing(cards: Cards, pieces: Collection[Piece]) -> list[Soul]:
    """Both players' souls, in the order that they entered play."""
    auras = [(piece, aura) for piece in pieces if (aura := cards[piece.card].aura)]
    souls = []
    for piece in pieces:
        if not piece.slot:
            continue
        card = cards[piece.card]
        attack, health = card.attack + piece.attack, card.health + piece.health - piece.damage
        traits = card.traits | piece.traits
        for source, aura in auras:
            if reaches(aura, source, piece, card):
                attack += aura.attack
                health += aura.health
                traits |= TRAITS[aura.grant] if aura.grant else 0
        souls.append(Soul(piece, card, attack if attack > 0 else 0, health, traits, piece.stasis != AWAKE))
    return souls


def reaches(aura: Aura, source: Piece, piece: Piece, card: Card) -> bool:
    return (
        (source.seat == piece.seat) == (aura.to == "allies")
        and source is not piece
        and aura.element in (None, card.element)
    )


def shielded(cards: Cards, pieces: Collection[Piece], seat: int) -> list[str]:
    return [element for piece in pieces if piece.seat == seat for element in cards[piece.card].shields]


def targets(
    cards: Cards, pieces: Collection[Piece], ability: Ability, seat: int, source: int = 0
) -> list[int]:
    """What this seat's ability may be aimed at. It is never its own source."""
    aim = ability.aim
    owner = seat if aim == "own-soul" else 1 - seat
    if aim == "enemy-constant":
        return [piece.uid for piece in pieces if piece.seat == owner and not piece.slot]
    found = [piece for piece in pieces if piece.seat == owner and piece.slot and piece.uid != source]
    if ability.max_cost is not None:
        found = [piece for piece in found if cards[piece.card].cost <= ability.max_cost]
    if ability.element:
        found = [piece for piece in found if cards[piece.card].element == ability.element]
    uids = [piece.uid for piece in found]
    return [*uids, OPPONENT] if aim == "enemy" else uids


def unaimed(cards: Cards, stack: Sequence[Stacked]) -> int | None:
    """The place of the lowest ability that waits for its owner to aim it."""
    for place, entry in enumerate(stack):
        if entry.target == UNAIMED and cards[entry.card].triggers[entry.when].aim:
            return place
    return None
