"""A position in plain words."""

from collections import Counter
from collections.abc import Sequence

from engine.core.contract import player
from engine.core.game import Zone
from engine.core.words import counted, listed
from engine.whisperer.content.cards import ELEMENTS, Card, Content
from engine.whisperer.content.settings import Settings
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.souls import Soul
from engine.whisperer.rules.state import Side, State, Table
from engine.whisperer.text.card_text import combat_keywords, facts, rules_text, sentences


def describe(settings: Settings, table: Table) -> str:
    content, state = settings.content, table.state
    lines = [headline(state)]
    if state.phase == "decks":
        if table.seat is None or not state.sides[table.seat].hand:
            return lines[0]
        lines[0] += f" {player(state.active)} will go first."
    field = Field(settings, state)
    for seat in (0, 1) if state.phase != "decks" else ():
        lines += ["", *_side(content, field, seat)]
    if state.stack:
        names = [content.by_id[entry.card].name for entry in reversed(state.stack)]
        lines += ["", f"On the stack, from the top: {', '.join(names)}."]
    if table.seat is not None:
        hand = in_order(content, state.sides[table.seat].hand)
        lines += ["", "Your hand:" if hand else "Your hand is empty."]
        lines += [f"- {_card(content, card)}{_prices(field, table.seat, card)}" for card in hand]
    return "\n".join(lines)


def headline(state: State) -> str:
    waiting = listed([player(seat) for seat in state.undecided])
    if state.phase == "decks":
        return f"Choosing decks: waiting on {waiting}."
    if state.phase == "mulligan":
        return f"Opening hands: waiting on {waiting}. {player(state.active)} will go first."
    return f"Turn {state.round}." if state.is_over else f"Turn {state.round}: {player(state.active)} to play."


def in_order(content: Content, cards: Sequence[str]) -> list[Card]:
    """Cheapest first."""
    return sorted((content.by_id[card] for card in cards), key=lambda card: (card.cost, card.name))


def can_act(state: State, seat: int | None) -> bool:
    """Whether this seat is free to play cards and attack."""
    return seat == state.active and state.phase == "main" and not state.stack and not state.is_over


def _soul_summary(field: Field, soul: Soul) -> str:
    notes = combat_keywords(soul.card, soul.traits)
    notes += [f"{soul.piece.damage} damage taken"] if soul.piece.damage else []
    notes += [f"Stasis {max(soul.piece.stasis)}"] if soul.in_stasis else []
    notes += ["falls as it wakes"] if field.is_doomed(soul) else []
    return soul.label + (f" ({', '.join(notes)})" if notes else "")


def zones(content: Content, table: Table) -> list[Zone]:
    """The graveyards and banished zones."""
    return [
        Zone(f"{player(seat)}'s {name}", tuple(_pile(content, cards)))
        for seat, side in enumerate(table.state.sides)
        for name, cards in (("graveyard", side.graveyard), ("banished zone", side.banished))
    ]


def _pile(content: Content, cards: Sequence[str]) -> list[str]:
    counts = Counter(cards)
    return [f"{counts[card.id]} × {card.name} ({facts(card)})" for card in in_order(content, list(counts))]


def _side(content: Content, field: Field, seat: int) -> list[str]:
    side = field.state.sides[seat]
    ready = field.attackers() if can_act(field.state, seat) else []
    lines = [
        f"{player(seat)}: {max(0, side.life)} life, {counted(len(side.hand), 'card')} in hand, "
        f"{len(side.deck)} in the deck.",
        f"Devotion, available of total: {_devotion(side)}.",
    ]
    if side.fatigue:
        lines.append(f"The next draw from the empty deck costs {side.fatigue + 1} life.")
    for soul in sorted(field.souls(seat), key=lambda soul: soul.piece.slot):
        reach = ", can attack" if field.reaches_player(soul) else ", can attack souls"
        attacks = reach if soul in ready else ""
        lines.append(" ".join([f"- {_soul_summary(field, soul)}{attacks}.", *_lasting(content, soul.card)]))
    for piece in field.constants(seat):
        lines.append(
            f"- {_card(content, content.by_id[piece.card])}{' Used this turn.' if piece.used else ''}"
        )
    for name, cards in (("Graveyard", side.graveyard), ("Banished", side.banished)):
        names = [
            f"{content.by_id[card].name}{f' ×{n}' if n > 1 else ''}" for card, n in Counter(cards).items()
        ]
        lines += [f"{name}: {', '.join(names)}."] if cards else []
    return lines


def _lasting(content: Content, card: Card) -> list[str]:
    """The text of a soul that still matters once it has entered."""
    return [sentence for sentence in sentences(content, card) if not sentence.startswith("Introduce")]


def _devotion(side: Side) -> str:
    pools = zip(ELEMENTS, side.available, side.total, strict=True)
    return ", ".join(f"{element.title()} {available}/{total}" for element, available, total in pools)


def _card(content: Content, card: Card) -> str:
    return f"{card.name} ({facts(card)}). {rules_text(content, card)}".strip()


def _prices(field: Field, seat: int, card: Card) -> str:
    ways = field.prices(card) if can_act(field.state, seat) else []
    prices = [f"{card.bargain[1]} with {card.bargain[0].title()}" if way else str(card.cost) for way in ways]
    return f" Playable for {listed(prices, 'or')}." if prices else ""
