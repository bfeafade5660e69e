"""What a percentile roll needs, and its chance."""

from fractions import Fraction
from functools import lru_cache

from engine.soul_gems.content.numbers import Numbers

_A_POINT = 10
"""What each point of value adds to a threshold."""


def attack_threshold(attacker: int, victim: int | None, numbers: Numbers) -> int:
    """From the pieces' values (SG23). The victim is None for the King (SG24)."""
    return _A_POINT * attacker if victim is None else numbers.hit_chance + _A_POINT * (attacker - victim)


@lru_cache(maxsize=1024)
def chance(threshold: int, against_king: bool = False) -> Fraction:
    """SG22 and SG24: the dice read 10 to 99, or the first shows a 10."""
    low_enough = min(90, max(0, threshold - 9))
    return Fraction(low_enough, 90) if against_king else Fraction(low_enough + 10, 100)
