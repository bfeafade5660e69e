"""Evolving a deck list.

Each copy of each card has a weight. A generation is many lists drawn by those weights, which play one match
each; the copies that won more than their share grow heavier. So every match says a little about every card.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import log, sqrt
from random import Random
from statistics import fmean

from engine.whisperer.content.decks import DECK_SIZE, MAX_COPIES, Deck

GENERATIONS = 20
_VARIETY = 0.6
_LATER_COPY = 0.3
_HEAD_START = 1.6
_STEP = 9.0
_FULL_STEP_SIZE = 400
"""A smaller generation says less, and moves the weights less."""

_Copy = tuple[str, int]


def evolve(
    cards: Sequence[str],
    wins: Callable[[Deck, int], bool],
    matches: int,
    rng: Random,
    start: Deck | None = None,
) -> Deck:
    """The best list of these cards that is found. `wins` plays a deck's match with the number given."""
    weights = {
        (card, copy): _HEAD_START * (copy < (start or {}).get(card, 0)) - _LATER_COPY * copy
        for card in cards
        for copy in range(MAX_COPIES)
    }
    size = max(2, matches // GENERATIONS)
    step = _STEP * min(1, size / _FULL_STEP_SIZE)
    for generation in range(GENERATIONS):
        lists = [
            _heaviest({copy: weight + _noise(rng) for copy, weight in weights.items()}) for _ in range(size)
        ]
        results = [wins(_deck(held), generation * size + place) for place, held in enumerate(lists)]
        merits = _merits(lists, results)
        for card, copy in weights:
            # What one copy shows is evidence for the others too.
            shared = sum(merits.get((card, each), 0) for each in range(MAX_COPIES))
            weights[card, copy] += step * (merits.get((card, copy), 0) + shared) / 2
    return _deck(_heaviest(weights))


def _merits(lists: list[list[_Copy]], results: list[bool]) -> dict[_Copy, float]:
    """How closely holding each copy went with winning."""
    mean = fmean(results)
    held = Counter(copy for each in lists for copy in each)
    won = Counter(copy for each, result in zip(lists, results, strict=True) if result for copy in each)
    shares = {copy: count / len(lists) for copy, count in held.items()}
    return {
        copy: (won[copy] / len(lists) - share * mean) / sqrt(share * (1 - share) + 0.02)
        for copy, share in shares.items()
    }


def _noise(rng: Random) -> float:
    chance = rng.uniform(1e-9, 1 - 1e-9)
    return _VARIETY * log(chance / (1 - chance))


def _heaviest(weights: dict[_Copy, float]) -> list[_Copy]:
    return sorted(weights, key=lambda copy: -weights[copy])[:DECK_SIZE]


def _deck(copies: list[_Copy]) -> Deck:
    return dict(Counter(card for card, _ in copies))
