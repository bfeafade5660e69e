"""How good a position is, in units of about one point of attack or health."""

from engine.whisperer.content.cards import OVERWHELM, SOULWALK, Card
from engine.whisperer.rules.souls import Cards, Soul, standing
from engine.whisperer.rules.state import Side, State

WIN = 1000.0

_BODY = 1.25
_HEALTH = 0.8
_DOWNFALL = 2.0
_LASTING_TEXT = 1.0
_STASIS_DISCOUNT = 0.85
_HELD_CARD = 0.5
_HELD_COST = 0.75
_DEVOTION = 0.65
_LIFE = 3.8


def soul_worth(soul: Soul) -> float:
    card, attack = soul.card, soul.attack
    worth = _BODY + attack + _HEALTH * soul.health + card_extra(card)
    if soul.traits or card.flurry > 1:
        share = 0.25 * bool(soul.traits & SOULWALK) + 0.1 * bool(soul.traits & OVERWHELM)
        worth += attack * (share + 0.3 * (card.flurry - 1))
    return worth * _STASIS_DISCOUNT ** max(soul.piece.stasis) if soul.in_stasis else worth


def card_extra(card: Card) -> float:
    """What a soul's text is worth once it is in play."""
    triggers = card.triggers
    if not triggers:
        return _LASTING_TEXT if card.aura else 0
    falls = "downfall" in triggers
    return _DOWNFALL * falls + _LASTING_TEXT * (len(triggers) - falls - ("introduce" in triggers))


def held_worth(card: Card) -> float:
    return _HELD_CARD + _HELD_COST * card.cost


def score(cards: Cards, state: State, seat: int) -> float:
    """Above 0 when the seat is ahead."""
    own, other = state.sides[seat], state.sides[1 - seat]
    if own.life <= 0 or other.life <= 0:
        return WIN * ((own.life > 0) - (other.life > 0))
    total = _side_worth(cards, own) - _side_worth(cards, other)
    for soul in standing(cards, state.pieces):
        total += soul_worth(soul) if soul.piece.seat == seat else -soul_worth(soul)
    for piece in state.pieces:
        if not piece.slot:
            worth = 2 + 1.5 * cards[piece.card].cost
            total += worth if piece.seat == seat else -worth
    return total


def _side_worth(cards: Cards, side: Side) -> float:
    # Each point of life matters more as it runs out.
    worth: float = _LIFE * side.life**0.5 + _DEVOTION * max(side.total)
    for held in side.hand:
        worth += held_worth(cards[held])
    return worth
