"""Decks: what makes one legal, the starters, and share codes.

A deck is a mapping of card id to count, and may be unfinished. Every function takes the content first:
`GAME.content()` for today's cards, or a match's own.

>>> deck = find_starter(content, "fire").cards
>>> decode_deck(content, encode_deck(content, deck)) == deck
True
"""

import re
from binascii import crc_hqx
from collections.abc import Iterator, Mapping

from engine.core.words import did_you_mean, quoted
from engine.whisperer.content.cards import ELEMENTS, Card, Content, Element, Starter, name_key

Deck = Mapping[str, int]

DECK_SIZE = 40
MAX_COPIES = 3
MAX_COUNT = 99
"""The most copies of a card that even an unfinished deck can hold."""

_PREFIX = "W1"
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOKALIKES = str.maketrans("OIL", "011")
_CHECK_LENGTH = 4
_MAX_CODE = 2000
_CODE = re.compile(r"w[0-9][0-9a-z]{4,}", re.IGNORECASE | re.ASCII)
_DAMAGED = "That share code is mistyped or cut short. Copy it again, whole."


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
    for starter in content.starters:
        if name_key(name) in (name_key(starter.id), name_key(starter.name)):
            return starter
    ids = [starter.id for starter in content.starters]
    raise DeckError(
        f"There is no starter deck {quoted(name)}; choose from {', '.join(ids)}.{did_you_mean(name, ids)}"
    )


def looks_like_code(text: str) -> bool:
    """Whether this one word is meant as a share code, sound or not."""
    return bool(_CODE.fullmatch(text))


def encode_deck(content: Content, deck: Deck) -> str:
    """A deck's share code: one word, the same in every release. The deck need not be legal.

    After "W1" (the version) come, in base 32, the step from each card's number to the next and its
    count, both as Elias gamma codes, and then a CRC-16.
    """
    entries = []
    for card_id, count in deck.items():
        card = content.by_id.get(card_id)
        if card is None or not card.number:
            raise DeckError(f"There is no card {quoted(card_id)}.")
        if not 0 <= count <= MAX_COUNT:
            raise DeckError(copies_problem(card, count))
        if count:
            entries.append((card.number, count))
    bits, previous = "", 0
    for number, count in sorted(entries):
        bits += _gamma(number - previous) + _gamma(count)
        previous = number
    bits += "0" * (-len(bits) % 5)
    body = _PREFIX + "".join(_DIGITS[int(bits[at : at + 5], 2)] for at in range(0, len(bits), 5))
    return body + _checksum(body)


def decode_deck(content: Content, code: str) -> dict[str, int]:
    """The deck of a share code in any case, legal or not, or DeckError."""
    code = code.strip()
    if not looks_like_code(code) or len(code) > _MAX_CODE:
        raise DeckError(f"{quoted(code)} is not a share code; those begin with {_PREFIX}.")
    code = code.upper().translate(_LOOKALIKES)
    body = code[:-_CHECK_LENGTH]
    if not code.startswith(_PREFIX):
        raise DeckError(f"That share code is mistyped, or from a newer Longtable: ours begin with {_PREFIX}.")
    if "U" in body or _checksum(body) != code[-_CHECK_LENGTH:]:
        raise DeckError(_DAMAGED)
    values = list(_gammas("".join(f"{_DIGITS.index(digit):05b}" for digit in body[len(_PREFIX) :])))
    if len(values) % 2 or max(values[1::2], default=0) > MAX_COUNT:
        raise DeckError(_DAMAGED)
    deck, number = {}, 0
    for step, count in zip(values[::2], values[1::2], strict=True):
        number += step
        if number not in content.by_number:
            raise DeckError("That share code holds a card that is newer than the cards in use here.")
        deck[content.by_number[number].id] = count
    return deck


def _gamma(value: int) -> str:
    return "0" * (value.bit_length() - 1) + f"{value:b}"


def _gammas(bits: str) -> Iterator[int]:
    at = 0
    while (one := bits.find("1", at)) >= 0:
        at = 2 * one - at + 1
        if at > len(bits):
            raise DeckError(_DAMAGED)
        yield int(bits[one:at], 2)


def _checksum(body: str) -> str:
    crc = crc_hqx(body.encode(), 0xFFFF)
    return "".join(_DIGITS[crc >> 5 * place & 31] for place in range(_CHECK_LENGTH))
