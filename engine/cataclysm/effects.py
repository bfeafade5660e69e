"""What an ability does once it resolves."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from msgspec.structs import replace

from engine.cataclysm import stats
from engine.cataclysm.content import HARMFUL, LASTING, Ability, Effect, Lasting
from engine.cataclysm.fight import Fight
from engine.cataclysm.grid import NAMES
from engine.cataclysm.state import Cast, Condition, Mark
from engine.cataclysm.wording import condition_text


@dataclass(slots=True)
class Defences:
    """What reactions have done to the ability that they answer."""

    parried: dict[int, int] = field(default_factory=dict)
    """For a victim, the percentage of the damage that is turned aside."""
    covered: dict[int, int] = field(default_factory=dict)
    """For a victim, who takes the damage instead."""


@dataclass(slots=True)
class _Use:
    fight: Fight
    seat: int
    ability: Ability
    aim: int
    defences: Defences
    critical: bool = False
    roll: str = ""
    """The roll for a critical, as the log shows it."""
    dealt: int = 0


def resolve(fight: Fight, declared: Cast, defences: Defences) -> None:
    seat, ability = declared.seat, fight.book.abilities[declared.ability]
    affected = fight.affected(seat, ability, declared.origin, declared.aim)
    use = _Use(fight, seat, ability, declared.aim, defences)
    damaging = ability.effect("damage")
    if not affected:
        fight.act.say(f"{ability.name} misses.")
        at = declared.aim if ability.target == "area" else fight.occupied[declared.aim]
        fight.mark(Mark("miss", (fight.occupied[seat], at), seat))
    elif damaging:
        use.critical, use.roll = _roll_critical(fight, seat, ability)
    for effect in ability.effects:
        handler = _lasting if effect.kind in LASTING else _HANDLERS.get(effect.kind)
        for victim in affected:
            if handler and (fight.fighters[victim].hp or effect.kind == "leech"):
                handler(use, effect, victim)
    if fight.is_turns_card(ability):
        last_damage = ability.power if damaging else 0
        focused = fight.so_far.focused and not damaging
        fight.so_far = replace(fight.so_far, last_damage=last_damage, echo=0, focused=focused)


def _roll_critical(fight: Fight, seat: int, ability: Ability) -> tuple[bool, str]:
    if fight.so_far.focused and fight.is_turns_card(ability):
        return True, "A sure critical!"
    roll = fight.act.roll(stats.CRITICAL_DIE)
    critical = roll >= stats.critical_roll(fight.fighters[seat])
    return critical, f"d{stats.CRITICAL_DIE}: {roll}{', a critical!' if critical else '.'}"


def _damage(use: _Use, _: Effect, victim: int) -> None:
    fight, ability = use.fight, use.ability
    blow = fight.blow(use.seat, ability, victim, use.critical)
    if not ability.trigger:
        blow = stats.adjusted(blow, -use.defences.parried.get(victim, 0))
        guardian = use.defences.covered.get(victim, victim)
        victim = guardian if fight.fighters[guardian].hp else victim
    target = fight.fighters[victim]
    damage = stats.damage_taken(fight.book, fight.fighters, victim, blow)
    absorbed = 0 if ability.effect("pierce") else min(target.shield, damage)
    line = f"{use.roll} {fight.name(victim)} takes {damage - absorbed}".lstrip()
    use.roll = ""
    if absorbed:
        fight.change(victim, shield=target.shield - absorbed)
        line += f", and a shield {absorbed}"
    tiles = (fight.occupied[use.seat], target.tile)
    fight.mark(Mark("critical" if use.critical else "hit", tiles, victim, damage - absorbed))
    use.dealt += min(target.hp, damage - absorbed)
    fight.wound(victim, damage - absorbed, line)
    special = fight.book.characters[fight.fighters[use.seat].character].special
    if special.kind == "kindle" and fight.fighters[victim].hp:
        _give(fight, victim, Condition("burn", special.amount, special.limit))


def _give(fight: Fight, seat: int, condition: Condition) -> None:
    if fight.afflict(seat, condition):
        fight.act.say(f"{fight.name(seat)} gains {condition_text(condition)}.")


def _strength(use: _Use, effect: Effect) -> int:
    return stats.strength(use.fight.fighters[use.seat], use.ability, effect)


def _lasting(use: _Use, effect: Effect, victim: int) -> None:
    _give(use.fight, victim, Condition(cast(Lasting, effect.kind), _strength(use, effect), effect.turns))


def _restore(use: _Use, seat: int, amount: int) -> None:
    fight = use.fight
    gained = fight.heal(seat, amount)
    fight.act.say(f"{fight.name(seat)} heals {gained} ({fight.fighters[seat].hp} HP).")
    fight.mark(Mark("heal", (fight.occupied[use.seat], fight.occupied[seat]), seat, gained))


def _heal(use: _Use, effect: Effect, victim: int) -> None:
    _restore(use, victim, _strength(use, effect))


def _leech(use: _Use, effect: Effect, _: int) -> None:
    if use.dealt:
        _restore(use, use.seat, stats.adjusted(use.dealt, effect.amount - 100))
        use.dealt = 0


def _shield(use: _Use, effect: Effect, victim: int) -> None:
    shield = max(use.fight.fighters[victim].shield, _strength(use, effect))
    use.fight.change(victim, shield=shield)
    use.fight.act.say(f"{use.fight.name(victim)} has a shield of {shield}.")


def _cleanse(use: _Use, _: Effect, victim: int) -> None:
    conditions = use.fight.fighters[victim].conditions
    kept = tuple(condition for condition in conditions if condition.kind not in HARMFUL)
    if kept != conditions:
        use.fight.change(victim, conditions=kept)
        use.fight.act.say(f"{use.fight.name(victim)} is rid of every harmful effect.")


def _jump(fight: Fight, seat: int, tile: int, verb: str) -> None:
    if tile != fight.occupied[seat]:
        fight.mark(Mark("jump", (fight.occupied[seat], tile), seat))
        fight.place(seat, tile)
        fight.act.say(f"{fight.name(seat)} {verb} to {NAMES[tile]}.")


def _shove(use: _Use, effect: Effect, victim: int) -> None:
    fight, pushes = use.fight, effect.kind == "push"
    path = fight.slide(fight.occupied[victim], fight.occupied[use.seat], effect.amount, 1 if pushes else -1)
    _jump(fight, victim, path[-1], "is pushed" if pushes else "is pulled")


def _retreat(use: _Use, effect: Effect, victim: int) -> None:
    fight = use.fight
    threat = fight.battle.mover if use.ability.trigger else victim
    path = fight.slide(fight.occupied[use.seat], fight.occupied[threat], effect.amount, 1)
    _jump(fight, use.seat, path[-1], "falls back")


def _leap(use: _Use, _: Effect, victim: int) -> None:
    tiles = use.fight.occupied
    _jump(use.fight, use.seat, use.fight.landing(tiles[use.seat], tiles[victim]), "leaps")


def _blink(use: _Use, effect: Effect, victim: int) -> None:
    tile = use.fight.fighters[victim].anchor if effect.kind == "rewind" else use.aim
    _jump(use.fight, victim, tile, "blinks")


def _swap(use: _Use, _: Effect, victim: int) -> None:
    mine, theirs = use.fight.occupied[use.seat], use.fight.occupied[victim]
    _jump(use.fight, use.seat, theirs, "slips")
    _jump(use.fight, victim, mine, "slips")


def _parry(use: _Use, effect: Effect, victim: int) -> None:
    before = use.defences.parried.get(victim, 0)
    use.defences.parried[victim] = before + (100 - before) * effect.amount // 100


def _cover(use: _Use, _: Effect, victim: int) -> None:
    use.defences.covered[victim] = use.seat


def _bleed(use: _Use, effect: Effect, victim: int) -> None:
    use.fight.wound(victim, effect.amount, f"{use.fight.name(victim)} gives up {effect.amount} HP")


def _surge(use: _Use, effect: Effect, victim: int) -> None:
    use.fight.change(victim, will=use.fight.fighters[victim].will + effect.amount)
    use.fight.act.say(f"{use.fight.name(victim)} gains {effect.amount} Will.")


def _focus(use: _Use, *_: object) -> None:
    use.fight.so_far = replace(use.fight.so_far, focused=True)


def _echo(use: _Use, *_: object) -> None:
    so_far = use.fight.so_far
    use.fight.so_far = replace(so_far, echo=so_far.last_damage)
    use.fight.act.say(f"The next card this turn deals +{so_far.last_damage}.")


_HANDLERS: dict[str, Callable[[_Use, Effect, int], None]] = {
    "damage": _damage,
    "heal": _heal,
    "leech": _leech,
    "shield": _shield,
    "cleanse": _cleanse,
    "push": _shove,
    "pull": _shove,
    "retreat": _retreat,
    "leap": _leap,
    "blink": _blink,
    "rewind": _blink,
    "swap": _swap,
    "parry": _parry,
    "cover": _cover,
    "bleed": _bleed,
    "surge": _surge,
    "focus": _focus,
    "echo": _echo,
}
"""Execute and pierce are missing because they only alter damage."""
