"""The most that a character can lose between the end of this turn and its next Pray.

Unlike the estimate, it is never exceeded. Every enemy has its best roll, a critical with each hit, the best
ground, whatever its allies could give it, its new points in every proficiency at once, and the best cards of
the Library wherever it has still to choose. Anything that could move someone is taken to close the distance.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, cast

from msgspec.structs import replace

from engine.cataclysm.content.grid import DISTANCE
from engine.cataclysm.content.schema import HARMFUL, HOSTILE, Ability, Lasting
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import after_this_turn, best_roll, cards_to_choose, next_level
from engine.cataclysm.rules.state import ENEMIES, SEATS, VILLAIN, Battle, Condition, Fighter


class Ceiling(NamedTuple):
    hits: int
    burn: int
    """As the next turn starts."""
    pierces: bool


class _Attacker(NamedTuple):
    tiles: tuple[int, ...]
    """Where it stands, and where a REACT could take it back to."""
    span: int
    """How far off it can strike before it pays for a walk."""
    damage: list[int]
    """The most that each amount of Will buys, up to all that it can have."""


def ceiling(board: Board, victim: int, tile: int) -> Ceiling:
    me = after_this_turn(board).fighters[victim]
    attackers, burn, pierces = _worst(board.settings, board.battle, victim, board.terrain.heights[tile])
    spots = (tile, me.anchor) if board.settings.rewind(me) else (tile,)
    hits, is_reached = 0, False
    for each in attackers:
        walk = max(0, min(DISTANCE[tile][spot] for tile in each.tiles for spot in spots) - each.span)
        if walk < len(each.damage):
            hits, is_reached = hits + each.damage[-1 - walk], True
    return Ceiling(hits, stats.burn_damage(_bearing(me, burn=burn) if is_reached else me), pierces)


@lru_cache(maxsize=64)
def _worst(settings: Settings, battle: Battle, victim: int, height: int) -> tuple[list[_Attacker], int, bool]:
    """The enemies at their best, the strongest Burn that they can give, and whether they pass shields."""
    now = Board(settings, battle)
    board, enemies = after_this_turn(now), now.standing(ENEMIES[victim])
    grown = {enemy: _grown(board.fighters[enemy], enemy, next_level(now, enemy)) for enemy in enemies}
    kits = {seat: _within_choice(now, seat, victim) for seat in now.standing(SEATS)}

    def strongest(kind: str) -> int:
        effects = ((enemy, each, each.effect(kind)) for enemy in enemies for each in kits[enemy])
        return max((stats.strength(grown[enemy], each, it) for enemy, each, it in effects if it), default=0)

    # At 1 HP, whatever waits for half HP or less applies.
    target = replace(_bearing(board.fighters[victim], expose=strongest("expose")), hp=1)
    shift = sum(_greatest_sum(now, seat, kit, _shift) for seat, kit in kits.items())
    is_rooted = not any(_moves(victim, seat, each) for seat, kit in kits.items() for each in kit)
    rise = max(board.terrain.heights) - (height if is_rooted else 0)
    covers = sum(1 for each in kits[victim] if each.effect("cover"))
    attackers = []
    for enemy in enemies:
        me = replace(_bearing(grown[enemy], empower=strongest("empower"), inspire=strongest("inspire")), hp=1)
        hostile = [each for each in kits[enemy] if each.target in HOSTILE and not each.trigger]
        span = max((each.reach + each.radius for each in hostile), default=0)
        damage = _most_damage(now, enemy, me, kits[enemy], target, rise, covers)
        tiles = (me.tile, me.anchor) if enemy == VILLAIN and settings.rewind(me) else (me.tile,)
        attackers.append(_Attacker(tiles, span + stats.free_steps(settings, me) + shift, damage))
    burn = max(strongest("burn"), *(settings.special(each, "kindle") for each in grown.values()))
    return attackers, burn, any(each.effect("pierce") for enemy in enemies for each in kits[enemy])


def _within_choice(board: Board, seat: int, victim: int) -> list[Ability]:
    """All that a seat could use until the enemies have played, with the Library if it has cards to choose."""
    me, is_enemy = board.fighters[seat], seat in ENEMIES[victim]
    if not is_enemy and (seat == victim or board.has_started(seat)):
        return [each for each in board.settings.kit(me) if each.trigger]
    library = board.settings.cards.values() if cards_to_choose(board, seat) else ()
    return [*board.settings.kit(me), *(card for card in library if card.id not in me.loadout)]


def _grown(fighter: Fighter, seat: int, level: int) -> Fighter:
    """With its new points everywhere, and rid of what an ally could cleanse."""
    points = max(0, stats.points_at(seat, level) - sum(fighter.skills))
    skills, micros = (
        tuple(min(stats.CAP, held + points) for held in each) for each in (fighter.skills, fighter.micros)
    )
    kept = tuple(each for each in fighter.conditions if each.kind not in HARMFUL)
    return replace(fighter, skills=skills, micros=micros, conditions=kept)


def _bearing(fighter: Fighter, **amounts: int) -> Fighter:
    """With lasting effects that are at least this strong."""
    least = [
        Condition(cast(Lasting, kind), max(amount, fighter.amount(kind)), 1)
        for kind, amount in amounts.items()
    ]
    return replace(fighter, conditions=(*least, *fighter.conditions))


def _moves(victim: int, seat: int, ability: Ability) -> bool:
    """Whether a seat's ability could have the victim hit at another height than its own."""
    kinds: tuple[str, ...]
    if seat == victim:
        kinds = ("retreat", "rewind", "cover", "leap", "swap")
    else:
        kinds = ("push", "pull") if seat in ENEMIES[victim] else ("swap",)
    return any(effect.kind in kinds for effect in ability.effects)


