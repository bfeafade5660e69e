"""A quick limit to the life that the active seat can take this turn, which spares most of a search."""

from math import inf

from msgspec import Struct

from engine.whisperer.content.cards import OVERWHELM, RUSH, SOULWALK, TRAITS, Aura, Card, Effect
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.potential import Possible, Uncountable, in_play, potential

_REMOVALS = frozenset(("destroy", "vanquish", "return", "stasis"))
_ONE_ENEMY = frozenset(("enemy-soul", "random-enemy"))
_EVERY_ENEMY = frozenset(("enemies", "all-souls"))

_Bonuses = list[tuple[Effect | Aura, int]]
"""Each with the most times that it is given."""


class _Striker(Struct, frozen=True, gc=False):
    attack: int
    swings: int
    traits: int
    is_new: bool


def most_damage(field: Field) -> float:
    """Never too low, and infinite where the cards cannot be counted."""
    try:
        coming, effects = potential(field)
    except Uncountable:
        return inf
    damaging = (each for each in effects if each.effect.do == "damage")
    direct = sum([each.effect.amount * each.times for each in damaging if each.whom in ("opponent", "enemy")])
    auras = [card.aura for card in (*in_play(field, field.seat), *coming) if card.aura]
    bonuses: _Bonuses = [(aura, 1) for aura in auras if aura.to == "allies"]
    bonuses += [(each.effect, each.times) for each in effects if each.effect.do == "buff"]
    granted = sum({TRAITS[bonus.grant] for bonus, _ in bonuses if bonus.grant})

    strikers = _strikers(field, coming, effects)
    hasty = [each for each in strikers if not each.is_new or (each.traits | granted) & (RUSH | OVERWHELM)]
    unshielded = _blows(hasty, bonuses)
    if not unshielded or not (shield := _shield(field, effects, auras)):
        return direct + unshielded
    # Either some blows are spent on clearing the shield, or it stands and only some souls get past it.
    cleared = min(unshielded, _blows(strikers, bonuses) - shield)
    passing = [each for each in hasty if (each.traits | granted) & (SOULWALK | OVERWHELM)]
    return direct + max(cleared, _blows(passing, bonuses))


def _strikers(field: Field, coming: list[Card], effects: list[Possible]) -> list[_Striker]:
    """With attack as it is without auras, since an enemy's may be removed."""
    wakes, turn = any(each.effect.do == "wake" for each in effects), field.state.turn
    found = [
        _Striker(
            soul.card.attack + soul.piece.attack, soul.attacks_left, soul.traits, soul.piece.arrived == turn
        )
        for soul in field.own
        if wakes or not soul.in_stasis
    ]
    arriving = (card for card in coming if card.kind == "soul" and (wakes or not card.stasis))
    return found + [_Striker(card.attack, card.flurry, card.traits, True) for card in arriving]


def _blows(strikers: list[_Striker], bonuses: _Bonuses) -> int:
    swings = [each.swings for each in strikers]
    total = sum([each.attack * each.swings for each in strikers if each.attack > 0])
    for bonus, times in bonuses:
        reach = sum(swings) if bonus.to in ("allies", "all-souls") else max(swings, default=0)
        total += max(0, bonus.attack) * times * reach
    return total


def _shield(field: Field, effects: list[Possible], auras: list[Aura]) -> int:
    """The least health that effects could leave the enemy's souls with, and without their auras."""
    removed, to_one, to_each = 0, 0, sum([max(0, -aura.health) for aura in auras if aura.to == "enemies"])
    for each in effects:
        effect = each.effect
        harm = effect.amount if effect.do == "damage" else max(0, -effect.health)
        if each.whom in _EVERY_ENEMY:
            if effect.do in _REMOVALS:
                return 0
            to_each += harm * each.times
        elif each.whom in _ONE_ENEMY or (each.whom == "enemy" and effect.do != "damage"):
            removed += each.times if effect.do in _REMOVALS else 0
            to_one += harm * each.times
    healths = [soul.card.health + soul.piece.health - soul.piece.damage for soul in field.defenders()]
    left = sorted([max(0, health - to_each) for health in healths], reverse=True)[removed:]
    return max(0, sum(left) - to_one)
