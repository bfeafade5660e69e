"""A quick limit to the life that the active seat can take this turn, which spares most of a search.

It supposes that no soul shields, that every card which could be paid for alone is played, and that every
trigger fires as often as it might. So it is often far too high. Where it cannot count, it is infinite.
"""

from collections.abc import Iterator
from math import inf

from engine.whisperer.content.cards import OVERWHELM, RUSH, Aura, Card, Effect
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import AWAKE

_Counted = list[tuple[Effect, int]]
"""Effects, each with the most times that it could resolve."""

_HASTE = RUSH | OVERWHELM
"""With either, a soul can take life on the turn that it arrives."""
_ON_ARRIVAL = ("cast", "introduce")
_BRINGS_SOULS = frozenset(("summon", "revive", "recall"))
_LONGEST_CHAIN = 60


class _Uncountable(Exception):
    """The cards could set each other off in a way that is not followed here."""


def most_damage(field: Field) -> float:
    try:
        enemy_souls = _enemy_souls(field)
        coming, effects = _direct_effects(field)
        effects += _knock_on_effects(field, coming, effects, enemy_souls)
    except _Uncountable:
        return inf
    direct = [e.amount * n for e, n in effects if e.do == "damage" and e.to in ("opponent", "target")]
    return sum(direct) + _blows(field, coming, effects)


def _in_play(field: Field, seat: int) -> list[Card]:
    return [field.cards[piece.card] for piece in field.state.pieces if piece.seat == seat]


def _waiting(field: Field, seat: int) -> list[Effect]:
    stacked = (field.cards[e.card].triggers[e.when] for e in field.state.stack if e.seat == seat)
    return [effect for ability in stacked for effect in ability.effects]


def _lasting(cards: list[Card]) -> Iterator[tuple[str, Effect]]:
    for card in cards:
        for ability in card.abilities:
            if ability.when not in _ON_ARRIVAL:
                yield from ((ability.when, effect) for effect in ability.effects)


def _enemy_souls(field: Field) -> int:
    """How many could fall, provided that the opponent's own cards and deck cost them no life."""
    foe = 1 - field.seat
    souls, draws = len(field.enemies), 1
    for when, effect in (*_lasting(_in_play(field, foe)), *(("downfall", e) for e in _waiting(field, foe))):
        is_once = when in ("downfall", "turn-start", "turn-end", "once-a-turn", "you-cast", "you-play")
        if effect.do in ("return", "revive") or (effect.do, effect.to) == ("damage", "you"):
            raise _Uncountable
        if effect.do in ("summon", "draw", "mill") and not is_once:
            raise _Uncountable
        souls += effect.amount if effect.do == "summon" else 0
        draws += effect.amount if effect.do in ("draw", "mill") else 0
    if draws > len(field.state.sides[foe].deck):
        raise _Uncountable
    return souls


def _direct_effects(field: Field) -> tuple[list[Card], _Counted]:
    """The cards and tokens that might yet arrive, and what they and those in play do of themselves."""
    cards, side, in_play = field.cards, field.side, _in_play(field, field.seat)
    hand, waiting = [cards[held] for held in side.hand], _waiting(field, field.seat)
    refills = any(card.refills for card in (*in_play, *hand))
    coming = [card for card in hand if refills or card.bargain[1] <= side.available[card.pool]]
    mortal = [*in_play, *coming, *(cards[card] for card in side.graveyard)]
    plays = len(coming) + sum([card.recalls for card in (*in_play, *coming)])
    times = {"downfall": 1, "once-a-turn": 1, "turn-end": 1, "you-play": plays, "you-cast": plays}
    found: _Counted = []

    def count(effect: Effect, repeats: int, source: Card | None) -> None:
        found.append((effect, repeats))
        if effect.do == "summon":
            coming.extend([cards[effect.token]] * effect.amount * repeats)
        elif effect.do in _BRINGS_SOULS:
            souls = [card for card in mortal if card.kind == "soul" and card.cost <= effect.amount]
            if source in souls and effect.do == "recall":
                souls.remove(source)
            coming.extend(souls * repeats)
        if len(coming) > _LONGEST_CHAIN:
            raise _Uncountable

    for effect in waiting:
        count(effect, 1, None)
    # `coming` grows as it is gone through.
    for group, on_arrival in ((in_play, 0), (coming, 1)):
        for card in group:
            for ability in card.abilities:
                when = ability.when
                repeats = (
                    on_arrival
                    if when in _ON_ARRIVAL
                    else card.flurry
                    if when == "attacks"
                    else times.get(when, 0)
                )
                for effect in ability.effects if repeats else ():
                    if effect.do == "return" and effect.to != "enemies" and ability.aim != "enemy-soul":
                        raise _Uncountable
                    count(effect, repeats, card)
    return coming, found


def _knock_on_effects(field: Field, coming: list[Card], direct: _Counted, enemy_souls: int) -> _Counted:
    """What follows from souls entering and falling, and then from drawing and gaining life."""
    lasting = list(_lasting([*_in_play(field, field.seat), *coming]))
    times = {
        "ally-enters": len(coming),
        "ally-falls": len(field.own) + len(coming),
        "enemy-falls": enemy_souls,
    }
    first = [(effect, times[when]) for when, effect in lasting if when in times]
    times = {
        "you-draw": sum([effect.amount * n for effect, n in direct + first if effect.do == "draw"]),
        "you-gain": sum([n for effect, n in direct + first if effect.do == "gain"]),
    }
    second = [(effect, times[when]) for when, effect in lasting if when in times]
    if any(e.do in _BRINGS_SOULS for e, _ in first + second) or any(
        e.do in ("draw", "gain") for e, _ in second
    ):
        raise _Uncountable
    return first + second


def _blows(field: Field, coming: list[Card], effects: _Counted) -> int:
    """The attack of every soul that might reach the player, with every bonus."""
    auras = [card.aura for card in (*_in_play(field, field.seat), *coming) if card.aura]
    bonuses: list[tuple[Effect | Aura, int]] = [(aura, 1) for aura in auras if aura.to == "allies"]
    bonuses += [(effect, times) for effect, times in effects if effect.do == "buff"]
    hastens = any(bonus.grant in ("rush", "overwhelm") for bonus, _ in bonuses)
    wakes = any(effect.do == "wake" for effect, _ in effects)
    blows = [
        (soul.card.attack + soul.piece.attack, soul.attacks_left)
        for soul in field.own
        if (wakes or soul.piece.stasis == AWAKE)
        and (hastens or soul.traits & _HASTE or soul.piece.arrived != field.state.turn)
    ]
    blows += [(c.attack, c.flurry) for c in coming if c.kind == "soul" and (hastens or c.traits & _HASTE)]
    swings = [count for _, count in blows]
    total = sum([max(0, attack) * count for attack, count in blows])
    for bonus, times in bonuses:
        reach = sum(swings) if bonus.to in ("allies", "all-souls") else max(swings, default=0)
        total += max(0, bonus.attack) * times * reach
    return total
