"""The race to 1000 LP."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

from engine.soul_gems.content.board import worth
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import WINNING_LP, State

_PRODUCTS = Counter(map(prod, product(range(1, 7), repeat=3)))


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
