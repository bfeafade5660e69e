"""Quick estimates of a run of attacks landing."""

from collections.abc import Sequence
from functools import lru_cache
from math import erf, sqrt

_FEW_MISSES = 32
"""With no more than this to spare the chance rises in large steps, and so is worked out exactly."""
_HALF_A_STEP = 4


def all_land(blows: Sequence[tuple[int, float]], purse: float) -> float:
    """The chance that attacks, each as (cost, odds) and repeated until it hits, all land in time."""
    spare, at_once, mean, variance = purse, 1.0, 0.0, 0.0
    for cost, odds in blows:
        wasted = cost * (1 - odds) / odds
        spare, at_once = spare - cost, at_once * odds
        mean, variance = mean + wasted, variance + wasted * cost / odds
    if spare < 0:
        return 0.0
    if len(blows) == 1:
        return float(1 - (1 - at_once) ** (purse // blows[0][0]))
    if at_once == 1:
        return 1.0
    if spare <= _FEW_MISSES:
        return at_once * _misses_within(tuple(sorted(blows)), int(spare))
    # What the misses cost, given that there are some, is close to a gamma variable (Wilson-Hilferty).
    mean, square = mean / (1 - at_once), (variance + mean * mean) / (1 - at_once)
    ninth = (square - mean * mean) / (9 * mean * mean)
    score = (((spare + _HALF_A_STEP) / mean) ** (1 / 3) - 1 + ninth) / sqrt(ninth)
    return at_once + (1 - at_once) * (1 + erf(score / sqrt(2))) / 2


@lru_cache(maxsize=16_384)
def _misses_within(blows: tuple[tuple[int, float], ...], spare: int) -> float:
    """How many times likelier the attacks are to land with this much to spare, than with nothing."""
    if not blows or blows[0][0] > spare:
        return 1.0
    cost, odds = blows[0]
    return _misses_within(blows[1:], spare) + (1 - odds) * _misses_within(blows, spare - cost)


def enough_land(blows: Sequence[tuple[int, float]], needed: int) -> float:
    """The chance that attacks, each as (damage, odds) and tried once, deal the damage needed."""
    short = {0: 1.0}
    for damage, odds in blows:
        after = {total: share * (1 - odds) for total, share in short.items()}
        for total, share in short.items():
            if total + damage < needed:
                after[total + damage] = after.get(total + damage, 0) + share * odds
        short = after
    return 1 - sum(short.values())
