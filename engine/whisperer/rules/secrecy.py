"""What a seat may know (W1), and making up the rest."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from engine.core.act import Act
from engine.whisperer.content.cards import Content
from engine.whisperer.content.settings import HIDDEN
from engine.whisperer.rules.state import Side, State, Table


def table(state: State, seat: int | None) -> Table:
    first, second = state.sides
    sides = (_seen(first, seat == 0), _seen(second, seat == 1))
    return Table(seat, replace(state, sides=sides, active=state.active if _knows_toss(state, seat) else 0))


def _knows_toss(state: State, seat: int | None) -> bool:
    """Nobody may choose a deck knowing who goes first."""
    return state.phase != "decks" or (seat is not None and bool(state.sides[seat].hand))


def _seen(side: Side, by_owner: bool) -> Side:
    # Field by field, so that one added later is hidden until it is named here.
    return Side(
        life=side.life,
        deck=tuple(sorted(side.deck)) if by_owner else (HIDDEN,) * len(side.deck),
        hand=side.hand if by_owner else (HIDDEN,) * len(side.hand),
        fresh=side.fresh if by_owner else (),
        graveyard=side.graveyard,
        banished=side.banished,
        total=side.total,
        available=side.available,
        fatigue=side.fatigue,
    )


def imagine(content: Content, seen: Table, rng: Random) -> State:
    sides = []
    for seat, side in enumerate(seen.state.sides):
        held = 0 if seat == seen.seat else len(side.hand)
        cards = list(side.deck) if seat == seen.seat else _guess(content, seen.state, seat, rng)
        cards.sort(key=lambda _: rng.random())
        hand = side.hand if seat == seen.seat else tuple(cards[:held])
        sides.append(replace(side, hand=hand, deck=tuple(cards[held : held + len(side.deck)])))
    active = seen.state.active if _knows_toss(seen.state, seen.seat) else rng.randrange(2)
    return replace(seen.state, sides=(sides[0], sides[1]), active=active)


def deal_unseen(state: State, seat: int, act: Act) -> State:
    """Both decks are shuffled, and the opponent's hand goes into theirs and is drawn again."""
    own, other = state.sides[seat], state.sides[1 - seat]
    cards, held = tuple(act.shuffled(other.hand + other.deck)), len(other.hand)
    own = replace(own, deck=tuple(act.shuffled(own.deck)))
    other = replace(other, hand=cards[:held], deck=cards[held:], fresh=())
    return replace(state, sides=(other, own) if seat else (own, other))


def _guess(content: Content, state: State, seat: int, rng: Random) -> list[str]:
    """Enough cards for a hand and deck: the rest of the starter most like what the seat has shown."""
    side = state.sides[seat]
    in_play = [piece.card for piece in state.pieces if piece.seat == seat]
    shown = Counter((*side.graveyard, *side.banished, *in_play))
    starter = max(content.starters, key=lambda each: len(shown.keys() & each.cards.keys()) + rng.random())
    return [card for card, count in starter.cards.items() for _ in range(count - shown.get(card, 0))]