def _greatest_sum(board: Board, seat: int, kit: list[Ability], measure: Callable[[Ability], int]) -> int:
    """Over what a seat holds, and the best of what it may still choose."""
    held = board.settings.kit(board.fighters[seat])
    new = sorted((measure(each) for each in kit if each not in held), reverse=True)
    return sum(measure(each) for each in kit if each in held) + sum(new[: cards_to_choose(board, seat)])


def _shift(ability: Ability) -> int:
    """How much nearer an ability could bring a blow to a victim."""
    tiles = 0
    for effect in ability.effects:
        if effect.kind in ("push", "pull", "retreat"):
            tiles += effect.amount
        elif effect.kind in ("blink", "swap", "cover", "leap"):
            tiles += ability.reach + (effect.kind == "leap")
    return tiles


def _most_damage(
    board: Board, seat: int, me: Fighter, kit: list[Ability], target: Fighter, rise: int, covers: int
) -> list[int]:
    settings, attacks = board.settings, [each for each in kit if each.effect("damage") and not each.trigger]

    def gain(ability: Ability) -> int:
        surge = ability.effect("surge")
        return max(0, surge.amount - stats.cost(settings, me, ability)) if surge else 0

    luck, inspire, _ = stats.prayer_changes(settings, me, 0)
    will = best_roll(seat) + luck + inspire + _greatest_sum(board, seat, kit, gain)
    flanking = settings.special(me, "flank")

    def hit(ability: Ability, echo: int = 0) -> int:
        blow = stats.damage_dealt(settings, me, ability, target, rise, flanking) + echo
        return stats.damage_taken(settings, target, stats.adjusted(blow, stats.critical_percent(me)), 0)

    # A knapsack: `best[new][spent]` is the most that so much Will buys, with up to so many new cards.
    best = [[0] * (will + 1) for _ in range(cards_to_choose(board, seat) + 1)]
    for ability in attacks:
        cost, damage = stats.cost(settings, me, ability), hit(ability)
        is_new = ability.id in settings.cards and ability.id not in me.loadout
        for new in reversed(range(is_new, len(best))):
            for spent in range(will, cost - 1, -1):
                best[new][spent] = max(best[new][spent], best[new - is_new][spent - cost] + damage)
    extra = 0
    if attacks and (echoes := _greatest_sum(board, seat, kit, lambda each: bool(each.effect("echo")))):
        echo = max(each.power for each in attacks)
        extra += echoes * max(hit(each, echo) - hit(each) for each in attacks)
    if covers:
        # Whoever steps in for an ally can take one blow twice, Echo and all.
        extra += covers * (extra + max((hit(each) for each in attacks if each.target != "enemy"), default=0))
    return [damage + extra if damage else 0 for damage in best[-1]]
