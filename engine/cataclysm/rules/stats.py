"""The numbers: what levels allow (C4, C8), what each micro proficiency does (C5), and damage."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from engine.cataclysm.content.grid import DISTANCE
from engine.cataclysm.content.schema import HERO_POINTS, SKILLS, SLOTS, VILLAIN_POINTS, Ability, Effect
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules.state import ALLIES, STORM_ROTATION, VILLAIN, Fighter

VITALITY, STAMINA, MASTERY, ACCURACY, AGILITY, CRITICAL, WILLPOWER, WISDOM, INTELLIGENCE = range(9)
CAP = 20
SWAP_LEVELS = (2, 4, 6, 8)
CRITICAL_DIE = 20
MOST_LEVELS = 2
"""How many levels of height count towards damage (C24)."""
STORM_HP, STORM_PERCENT = 2, 2

HP_PERCENT = 3
POINTS_PER_RECOVERY = 2
CRITICAL_PERCENT, MASTERY_PERCENT = 50, 10
ACCURACY_PERCENT = 3
POINTS_PER_STEP = 2
WISDOM_PERCENT = 5
INTELLIGENCE_PERCENT = 5


def micro_texts(discounts_at: Sequence[int]) -> tuple[str, ...]:
    steps = (f"{less} less at {points}" for less, points in enumerate(discounts_at, 1))
    return (
        f"+{HP_PERCENT}% maximum HP a point",
        f"+1 HP+ for every {POINTS_PER_RECOVERY} points",
        f"Criticals deal +{MASTERY_PERCENT}% a point",
        f"Clarity abilities deal +{ACCURACY_PERCENT}% a point",
        f"A move costs 1 less for every {POINTS_PER_STEP} points",
        f"+{100 // CRITICAL_DIE}% critical chance a point",
        f"Cards cost {', '.join(steps)} points",
        f"Burns hurt {WISDOM_PERCENT}% less a point",
        f"Heals, shields and lasting effects +{INTELLIGENCE_PERCENT}% a point",
    )


_SKILL_INDEX = {skill: index for index, skill in enumerate(SKILLS)}
_STRENGTHENED = frozenset({"burn", "regen", "weaken", "expose", "empower", "guard"})


def adjusted(amount: int, percent: int) -> int:
    """An amount raised or lowered by a percentage, to the nearest whole number, halves up."""
    return max(0, (amount * (100 + percent) + 50) // 100)


def points_at(seat: int, level: int) -> int:
    return VILLAIN_POINTS + 3 * level if seat == VILLAIN else HERO_POINTS + 2 * level


def slots_at(seat: int, level: int) -> int:
    return SLOTS if seat == VILLAIN else min(SLOTS, 1 + level // 2)


def swaps_at(seat: int, level: int) -> int:
    return int(seat != VILLAIN and level in SWAP_LEVELS)


def pray_dice(seat: int) -> int:
    return 3 if seat == VILLAIN else 2


def prayer_changes(settings: Settings, fighter: Fighter, total: int) -> tuple[int, int, int]:
    """What luck and Inspire add to a Pray whose dice come to this total, and what Sap takes."""
    special = settings.characters[fighter.character].special
    bonus = special.amount if special.kind == "luck" and total <= special.limit else 0
    return (bonus, fighter.amount("inspire"), fighter.amount("sap")) if fighter.conditions else (bonus, 0, 0)


def storm_strength(settings: Settings, rotation: int) -> int:
    """What the storm takes as this rotation ends: HP, or a percentage where it takes a share."""
    step = STORM_PERCENT if settings.storm_takes_share else STORM_HP
    return max(0, step * (rotation - STORM_ROTATION + 1)) if settings.storm else 0


def storm_damage(settings: Settings, fighter: Fighter, rotation: int) -> int:
    strength = storm_strength(settings, rotation)
    return adjusted(max_hp(settings, fighter), strength - 100) if settings.storm_takes_share else strength


def max_hp(settings: Settings, fighter: Fighter) -> int:
    return adjusted(settings.characters[fighter.character].hp, HP_PERCENT * fighter.micros[VITALITY])


def is_bloodied(settings: Settings, fighter: Fighter) -> bool:
    return 2 * fighter.hp <= max_hp(settings, fighter)


def recovery(settings: Settings, fighter: Fighter) -> int:
    return settings.characters[fighter.character].recovery + fighter.micros[STAMINA] // POINTS_PER_RECOVERY


def free_steps(settings: Settings, fighter: Fighter) -> int:
    """What is taken off the cost of its move. It is negative for one who is slowed."""
    steps = fighter.micros[AGILITY] // POINTS_PER_STEP + settings.special(fighter, "stride")
    return steps - fighter.amount("slow") if fighter.conditions else steps


def discount(settings: Settings, fighter: Fighter) -> int:
    return bisect_right(settings.discounts_at, fighter.micros[WILLPOWER])


def cost(settings: Settings, fighter: Fighter, ability: Ability) -> int:
    return _discounted(settings, ability, discount(settings, fighter))


def _discounted(settings: Settings, ability: Ability, less: int) -> int:
    return max(1, ability.cost - less) if less and ability.id in settings.cards else ability.cost


@lru_cache(maxsize=256)
def priced_kit(
    settings: Settings, character: str, loadout: tuple[str, ...], less: int, reactions: bool
) -> tuple[tuple[Ability, int], ...]:
    """A character's REACTs, or else its other abilities, with their costs after a discount."""
    kit = settings.kit(Fighter(character, loadout=loadout))
    return tuple(
        [(each, _discounted(settings, each, less)) for each in kit if bool(each.trigger) == reactions]
    )


