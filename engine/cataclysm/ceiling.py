"""The most that a character can lose between the end of this turn and its next Pray.

Unlike the estimate, it is never exceeded. Every enemy has its best roll, a critical with each hit, the best
ground, whatever its allies could give it, its new points in every proficiency at once, and the best cards of
the Library wherever it has still to choose. Anything that could move someone is taken to close the distance.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.cataclysm import stats
from engine.cataclysm.board import Board
from engine.cataclysm.content import HARMFUL, Ability, Lasting
from engine.cataclysm.danger import after_this_turn, best_roll, cards_to_choose, next_level
from engine.cataclysm.grid import DISTANCE
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.state import ENEMIES, SEATS, Battle, Condition, Fighter
from engine.cataclysm.terrain import FAR


class Ceiling(NamedTuple):
    hits: int
    burn: int
    """As the next turn starts."""
    pierces: bool


class _Attacker(NamedTuple):
    tile: int
    span: int
    """How far off it can strike before it pays for a walk."""
    damage: list[int]
    """The most that each amount of Will buys, up to all that it can have."""


def ceiling(board: Board, victim: int, tile: int) -> Ceiling:
    attackers, burn, pierces = _worst(board.book, board.battle, victim)
    hits = 0
    for each in attackers:
        walk = max(0, DISTANCE[each.tile][tile] - each.span)
        hits += each.damage[-1 - walk] if walk < len(each.damage) else 0
    me = after_this_turn(board).fighters[victim]
    return Ceiling(hits, stats.burn_damage(_bearing(me, "burn", burn) if hits else me), pierces)


@lru_cache(maxsize=64)
def _worst(book: Rulebook, battle: Battle, victim: int) -> tuple[list[_Attacker], int, bool]:
    """The enemies at their best, the strongest Burn that they can give, and whether they can pass a shield."""
    now = Board(book, battle)
    board, enemies = after_this_turn(now), now.standing(ENEMIES[victim])
    grown = {enemy: _grown(board.fighters[enemy], enemy, next_level(now, enemy)) for enemy in enemies}
    kits = {seat: _within_choice(now, seat) for seat in now.standing(SEATS)}

    def strongest(kind: str) -> int:
        effects = ((enemy, each, each.effect(kind)) for enemy in enemies for each in kits[enemy])
        return max((stats.strength(grown[enemy], each, it) for enemy, each, it in effects if it), default=0)

    # At 1 HP, whatever waits for half HP or less applies.
    target = replace(_bearing(board.fighters[victim], "expose", strongest("expose")), hp=1)
    # On its own turn the victim moves itself, and the figure is worked out afresh.
    shift = sum(_shift(each) for seat, kit in kits.items() for each in kit if seat != victim or each.trigger)
    covers = any(each.effect("cover") for each in kits[victim])
    attackers = []
    for enemy in enemies:
        me = _bearing(
            _bearing(grown[enemy], "empower", strongest("empower")), "inspire", strongest("inspire")
        )
        attacks = [each for each in kits[enemy] if each.effect("damage") and not each.trigger]
        span = max((each.reach + each.radius for each in attacks), default=0) + stats.free_steps(book, me)
        damage = _most_damage(now, enemy, replace(me, hp=1), attacks, target, covers)
        attackers.append(_Attacker(me.tile, span + shift, damage))
    burn = max(strongest("burn"), *(book.special(each, "kindle") for each in grown.values()))
    return attackers, burn, any(each.effect("pierce") for enemy in enemies for each in kits[enemy])


def _within_choice(board: Board, seat: int) -> list[Ability]:
    """All that a seat could have to use: its kit, and the Library too if it has a card to choose."""
    me = board.fighters[seat]
    is_choosing = seat != board.battle.mover or board.battle.phase == "open"
    library = board.book.cards.values() if is_choosing and cards_to_choose(board, seat) else ()
    return [*board.book.kit(me), *(card for card in library if card.id not in me.loadout)]


def _grown(fighter: Fighter, seat: int, level: int) -> Fighter:
    """With its new points everywhere, and rid of what an ally could cleanse."""
    points = stats.points_at(seat, level) - sum(fighter.skills)
    skills, micros = (
        tuple(min(stats.CAP, held + points) for held in each) for each in (fighter.skills, fighter.micros)
    )
    kept = tuple(each for each in fighter.conditions if each.kind not in HARMFUL)
    return replace(fighter, skills=skills, micros=micros, conditions=kept)


def _bearing(fighter: Fighter, kind: Lasting, amount: int) -> Fighter:
    """With a lasting effect that is at least this strong."""
    return replace(
        fighter, conditions=(Condition(kind, max(amount, fighter.amount(kind)), 1), *fighter.conditions)
    )


def _shift(ability: Ability) -> int:
    """How much nearer an ability could bring a blow to a victim."""
    kinds = {effect.kind for effect in ability.effects}
    if kinds & {"swap", "rewind", "cover"}:
        return FAR
    slides = sum(effect.amount for effect in ability.effects if effect.kind in ("push", "pull", "retreat"))
    return slides + (ability.reach + 1 if kinds & {"blink", "leap"} else 0)


def _most_damage(
    board: Board, seat: int, me: Fighter, attacks: list[Ability], target: Fighter, covers: bool
) -> list[int]:
    book, talents = board.book, board.book.characters[me.character].talents
    luck, inspire, _ = stats.prayer_changes(book, me, 0)
    surge = sum(effect.amount - each.cost for each in talents if (effect := each.effect("surge")))
    will = best_roll(seat) + luck + inspire + max(0, surge)
    rise, flanking = max(board.terrain.heights), book.special(me, "flank")

    def hit(ability: Ability, echo: int = 0) -> int:
        blow = stats.damage_dealt(book, me, ability, target, rise, flanking) + echo
        return stats.damage_taken(book, target, stats.adjusted(blow, stats.critical_percent(me)), 0)

    # A knapsack: `best[new][spent]` is the most that so much Will buys, with up to so many new cards.
    best = [[0] * (will + 1) for _ in range(cards_to_choose(board, seat) + 1)]
    for ability in attacks:
        cost, damage = stats.cost(book, me, ability), hit(ability)
        is_new = ability.id in book.cards and ability.id not in me.loadout
        for new in reversed(range(is_new, len(best))):
            for spent in range(will, cost - 1, -1):
                best[new][spent] = max(best[new][spent], best[new - is_new][spent - cost] + damage)
    extra = 0
    if attacks and any(each.effect("echo") for each in talents):
        echo = max(each.power for each in attacks)
        extra += max(hit(each, echo) - hit(each) for each in attacks)
    if covers:
        # Whoever steps in for an ally can take one blow twice, Echo and all.
        extra = 2 * extra + max((hit(each) for each in attacks if each.target != "enemy"), default=0)
    return [damage + extra if damage else 0 for damage in best[-1]]
