"""A pack's starter decks: those it writes, those it leaves holes in, and those made to hold its cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from textwrap import shorten

from msgspec.structs import replace

from engine.core.packs.names import id_from, key_of
from engine.core.words import listed
from engine.whisperer.content.cards import ELEMENTS, MAX_BLURB, MAX_NAME, Card, Content, Starter
from engine.whisperer.content.decks import DECK_SIZE, MAX_COPIES, Deck, deck_elements, deck_problems

_MOST_GUESTS = 7
"""Different cards that are put into one starter, which leaves it about half its own."""


def settled_starters(standard: Content, pool: Content) -> tuple[Starter, ...]:
    """The pack's own come first. One with a slip is left as it was written, to be told of."""
    bases, starters = dict(standard.starters_by_name), []
    for written in pool.starters:
        if starter := _settled(standard, pool, written, bases):
            starters.append(starter)
            bases |= {key_of(starter.id): starter, key_of(starter.name): starter}
    starters += _for_unheld_cards(standard, pool, starters)
    return tuple(sorted(starters, key=lambda each: key_of(each.id) in standard.starters_by_name))


def host_for(content: Content, card: Card, starters: Sequence[Starter]) -> Starter:
    """The one with the most cards of its element."""
    return max(starters, key=lambda starter: deck_elements(content, starter.cards).get(card.element, 0))


def with_guests(content: Content, deck: Deck, guests: Sequence[Card]) -> dict[str, int]:
    """A legal deck with all copies of these cards, each in the place of one that is like it."""
    cards, ids = Counter(deck), {guest.id for guest in guests}
    for guest in guests:
        while cards[guest.id] < MAX_COPIES:
            held = [content.by_id[card] for card in +cards if card not in ids]
            # Copies go before whole names do, so the deck keeps its character.
            gone = min(held, key=lambda card: (_unlikeness(card, guest) - 2 * cards[card.id], card.id))
            cards.update({gone.id: -1, guest.id: 1})
    return dict(+cards)


def _unlikeness(card: Card, other: Card) -> int:
    return abs(card.cost - other.cost) + 2 * (card.kind != other.kind) + 20 * (card.element != other.element)


def _settled(standard: Content, pool: Content, starter: Starter, bases: dict[str, Starter]) -> Starter | None:
    """None for a standard one whose cards have been left out past mending."""
    if not starter.like and any(each.id == starter.id for each in standard.starters):
        return _mended(standard, pool, starter, starter.cards, {})
    counts: Counter[str] = Counter()
    for name, copies in starter.cards.items():
        card = pool.by_name.get(key_of(name))
        if card or copies or key_of(name) not in standard.by_name:
            counts[card.id if card else name] += copies
    base = bases.get(key_of(starter.like))
    if starter.like and base is None:
        return replace(starter, cards=dict(counts))
    inherited = base.cards if base and counts.total() < DECK_SIZE else {}
    starter = replace(starter, like="", blurb=starter.blurb or _blurb(pool, base, counts))
    return _mended(standard, pool, starter, inherited, counts) or replace(starter, cards=dict(counts))


def _mended(standard: Content, pool: Content, starter: Starter, inherited: Deck, own: Deck) -> Starter | None:
    """With the likest cards of the same element in the place of those that it inherits and the pack lacks."""
    lost = [standard.by_id[card] for card in inherited if card in standard.by_id and card not in pool.by_id]
    cards = Counter({**inherited, **own})
    holes = [card for card in lost if card.id not in own for _ in range(cards.pop(card.id))]
    for hole in holes[: max(0, DECK_SIZE - cards.total())]:
        spare = [
            card
            for card in pool.cards
            if card.element == hole.element and cards[card.id] < MAX_COPIES and card.id not in own
        ]
        if not spare:
            return None
        cards[min(spare, key=lambda card: (_unlikeness(card, hole) - 2 * card.is_new, card.id)).id] += 1
    kept = {card: copies for card, copies in cards.items() if copies or card not in pool.by_id}
    return replace(starter, cards=kept)


def _blurb(pool: Content, base: Starter | None, counts: Deck) -> str:
    held = [pool.by_id[card] for card, copies in counts.items() if copies and card in pool.by_id]
    names = listed([card.name for card in held if card.is_new] or [card.name for card in held])
    text = f"{base.name}, with {names}." if base and names else base.blurb if base else f"With {names}."
    return shorten(text, MAX_BLURB, placeholder="…")


def _for_unheld_cards(standard: Content, pool: Content, starters: list[Starter]) -> Iterator[Starter]:
    """So that every new or changed card can be played by picking a deck from the menu."""
    held = {card for starter in starters for card in starter.cards}
    unheld = [card for card in pool.cards if card.id not in held and card != standard.by_id.get(card.id)]
    hosts = [starter for starter in starters if not deck_problems(pool, starter.cards)]
    taken = {
        key_of(name) for starter in (*starters, *standard.starters) for name in (starter.id, starter.name)
    }
    for element in ELEMENTS if hosts else ():
        cards = sorted((card for card in unheld if card.element == element), key=lambda card: card.cost)
        decks = -(-len(cards) // _MOST_GUESTS)
        names = (f"{element.title()} plus{f' {number}' if number > 1 else ''}" for number in count(1))
        for first in range(decks):
            # Dealt round, so that each deck has cheap cards and dear ones.
            guests = cards[first::decks]
            name = next(each for each in names if key_of(each) not in taken)
            host = host_for(pool, guests[0], hosts)
            blurb = _blurb(pool, host, {guest.id: MAX_COPIES for guest in guests})
            yield Starter(id_from(name, MAX_NAME), name, blurb, with_guests(pool, host.cards, guests))
