"""Decks: what makes one legal, the starters, and share codes.

A deck is a mapping of card id to count, and may be unfinished. Every function takes the content first:
`GAME.content()` for today's cards, or a match's own.

>>> deck = find_starter(content, "fire").cards
>>> decode_deck(content, encode_deck(content, deck)) == deck
True
"""

from collections.abc import Mapping

from engine.core.packs.names import key_of
from engine.core.words import counted, did_you_mean, listed, quoted
from engine.whisperer.content import codes
from engine.whisperer.content.cards import ELEMENTS, FIRST_PACK_NUMBER, Card, Content, Element, Starter

Deck = Mapping[str, int]

DECK_SIZE = 40
MAX_COPIES = 3
MAX_COUNT = 99
"""The most copies of a card that even an unfinished deck can hold."""


class DeckError(ValueError):
    """A deck could not be read. `problems` has a sentence for each; the message has one a line."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def deck_problems(content: Content, deck: Deck) -> list[str]:
    """All that stops a deck from being played (W2), a sentence each. Empty for a legal deck."""
    problems = []
    for card_id, count in deck.items():
        card = content.by_id.get(card_id)
        if card is None or not card.number:
            problems.append(f"There is no card {quoted(card_id)}.")
        elif not 0 <= count <= MAX_COPIES:
            problems.append(copies_problem(card, count))
    if sum(deck.values()) != DECK_SIZE:
        problems.append(size_problem(sum(deck.values())))
    return problems


def copies_problem(card: Card, count: int) -> str:
    return f"{card.name} has {count} copies; a deck holds at most {MAX_COPIES}."


def size_problem(size: int) -> str:
    fix = f"add {DECK_SIZE - size}" if size < DECK_SIZE else f"remove {size - DECK_SIZE}"
    return f"A deck is exactly {DECK_SIZE} cards and this has {size}: {fix}."


def deck_cards(content: Content, deck: Deck) -> list[tuple[Card, int]]:
    """Each card of the deck with its count, cheapest first."""
    held = [(content.by_id[card_id], count) for card_id, count in deck.items() if count]
    return sorted(held, key=lambda pair: (pair[0].cost, pair[0].name))


def deck_elements(content: Content, deck: Deck) -> dict[Element, int]:
    """How many cards the deck has of each of its elements, the commonest first."""
    counts = dict.fromkeys(ELEMENTS, 0)
    for card, count in deck_cards(content, deck):
        counts[card.element] += count
    return {
        element: counts[element] for element in sorted(counts, key=lambda e: -counts[e]) if counts[element]
    }


def find_starter(content: Content, name: str) -> Starter:
    """One of `content.starters` by id or name, in any case, or DeckError. Its deck is `.cards`."""
    if starter := content.starters_by_name.get(key_of(name)):
        return starter
    names = starter_names(content)
    raise DeckError(
        f"There is no starter deck {quoted(name)}; choose from {', '.join(names)}.{did_you_mean(name, names)}"
    )


def starter_names(content: Content) -> list[str]:
    """As they are typed."""
    return [starter.name.lower() for starter in content.starters]


def encode_deck(content: Content, deck: Deck) -> str:
    """A deck's share code: one word, the same in every release. The deck need not be legal."""
    counts = {}
    for card_id, count in deck.items():
        card = content.by_id.get(card_id)
        if card is None or not card.number:
            raise DeckError(f"There is no card {quoted(card_id)}.")
        if not 0 <= count <= MAX_COUNT:
            raise DeckError(copies_problem(card, count))
        if count:
            counts[card.number] = count
    return codes.written(codes.Code(content.pack, counts))


def read_code(text: str) -> codes.Code:
    """What a share code in any case holds, or DeckError."""
    text = text.strip()
    if not codes.looks_like_code(text) or len(text) > codes.LONGEST:
        raise DeckError(f"{quoted(text)} is not a share code; those begin with W1 or W2.")
    if not codes.is_known_version(text):
        raise DeckError("That share code is mistyped, or from a newer Longtable: ours begin with W1 or W2.")
    code = codes.read(text)
    if code is None or max(code.counts.values(), default=0) > MAX_COUNT:
        raise DeckError("That share code is mistyped or cut short. Copy it again, whole.")
    return code


def decode_deck(content: Content, text: str) -> dict[str, int]:
    """The deck of a share code, legal or not, or DeckError. One for no pack may be read with any."""
    code = read_code(text)
    check_pack(content, code.pack)
    if lost := lost_cards(content, code):
        raise DeckError(lost)
    return cards_in(content, code)


def suits(content: Content, code: str) -> bool:
    """A code that cannot be read passes, so that choosing it says what is wrong."""
    try:
        return not _is_foreign(content, read_code(code).pack)
    except DeckError:
        return True


def _is_foreign(content: Content, pack: str) -> bool:
    return bool(pack) and key_of(pack) != key_of(content.pack)


def check_pack(content: Content, pack: str) -> None:
    """Refuse a deck that is for another pack."""
    if _is_foreign(content, pack):
        here = f"the pack {quoted(content.pack)}" if content.pack else "the standard cards"
        raise DeckError(f"That deck is for the pack {quoted(pack)}, and cannot be used with {here}.")


def cards_in(content: Content, code: codes.Code) -> dict[str, int]:
    """Those of a code's cards that the content has."""
    known = content.by_number
    return {known[number].id: count for number, count in code.counts.items() if number in known}


def lost_cards(content: Content, code: codes.Code) -> str:
    """A sentence about those of a code's cards that the content lacks; or ""."""
    lost = [number for number in code.counts if number not in content.by_number]
    if not lost:
        return ""
    left_out = dict(content.left_out)
    if named := [left_out[number] for number in lost if number in left_out]:
        return f"That deck holds {listed(named)}, which the pack {quoted(content.pack)} leaves out."
    if max(lost) < FIRST_PACK_NUMBER:
        return "That share code holds a card that is newer than the cards in use here."
    copies = counted(sum(code.counts[number] for number in lost), "card")
    return f"That deck holds {copies} that this version of the pack {quoted(content.pack)} does not have."
