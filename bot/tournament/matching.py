"""The best way to put things in pairs, where each concern outranks all of those after it."""

from collections.abc import Mapping

import rustworkx

Pair = tuple[int, int]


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
