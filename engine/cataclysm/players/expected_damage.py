"""How much damage a character can be expected to deal on its next turn."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product

from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.state import Fighter

HORIZON = 26
"""No character threatens anything from farther than this."""
MOST_WILL = 18


@cache
def pray_odds(dice: int) -> tuple[tuple[int, float], ...]:
    totals = Counter(map(sum, product(range(1, 7), repeat=dice)))
    return tuple((total, count / 6**dice) for total, count in totals.items())


def best_spending(items: Iterable[tuple[int, float]]) -> list[float]:
    """From each item's cost and worth: the most that each amount of Will can buy."""
    best = [0.0] * (MOST_WILL + 1)
    for cost, worth in items:
        for will in range(MOST_WILL, cost - 1, -1):
            best[will] = max(best[will], best[will - cost] + worth)
    return best


def damage_by_distance(settings: Settings, fighter: Fighter, seat: int) -> tuple[float, ...]:
    """Its expected damage to a target at each distance up to HORIZON."""
    build = Fighter(fighter.character, skills=fighter.skills, micros=fighter.micros, loadout=fighter.loadout)
    return _damage_by_distance(settings, build, stats.pray_dice(seat), stats.free_steps(settings, fighter))


@lru_cache(maxsize=1024)
def _damage_by_distance(settings: Settings, fighter: Fighter, dice: int, free: int) -> tuple[float, ...]:
    attacks = []
    for ability in settings.kit(fighter):
        if ability.effect("damage") and not ability.trigger:
            damage = stats.own_damage(fighter, ability) * stats.luck(fighter)
            attacks.append((ability.reach + ability.radius, stats.cost(settings, fighter, ability), damage))
        elif ability.effect("pull") or ability.effect("leap") or ability.effect("blink"):
            free += 1
    expected = [0.0] * (HORIZON + 1)
    for reach in sorted({attack[0] for attack in attacks}):
        best = best_spending((cost, damage) for far, cost, damage in attacks if far >= reach)
        by_walk = [
            sum([odds * best[will - walk] for will, odds in pray_odds(dice) if will > walk])
            for walk in range(6 * dice)
        ]
        for distance in range(min(HORIZON - 2, reach + free + 6 * dice)):
            walk = max(1, distance - reach - free) if distance > reach else 0
            expected[distance] = max(expected[distance], by_walk[walk])
    return tuple(expected)