def critical_roll(fighter: Fighter) -> int:
    """The lowest roll that is a critical."""
    return max(1, CRITICAL_DIE - fighter.micros[CRITICAL])


def critical_chance(fighter: Fighter) -> int:
    """As a percentage."""
    return (CRITICAL_DIE + 1 - critical_roll(fighter)) * 100 // CRITICAL_DIE


def luck(fighter: Fighter) -> float:
    """What criticals multiply its damage by, on average."""
    return 1 + critical_chance(fighter) * critical_percent(fighter) / 10_000


def critical_percent(fighter: Fighter) -> int:
    return CRITICAL_PERCENT + MASTERY_PERCENT * fighter.micros[MASTERY]


def scaled_power(fighter: Fighter, ability: Ability) -> int:
    points = 0
    for skill in ability.skills:
        points += fighter.skills[_SKILL_INDEX[skill]]
    return ability.power + points * ability.scaling // 100


def strength(fighter: Fighter, ability: Ability, effect: Effect) -> int:
    """The size of an effect other than damage, with Intelligence where that counts."""
    boost = INTELLIGENCE_PERCENT * fighter.micros[INTELLIGENCE]
    if effect.kind in ("heal", "shield"):
        return adjusted(scaled_power(fighter, ability), boost)
    return adjusted(effect.amount, boost) if effect.kind in _STRENGTHENED else effect.amount


def burn_damage(fighter: Fighter) -> int:
    return adjusted(fighter.amount("burn"), -WISDOM_PERCENT * fighter.micros[WISDOM])


def own_damage(fighter: Fighter, ability: Ability, percent: int = 0) -> int:
    """An ability's damage before anything about its target is known."""
    if "clarity" in ability.skills:
        percent += ACCURACY_PERCENT * fighter.micros[ACCURACY]
    if fighter.conditions:
        percent += fighter.amount("empower") - fighter.amount("weaken")
    return adjusted(scaled_power(fighter, ability), percent)


def height_percent(settings: Settings, rise: int) -> int:
    """What standing so many levels above a target adds to a hit. From below it is negative (C24)."""
    return settings.height_percent * max(-MOST_LEVELS, min(MOST_LEVELS, rise))


def damage_dealt(
    settings: Settings, me: Fighter, ability: Ability, target: Fighter, rise: int, flanking: int
) -> int:
    """An ability's damage from `rise` levels above its target, before Echo, a critical and any defence."""
    percent = flanking
    if (rage := settings.special(me, "rage")) and is_bloodied(settings, me):
        percent += rage
    if (execute := ability.effect("execute")) and is_bloodied(settings, target):
        percent += execute.amount
    damage = adjusted(own_damage(me, ability, percent), height_percent(settings, rise))
    return damage + settings.special(me, "vantage") * max(0, rise)


def damage_taken(settings: Settings, target: Fighter, damage: int, shelter: int) -> int:
    """What is left of a hit after every defence but a shield. It is never less than 1."""
    percent = target.amount("expose") - target.amount("guard") if target.conditions else 0
    return max(1, adjusted(damage, percent - shelter) - settings.special(target, "armour"))


def flanking(settings: Settings, fighters: Sequence[Fighter], seat: int, tile: int) -> int:
    """The percentage that a Special adds to a seat's hits on this tile, for an ally beside it."""
    amount = settings.special(fighters[seat], "flank")
    return amount if amount and _allies_beside(fighters, seat, tile) else 0


def shelter(settings: Settings, fighters: Sequence[Fighter], seat: int, tile: int) -> int:
    """The percentage that allies beside this tile take off hits on a seat that stands there."""
    return sum([settings.special(ally, "bulwark") for ally in _allies_beside(fighters, seat, tile)])


def _allies_beside(fighters: Sequence[Fighter], seat: int, tile: int) -> list[Fighter]:
    apart = DISTANCE[tile]
    return [
        fighters[ally]
        for ally in ALLIES[seat]
        if ally != seat and fighters[ally].hp and apart[fighters[ally].tile] == 1
    ]
