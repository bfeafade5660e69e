"""The best way to put things in pairs, where each concern outranks all of those after it."""

from collections.abc import Collection, Mapping
from itertools import count

import rustworkx

Pair = tuple[int, int]

_MOST_STEPS = 5000


def cheapest_pairs(costs: Mapping[Pair, tuple[int, ...]], *, most_pairs: bool = True) -> list[Pair]:
    """Disjoint pairs with the least sum of first costs, then of second costs, and so on.

    There are as many as can be. Without `most_pairs`, a pair is made only for a negative cost.
    """
    size = 1 + max((max(pair) for pair in costs), default=0)
    weights = dict.fromkeys(costs, 0)
    for concern in zip(*costs.values(), strict=True):
        # One unit of an earlier concern is worth more than this one could add up to in any matching.
        unit = 1 + (size // 2) * (max(0, *concern) - min(0, *concern))
        for pair, cost in zip(costs, concern, strict=True):
            weights[pair] = weights[pair] * unit - cost
    floor = min(weights.values(), default=0) - 1 if most_pairs else 0
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(*pair, weight - floor) for pair, weight in weights.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=most_pairs, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)


def has_rounds(allowed: Collection[Pair], size: int, rounds: int) -> bool:
    """Whether `size` things can all be paired so many times, using no pair twice. If in doubt, yes."""
    free = [{one + other - each for one, other in allowed if each in (one, other)} for each in range(size)]
    steps = count()

    def fill(waiting: frozenset[int], left: int) -> bool:
        if not waiting:
            fewest = min(map(len, free))
            # While each has half of the field to choose from, there is always another round (Dirac).
            if not left or fewest - left + 1 >= size // 2:
                return True
            return fewest >= left and fill(frozenset(range(size)), left - 1)
        if next(steps) > _MOST_STEPS:
            return True
        one = min(waiting, key=lambda each: len(free[each] & waiting))
        for other in sorted(free[one] & waiting):
            free[one].remove(other)
            free[other].remove(one)
            if fill(waiting - {one, other}, left):
                return True
            free[one].add(other)
            free[other].add(one)
        return False

    return fill(frozenset(), rounds)
