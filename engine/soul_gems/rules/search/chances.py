"""Estimates: of a run of attacks landing within a purse, and of the race to 1000 LP."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product
from math import erf, prod, sqrt

from engine.soul_gems.content.board import worth
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import WINNING_LP, State

_PRODUCTS = Counter(map(prod, product(range(1, 7), repeat=3)))


def all_land(blows: Sequence[tuple[int, float]], purse: float) -> float:
    """The chance that attacks, each as (cost, odds) and repeated until it hits, all land in time."""
    spare = purse - sum(cost for cost, _ in blows)
    if spare < 0:
        return 0.0
    if len(blows) == 1:
        return float(1 - (1 - blows[0][1]) ** (purse // blows[0][0]))
    at_once = prod(odds for _, odds in blows)
    if at_once == 1:
        return 1.0
    # What the misses cost, given that there are some, is close to a gamma variable (Wilson-Hilferty).
    mean = sum(cost * (1 - odds) / odds for cost, odds in blows)
    square = sum(cost * cost * (1 - odds) / odds**2 for cost, odds in blows) + mean * mean
    mean, square = mean / (1 - at_once), square / (1 - at_once)
    ninth = (square - mean * mean) / (9 * mean * mean)
    score = ((spare / mean) ** (1 / 3) - 1 + ninth) / sqrt(ninth)
    return at_once + (1 - at_once) * (1 + erf(score / sqrt(2))) / 2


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


def converted(sp: float) -> float:
    """The LP that one conversion brings on average to a player who holds `sp`."""
    return _converted(min(216, max(0, int(sp) - costs.CONVERT_SP)))


@cache
def _converted(sp: int) -> float:
    return sum(min(amount, sp) * ways for amount, ways in _PRODUCTS.items()) / 216


def turns_to_win(state: State, colour: int) -> float:
    """How long a side would take to reach 1000 LP if it did nothing else."""
    guardian = state.guardians[colour]
    missing = WINNING_LP - guardian.lp
    income = 2 * (worth(guardian.souls) + worth(guardian.captives))
    turns = missing / converted(WINNING_LP)
    turns = max(turns, (missing - guardian.sp) / max(1, income - costs.CONVERT_SP))
    return min(turns + 2 * guardian.broken, missing / costs.pass_gain(state, colour))


def converts_at_least(sp: int, lp: int) -> float:
    """The chance that one conversion brings `lp` or more to a player who holds `sp`."""
    held = sp - costs.CONVERT_SP
    return sum(ways for amount, ways in _PRODUCTS.items() if min(amount, held) >= lp) / 216
