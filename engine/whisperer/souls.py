"""Souls as they stand, with continuous effects worked out from what is in play (W14)."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from engine.whisperer.cards import TRAITS, Ability, Aura, Card
from engine.whisperer.state import AWAKE, OPPONENT, Piece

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
    def stats(self) -> str:
        return f"{self.attack}/{self.health}"

    @property
    def title(self) -> str:
        return f"{self.piece.mark.upper()} {self.card.name}"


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
            if _reaches(aura, source, piece, card):
                attack += aura.attack
                health += aura.health
                traits |= TRAITS[aura.grant] if aura.grant else 0
        souls.append(Soul(piece, card, attack if attack > 0 else 0, health, traits, piece.stasis != AWAKE))
    return souls


def _reaches(aura: Aura, source: Piece, piece: Piece, card: Card) -> bool:
    return (
        (source.seat == piece.seat) == (aura.to == "allies")
        and source is not piece
        and aura.element in (None, card.element)
    )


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
