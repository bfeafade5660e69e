"""A round robin for two-seat games."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from bot.tournament.matching import cheapest_pairs
from bot.tournament.past import Past
from bot.tournament.values import Pairing, Result, Sides, last_round, roster


def next_round(entrants: Sequence[int], history: Sequence[Pairing]) -> list[Pairing]:
    """Whoever has withdrawn stays in the schedule and forfeits, so that all have the same chances."""
    number, everyone, active = last_round(history) + 1, roster(entrants, history), set(entrants)
    circle = _circle(entrants, history)
    if number < len(circle) and set(everyone) <= set(circle):
        tables = [sides for sides in _scheduled(circle, number) if active & {*sides[0], *sides[1]}]
    else:
        tables = _catching_up(everyone, active, Past(history))
    pairings = []
    for sides in tables:
        results = tuple(Result.WIN if entrant in active else Result.LOSS for (entrant,) in sides)
        is_forfeit = Result.LOSS in results
        pairings.append(Pairing(number, sides, results if is_forfeit else (), is_forfeit))
    idle = active.difference(*(pairing.entrants for pairing in pairings))
    return [*pairings, Pairing(number, (tuple(idle),))] if len(idle) == 1 and pairings else pairings


def _circle(entrants: Sequence[int], history: Sequence[Pairing]) -> list[int | None]:
    """The places of a Berger table, as the first round fixed them. The last is empty in an odd field."""
    opening = [pairing.entrants for pairing in history if pairing.round == 1]
    if not opening:
        return [*entrants[-1:], *entrants[:-1], None] if len(entrants) % 2 else [*entrants]
    opening.sort(key=len)
    return [*(pair[0] for pair in opening), *(pair[1] if pair[1:] else None for pair in reversed(opening))]


def _scheduled(circle: Sequence[int | None], number: int) -> list[Sides]:
    *ring, hub = circle
    start = (number - 1) * len(circle) // 2
    first = ring[start % len(ring)]
    pairs = [(first, hub) if number % 2 else (hub, first)]
    pairs += [
        (ring[(start + n) % len(ring)], ring[(start - n) % len(ring)]) for n in range(1, len(circle) // 2)
    ]
    return [((one,), (other,)) for one, other in pairs if one is not None and other is not None]


def _catching_up(everyone: Sequence[int], active: set[int], past: Past) -> list[Sides]:
    """Once a late entry has upset the schedule, those with the most matches left to play come first."""
    unmet = [
        (high, low)
        for high, low in combinations(range(len(everyone)), 2)
        if everyone[high] in active and not past.opposed[everyone[high], everyone[low]]
    ]
    left, claims = Counter(place for pair in unmet for place in pair), list(map(past.claim, everyone))
    costs = {(high, low): (-left[high] - left[low], claims[high] * claims[low]) for high, low in unmet}
    pairs = cheapest_pairs(costs)
    return [past.seated(everyone[high], everyone[low], table) for table, (high, low) in enumerate(pairs)]
