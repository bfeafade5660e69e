"""What an ability does once it resolves."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, cast

from msgspec.structs import replace

from engine.cataclysm.content.grid import DISTANCE
from engine.cataclysm.content.schema import HARMFUL, LASTING, Ability, Effect, Lasting
from engine.cataclysm.rules import events, stats
from engine.cataclysm.rules.mutable_board import MutableBoard
from engine.cataclysm.rules.state import Cast, Condition


@dataclass(slots=True)
class Defences:
    """What reactions have done to the ability that they answer."""

    parried: dict[int, int] = field(default_factory=dict)
    """For a victim, the percentage of the damage that is turned aside."""
    covered: dict[int, int] = field(default_factory=dict)
    """For a victim, who takes the damage instead."""


@dataclass(slots=True)
class _Use:
    board: MutableBoard
    seat: int
    ability: Ability
    aim: int
    defences: Defences
    critical: bool = False
    roll: int = 0
    dealt: int = 0


def resolve(board: MutableBoard, declared: Cast, defences: Defences) -> None:
    seat, ability = declared.seat, board.settings.abilities[declared.ability]
    affected = board.affected(seat, ability, declared.origin, declared.aim)
    use = _Use(board, seat, ability, declared.aim, defences)
    damaging = ability.effect("damage")
    if not affected:
        at = declared.aim if ability.target == "area" else board.occupied[declared.aim]
        board.act.report(events.Missed(board.who(seat), ability.id, board.occupied[seat], at))
    elif damaging:
        use.critical, use.roll = _roll_critical(board, seat, ability)
    for effect in ability.effects:
        handler = _lasting if effect.kind in LASTING else _HANDLERS.get(effect.kind)
        for victim in _in_order(board, seat, effect, affected):
            if handler and (board.fighters[victim].hp or effect.kind == "leech"):
                handler(use, effect, victim)
    if board.is_turns_card(ability):
        last_damage = ability.power if damaging else 0
        focused = board.so_far.focused and not damaging
        echo = board.so_far.echo if ability.effect("echo") else 0
        board.so_far = replace(board.so_far, last_damage=last_damage, echo=echo, focused=focused)


def _in_order(board: MutableBoard, seat: int, effect: Effect, victims: list[int]) -> list[int]:
    """A push moves the farthest first and a pull the nearest, so that none stops another that will move."""
    if len(victims) < 2 or effect.kind not in ("push", "pull") or not board.settings.shoves_by_distance:
        return victims
    tiles, sign = board.occupied, -1 if effect.kind == "push" else 1
    return sorted(victims, key=lambda victim: (sign * DISTANCE[tiles[seat]][tiles[victim]], tiles[victim]))


def _roll_critical(board: MutableBoard, seat: int, ability: Ability) -> tuple[bool, int]:
    if board.so_far.focused and board.is_turns_card(ability):
        return True, 0
    roll = board.act.roll(stats.CRITICAL_DIE)
    return roll >= stats.critical_roll(board.fighters[seat]), roll


def _damage(use: _Use, _: Effect, victim: int) -> None:
    board, ability = use.board, use.ability
    blow = board.blow(use.seat, ability, victim, use.critical)
    if not ability.trigger:
        blow = stats.adjusted(blow, -use.defences.parried.get(victim, 0))
        guardian = use.defences.covered.get(victim, victim)
        victim = guardian if board.fighters[guardian].hp else victim
    target = board.fighters[victim]
    damage = board.after_defences(victim, blow)
    absorbed = 0 if ability.effect("pierce") else min(target.shield, damage)
    if absorbed:
        board.change(victim, shield=target.shield - absorbed)
    amount, tiles = damage - absorbed, (board.occupied[use.seat], target.tile)
    use.dealt += min(target.hp, amount)
    who, by, left = board.who(victim), board.who(use.seat), max(0, target.hp - amount)
    board.wound(events.Hit(who, ability.id, by, *tiles, amount, left, use.roll, use.critical, absorbed))
    special = board.settings.characters[board.fighters[use.seat].character].special
    if special.kind == "kindle" and board.fighters[victim].hp:
        _give(use, victim, Condition("burn", special.amount, special.limit))


def _give(use: _Use, seat: int, new: Condition) -> None:
    if use.board.afflict(seat, new):
        use.board.act.report(
            events.Affected(use.board.who(seat), use.ability.id, new.kind, new.amount, new.turns)
        )


def _report_boost(use: _Use, seat: int, kind: Literal["shield", "will", "echo"], amount: int) -> None:
    use.board.act.report(events.Boosted(use.board.who(seat), use.ability.id, kind, amount))


def _strength(use: _Use, effect: Effect) -> int:
    return stats.strength(use.board.fighters[use.seat], use.ability, effect)


def _lasting(use: _Use, effect: Effect, victim: int) -> None:
    _give(use, victim, Condition(cast(Lasting, effect.kind), _strength(use, effect), effect.turns))


def _restore(use: _Use, seat: int, amount: int) -> None:
    board = use.board
    gained = board.heal(seat, amount)
    tiles, hp = (board.occupied[use.seat], board.occupied[seat]), board.fighters[seat].hp
    board.act.report(events.Healed(board.who(seat), use.ability.id, board.who(use.seat), *tiles, gained, hp))


def _heal(use: _Use, effect: Effect, victim: int) -> None:
    _restore(use, victim, _strength(use, effect))


def _leech(use: _Use, effect: Effect, _: int) -> None:
    if use.dealt:
        _restore(use, use.seat, stats.adjusted(use.dealt, effect.amount - 100))
        use.dealt = 0


def _shield(use: _Use, effect: Effect, victim: int) -> None:
    shield = max(use.board.fighters[victim].shield, _strength(use, effect))
    use.board.change(victim, shield=shield)
    _report_boost(use, victim, "shield", shield)


def _cleanse(use: _Use, _: Effect, victim: int) -> None:
    conditions = use.board.fighters[victim].conditions
    kept = tuple(condition for condition in conditions if condition.kind not in HARMFUL)
    if kept != conditions:
        use.board.change(victim, conditions=kept)
        use.board.act.report(events.Cleansed(use.board.who(victim), use.ability.id))


def _jump(use: _Use, seat: int, tile: int, how: events.Displacement) -> None:
    board = use.board
    if tile != board.occupied[seat]:
        board.act.report(events.Displaced(board.who(seat), use.ability.id, how, board.occupied[seat], tile))
        board.place(seat, tile)


def _shove(use: _Use, effect: Effect, victim: int) -> None:
    board, pushes = use.board, effect.kind == "push"
    path = board.slide(board.occupied[victim], board.occupied[use.seat], effect.amount, 1 if pushes else -1)
    _jump(use, victim, path[-1], "push" if pushes else "pull")


def _retreat(use: _Use, effect: Effect, victim: int) -> None:
    board = use.board
    threat = board.battle.mover if use.ability.trigger else victim
    path = board.slide(board.occupied[use.seat], board.occupied[threat], effect.amount, 1)
    _jump(use, use.seat, path[-1], "retreat")


def _leap(use: _Use, _: Effect, victim: int) -> None:
    tiles = use.board.occupied
    _jump(use, use.seat, use.board.landing(tiles[use.seat], tiles[victim]), "leap")


def _blink(use: _Use, effect: Effect, victim: int) -> None:
    tile = use.board.fighters[victim].anchor if effect.kind == "rewind" else use.aim
    _jump(use, victim, tile, "blink")


def _swap(use: _Use, _: Effect, victim: int) -> None:
    mine, theirs = use.board.occupied[use.seat], use.board.occupied[victim]
    _jump(use, use.seat, theirs, "swap")
    _jump(use, victim, mine, "swap")


def _parry(use: _Use, effect: Effect, victim: int) -> None:
    before = use.defences.parried.get(victim, 0)
    use.defences.parried[victim] = before + (100 - before) * effect.amount // 100


def _cover(use: _Use, _: Effect, victim: int) -> None:
    use.defences.covered[victim] = use.seat


def _bleed(use: _Use, effect: Effect, victim: int) -> None:
    use.board.hurt(victim, "bleed", effect.amount, use.ability.id)


def _surge(use: _Use, effect: Effect, victim: int) -> None:
    use.board.change(victim, will=use.board.fighters[victim].will + effect.amount)
    _report_boost(use, victim, "will", effect.amount)


def _focus(use: _Use, *_: object) -> None:
    use.board.so_far = replace(use.board.so_far, focused=True)


def _echo(use: _Use, *_: object) -> None:
    so_far = use.board.so_far
    use.board.so_far = replace(so_far, echo=so_far.last_damage)
    _report_boost(use, use.seat, "echo", so_far.last_damage)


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
