"""All that the active seat's cards might do this turn.

It supposes that every card which could be paid for alone is played, and that every trigger fires as often
as it might. So it holds far more than can happen, and never less.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from engine.whisperer.content.cards import Ability, Card, Effect
from engine.whisperer.rules.field import Field

_ON_ARRIVAL = ("cast", "introduce")
_BRINGS_SOULS = frozenset(("summon", "revive", "recall"))
_NEVER_REPEATS = frozenset(("downfall", "turn-start", "turn-end", "once-a-turn", "you-cast", "you-play"))
"""An enemy's triggers that fire at most once before their own next action."""
_LONGEST_CHAIN = 60


class Uncountable(Exception):
    """The cards could set each other off in a way that is not followed here."""


class Possible(Struct, frozen=True, gc=False):
    effect: Effect
    whom: str
    """What it is aimed at, or else whom it is done to."""
    times: int


def potential(field: Field) -> tuple[list[Card], list[Possible]]:
    """The cards and tokens that might yet arrive, and every effect that might resolve."""
    enemy_souls = _enemy_souls(field)
    coming, effects = _direct_effects(field)
    if field.settings.limited and not _are_followed(field, coming):
        raise Uncountable
    return coming, effects + _knock_on_effects(field, coming, effects, enemy_souls)


def in_play(field: Field, seat: int) -> list[Card]:
    return [field.cards[piece.card] for piece in field.state.pieces if piece.seat == seat]


def _are_followed(field: Field, coming: list[Card]) -> bool:
    """What is counted here is right for the standard cards. Of a pack's, it is right only for plain ones."""
    cards, foe = field.cards, 1 - field.seat
    waiting = [cards[entry.card] for entry in field.state.stack]
    theirs = [*in_play(field, foe), *waiting]
    tokens = (cards[effect.token] for card in theirs for effect in card.effects if effect.token)
    return all(card.is_one_sided for card in (*in_play(field, field.seat), *coming, *theirs)) and not any(
        token.abilities or token.aura for token in tokens
    )


def _waiting(field: Field, seat: int) -> list[Ability]:
    return [field.cards[each.card].triggers[each.when] for each in field.state.stack if each.seat == seat]


def _possible(ability: Ability, times: int) -> list[Possible]:
    return [Possible(each, ability.whom(each), times) for each in ability.effects]


def _triggered(cards: Iterable[Card], times: dict[str, int]) -> Iterator[Possible]:
    for card in cards:
        for ability in card.abilities:
            if times.get(ability.when):
                yield from _possible(ability, times[ability.when])


def _enemy_souls(field: Field) -> int:
    """How many could fall, provided that the opponent's own cards and deck do them no harm."""
    foe, souls, draws = 1 - field.seat, len(field.enemies), 1
    lasting = [
        each for card in in_play(field, foe) for each in card.abilities if each.when not in _ON_ARRIVAL
    ]
    for ability in (*lasting, *_waiting(field, foe)):
        for effect in ability.effects:
            backfires = effect.to == "all-souls" or (effect.do, effect.to) == ("damage", "you")
            piles_up = effect.do in ("summon", "draw", "mill") and ability.when not in _NEVER_REPEATS
            if backfires or piles_up or effect.do in ("return", "revive"):
                raise Uncountable
            souls += effect.amount if effect.do == "summon" else 0
            draws += effect.amount if effect.do in ("draw", "mill") else 0
    if draws > len(field.state.sides[foe].deck):
        raise Uncountable
    return souls


def _direct_effects(field: Field) -> tuple[list[Card], list[Possible]]:
    cards, side, own = field.cards, field.side, in_play(field, field.seat)
    hand = [cards[held] for held in side.hand]
    refills = any(card.refills for card in (*own, *hand))
    coming = [card for card in hand if refills or card.bargain[1] <= side.available[card.pool]]
    held, plays = coming[:], len(coming) + sum([card.recalls for card in (*own, *coming)])
    times = {"downfall": 1, "once-a-turn": 1, "turn-end": 1, "you-play": plays, "you-cast": plays}
    found: list[Possible] = []

    def count(each: Possible, source: Card | None) -> None:
        found.append(each)
        effect = each.effect
        if effect.do == "summon":
            coming.extend([cards[effect.token]] * effect.amount * each.times)
        elif effect.do in _BRINGS_SOULS:
            mortal = (*own, *held, *(cards[card] for card in side.graveyard))
            souls = [card for card in mortal if card.kind == "soul" and card.cost <= effect.amount]
            if source in souls and effect.do == "recall":
                souls.remove(source)
            coming.extend(souls * each.times)
        is_replay = effect.do == "return" and each.whom not in ("enemies", "enemy-soul")
        if is_replay or len(coming) > _LONGEST_CHAIN:
            raise Uncountable

    for ability in _waiting(field, field.seat):
        for each in _possible(ability, 1):
            count(each, None)
    # `coming` grows as it is gone through.
    for group, arrivals in ((own, 0), (coming, 1)):
        times["cast"] = times["introduce"] = arrivals
        for card in group:
            times["attacks"] = card.flurry
            for each in _triggered((card,), times) if card.abilities else ():
                count(each, card)
    return coming, found


def _knock_on_effects(
    field: Field, coming: list[Card], direct: list[Possible], enemies: int
) -> list[Possible]:
    """What follows from souls entering and falling, and then from drawing and gaining life."""
    cards = [*in_play(field, field.seat), *coming]
    times = {"ally-enters": len(coming), "ally-falls": len(field.own) + len(coming), "enemy-falls": enemies}
    first = list(_triggered(cards, times))
    times = {
        "you-draw": sum(
            [each.effect.amount * each.times for each in direct + first if each.effect.do == "draw"]
        ),
        "you-gain": sum([each.times for each in direct + first if each.effect.do == "gain"]),
    }
    second = list(_triggered(cards, times))
    loops = any(each.effect.do in ("draw", "gain") for each in second)
    if loops or any(each.effect.do in _BRINGS_SOULS for each in first + second):
        raise Uncountable
    return first + second
