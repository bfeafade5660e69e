"""The exact chance that an assault captures its target, for each cap."""

from collections import defaultdict
from itertools import accumulate

from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.compounds.assault import Assault

_WIDEST, _MOST_MISSES = 600, 24
"""What there is to spare is counted up to that, or this many of the dearest tries, which bounds the work."""


def chances(assault: Assault, most: int, settings: Settings) -> list[float]:
    """By how much the cap exceeds the assault's least cost, up to a cap of `most`; [] if that is too low."""
    dearest = max(attacker.cost for stage in assault.stages for attacker in stage.attackers)
    spare = min(most - assault.least_cost, max(_WIDEST, _MOST_MISSES * dearest))
    if spare < 0:
        return []
    wasted = _until_hit(assault, spare) if settings.repeats else _once(assault, spare)
    return list(accumulate(wasted))


def _until_hit(assault: Assault, spare: int) -> list[float]:
    """For each amount, the chance that the misses cost just that."""
    wasted, at_once = [1.0] + [0.0] * spare, 1.0
    for attacker in (attacker for stage in assault.stages for attacker in stage.attackers):
        cost, miss = attacker.cost, 1 - attacker.odds
        at_once *= attacker.odds
        for amount in range(cost, spare + 1 if miss else 0):
            wasted[amount] += miss * wasted[amount - cost]
    return [share * at_once for share in wasted]


def _once(assault: Assault, spare: int) -> list[float]:
    spent = {0: 1.0}
    for stage in assault.stages:
        going = {(amount, 0): share for amount, share in spent.items()}
        spent = defaultdict(float)
        for attacker in stage.attackers:
            after: defaultdict[tuple[int, int], float] = defaultdict(float)
            for (amount, dealt), share in going.items():
                after[amount + attacker.cost, dealt] += share * (1 - attacker.odds)
                if dealt + attacker.damage >= stage.needed:
                    spent[amount + attacker.cost] += share * attacker.odds
                else:
                    after[amount + attacker.cost, dealt + attacker.damage] += share * attacker.odds
            going = after
    least = assault.least_cost - assault.travel
    wasted = [0.0] * (spare + 1)
    for amount, share in spent.items():
        if amount - least <= spare:
            wasted[max(0, amount - least)] += share
    return wasted
