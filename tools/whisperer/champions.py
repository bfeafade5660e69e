"""Which decks stay champions."""

from collections.abc import Sequence

from engine.whisperer.content.decks import Deck

CHAMPIONS = 8
_ALIKE = 28
"""Decks that share more cards than this are versions of one deck."""


def survivors(decks: Sequence[Deck], table: Sequence[Sequence[int]]) -> list[Deck]:
    """The next champions. The weakest deck leaves, a version of another first, until eight are left."""
    left = list(range(len(decks)))
    while len(left) > CHAMPIONS:
        twins = [
            one for one in left if any(one != other and _alike(decks[one], decks[other]) for other in left)
        ]
        left.remove(min(twins or left, key=lambda one: sum(table[one][other] for other in left)))
    return [decks[one] for one in left]


def _alike(one: Deck, other: Deck) -> bool:
    return sum(min(count, other.get(card, 0)) for card, count in one.items()) > _ALIKE
