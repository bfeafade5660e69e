"""A Swiss round for two-seat games."""

from collections.abc import Mapping
from itertools import combinations

from bot.tournament.matching import Pair, cheapest_pairs
from bot.tournament.past import URGENT, Past
from bot.tournament.values import Sides


def tables(groups: Mapping[int, int], past: Past) -> list[Sides]:
    """`groups` has the entrants in order of standing, each with how many higher scores there are."""
    ranked, group = list(groups), list(groups.values())
    claims = [past.claim(entrant) for entrant in ranked]
    half = {each: group.count(each) // 2 for each in set(group)}
    costs: dict[Pair, tuple[int, ...]] = {}
    for high, low in combinations(range(len(ranked)), 2):
        clash = min(abs(claims[high]), abs(claims[low])) if claims[high] * claims[low] > 0 else 0
        # Within a score, the top half plays the bottom half. Between scores, neighbours meet.
        apart = low - high - (half[group[high]] if group[high] == group[low] else 0)
        repeats, gap = past.opposed[ranked[high], ranked[low]], group[low] - group[high]
        costs[high, low] = (0, repeats, 0, clash >= URGENT, gap**2, clash > 0, apart**2)
    bye = len(ranked)
    for place, entrant in enumerate(ranked if bye % 2 else ()):
        lowness = bye - place + bye * bool(past.walkovers[entrant])
        costs[place, bye] = (past.byes[entrant], 0, lowness, 0, 0, 0, 0)
    pairs = sorted(cheapest_pairs(costs), key=lambda pair: pair[1] == bye)
    return [
        ((ranked[high],),) if low == bye else past.seated(ranked[high], ranked[low], table)
        for table, (high, low) in enumerate(pairs)
    ]
