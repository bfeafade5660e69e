"""A Swiss round for two-seat games."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import combinations, islice

from bot.tournament.matching import Pair, cheapest_pairs, has_rounds
from bot.tournament.past import URGENT, Past
from bot.tournament.values import Sides

SMALL_FIELD = 16
"""The most entrants for whom a round is paired with the later ones in mind."""
_MOST_TRIES = 30

_Costs = dict[Pair, tuple[int, ...]]
"""By places in the standings, with the bye after the last."""


def tables(groups: Mapping[int, int], past: Past, later_rounds: int) -> list[Sides]:
    """`groups` has the entrants in order of standing, each with how many higher scores there are."""
    ranked, group = list(groups), list(groups.values())
    claims = [past.claim(entrant) for entrant in ranked]
    half = {each: group.count(each) // 2 for each in set(group)}
    costs: _Costs = {}
    for high, low in combinations(range(len(ranked)), 2):
        clash = min(abs(claims[high]), abs(claims[low])) if claims[high] * claims[low] > 0 else 0
        # Within a score, the top half plays the bottom half. Between scores, neighbours meet.
        distance = low - high - (half[group[high]] if group[high] == group[low] else 0)
        pair, gap = (ranked[high], ranked[low]), group[low] - group[high]
        repeats, blocked = past.opposed[pair], pair in past.apart
        costs[high, low] = (0, repeats, 0, blocked, 0, clash >= URGENT, gap**2, clash > 0, distance**2)
    bye = len(ranked)
    most_played = max(len(past.sides[entrant]) for entrant in ranked)
    for place, entrant in enumerate(ranked if bye % 2 else ()):
        unplayed = most_played - len(past.sides[entrant])
        costs[place, bye] = (past.byes[entrant], 0, unplayed, 0, bye - place, 0, 0, 0, 0)
    pairs = cheapest_pairs(costs)
    if later_rounds and len(ranked) <= SMALL_FIELD:
        blocks = {
            (high, low) for high, low in costs if low < bye and (ranked[high], ranked[low]) in past.apart
        }
        fresh = {pair for pair, (byes, repeats, *_) in costs.items() if not byes and not repeats}
        kept_apart = _leaving_room(costs, fresh - blocks, later_rounds) if blocks else None
        pairs = kept_apart or _leaving_room(costs, fresh, later_rounds) or pairs
    return [
        ((ranked[high],),) if low == bye else past.seated(ranked[high], ranked[low], table)
        for table, (high, low) in enumerate(sorted(pairs, key=lambda pair: pair[1] == bye))
    ]


def _leaving_room(costs: _Costs, allowed: set[Pair], later_rounds: int) -> list[Pair] | None:
    """The best round of these pairs, after which the later rounds can be made of the rest."""
    size = 1 + max(low for _, low in costs)
    if not has_rounds(allowed, size, later_rounds + 1):
        return None
    rounds = islice(_best_first({pair: costs[pair] for pair in sorted(allowed)}, size), _MOST_TRIES)
    return next((pairs for pairs in rounds if has_rounds(allowed - set(pairs), size, later_rounds)), None)


def _best_first(costs: _Costs, size: int) -> Iterator[list[Pair]]:
    """Every way to pair them all, cheapest first (Murty's method)."""
    queue: list[tuple[list[int], list[Pair], list[Pair], _Costs]] = []

    def offer(fixed: list[Pair], free: _Costs) -> None:
        pairs = [*fixed, *cheapest_pairs(free)]
        if 2 * len(pairs) == size:
            total = [sum(concern) for concern in zip(*(costs[pair] for pair in pairs), strict=True)]
            heappush(queue, (total, sorted(pairs), fixed, free))

    offer([], costs)
    while queue:
        _, pairs, fixed, free = heappop(queue)
        yield pairs
        for pair in [each for each in pairs if each not in fixed]:
            offer(fixed, {each: cost for each, cost in free.items() if each != pair})
            fixed = [*fixed, pair]
            free = {each: cost for each, cost in free.items() if set(each).isdisjoint(pair)}
