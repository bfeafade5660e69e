"""The race to the LP that win."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import State

_PRODUCTS = Counter(map(prod, product(range(1, 7), repeat=3)))
_GREATEST = max(_PRODUCTS)


def converted(sp: float, settings: Settings) -> float:
    """The LP that one conversion brings on average to a player who holds `sp`."""
    return _converted(min(_GREATEST, max(0, int(sp) - settings.numbers.convert_price)))


@cache
def _converted(sp: int) -> float:
    return sum(min(amount, sp) * ways for amount, ways in _PRODUCTS.items()) / 216


def turns_to_win(state: State, colour: int, settings: Settings) -> float:
    """How long a side would take to win on LP if it did nothing else."""
    guardian, numbers = state.guardians[colour], settings.numbers
    missing = numbers.winning_lp - guardian.lp
    spare = costs.full_income(guardian, settings) - numbers.convert_price
    turns = max(missing / _converted(_GREATEST), (missing - guardian.sp) / max(1, spare))
    return min(turns + 2 * guardian.broken, missing / costs.pass_gain(state, colour, settings))


def converts_at_least(sp: int, lp: int, settings: Settings) -> float:
    """The chance that one conversion brings `lp` or more to a player who holds `sp`."""
    held = sp - settings.numbers.convert_price
    return sum(ways for amount, ways in _PRODUCTS.items() if min(amount, held) >= lp) / 216
