"""What each verb of the card vocabulary does."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.whisperer.content.cards import TRAITS, Card, Effect, Verb
from engine.whisperer.rules import devotion
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.duel import Duel
from engine.whisperer.rules.event_bases import Who
from engine.whisperer.rules.state import AWAKE, MAX_BONUS, MAX_LIFE, MAX_SOULS, OPPONENT, Piece, Stacked

_HARMLESS = frozenset(("heal", "stasis", "gain", "draw", "mill", "recall", "devote", "regain"))
"""Verbs after which no soul can be short of health."""


def carry_out(duel: Duel, entry: Stacked, effect: Effect) -> None:
    duel.effects += 1
    _VERBS[effect.do](duel, entry, effect)
    if effect.do not in _HARMLESS:
        duel.reap()


def _whos(pieces: list[Piece]) -> tuple[Who, ...]:
    return tuple([piece.who for piece in pieces])


def _pieces(duel: Duel, entry: Stacked, effect: Effect) -> list[Piece]:
    match effect.to:
        case "allies":
            return [soul for soul in duel.souls_of(entry.seat) if soul.uid != entry.source]
        case "enemies":
            return duel.souls_of(1 - entry.seat)
        case "all-souls":
            return [piece for piece in duel.pieces.values() if piece.slot]
        case "random-enemy":
            awake = [soul.uid for soul in duel.souls_of(1 - entry.seat) if soul.stasis == AWAKE]
            return [duel.pieces[duel.pick(awake)]] if awake else []
    uid = entry.source if effect.to == "self" else entry.it if effect.to == "it" else entry.target
    return [duel.pieces[uid]] if uid in duel.pieces else []


def _unprotected(duel: Duel, entry: Stacked, effect: Effect) -> list[Piece]:
    pieces = _pieces(duel, entry, effect)
    if safe := [piece for piece in pieces if piece.stasis != AWAKE]:
        duel.act.report(ev.Protected(entry.card, _whos(safe)))
    return [piece for piece in pieces if piece.stasis == AWAKE]


def _damage(duel: Duel, entry: Stacked, effect: Effect) -> None:
    if effect.to in ("you", "opponent") or (effect.to == "target" and entry.target == OPPONENT):
        seat = entry.seat if effect.to == "you" else 1 - entry.seat
        life = duel.change_life(seat, -effect.amount)
        duel.act.report(ev.LifeLost(seat, effect.amount, life, entry.card))
    elif pieces := _unprotected(duel, entry, effect):
        for piece in pieces:
            duel.wound(piece.uid, effect.amount)
        duel.act.report(ev.Damaged(entry.card, _whos(pieces), effect.amount))


def _heal(duel: Duel, entry: Stacked, effect: Effect) -> None:
    for piece in _pieces(duel, entry, effect):
        if healed := min(piece.damage, effect.amount):
            duel.pieces[piece.uid] = replace(piece, damage=piece.damage - healed)
            duel.act.report(ev.Healed(entry.card, piece.who, healed))


def _buff(duel: Duel, entry: Stacked, effect: Effect) -> None:
    granted = TRAITS[effect.grant] if effect.grant else 0
    if pieces := _pieces(duel, entry, effect):
        duel.act.report(ev.Buffed(entry.card, _whos(pieces), effect.attack, effect.health, effect.grant))
    for piece in pieces:
        duel.pieces[piece.uid] = replace(
            piece,
            attack=_bonus(duel, piece.attack + effect.attack),
            health=_bonus(duel, piece.health + effect.health),
            traits=piece.traits | granted,
        )


def _bonus(duel: Duel, total: int) -> int:
    return max(-MAX_BONUS, min(MAX_BONUS, total)) if duel.settings.limited else total


def _stasis(duel: Duel, entry: Stacked, effect: Effect) -> None:
    if pieces := _pieces(duel, entry, effect):
        duel.act.report(ev.PutInStasis(entry.card, _whos(pieces), effect.amount))
    for piece in pieces:
        turns = list(piece.stasis)
        turns[entry.seat] = max(turns[entry.seat], effect.amount)
        duel.pieces[piece.uid] = replace(piece, stasis=(turns[0], turns[1]))


def _wake(duel: Duel, entry: Stacked, effect: Effect) -> None:
    for piece in _pieces(duel, entry, effect):
        if piece.stasis != AWAKE:
            duel.pieces[piece.uid] = replace(piece, stasis=AWAKE)
            duel.act.report(ev.Woke(piece.who, entry.card))


def _destroy(duel: Duel, entry: Stacked, effect: Effect) -> None:
    if pieces := _unprotected(duel, entry, effect):
        duel.act.report(ev.Struck(entry.card, _whos(pieces)))
        duel.destroy(pieces)


def _vanquish(duel: Duel, entry: Stacked, effect: Effect) -> None:
    for piece in _pieces(duel, entry, effect):
        duel.act.report(ev.Vanquished(piece.who, entry.card))
        if duel.leave(piece):
            duel.banish(piece.seat, piece.card)


def _return(duel: Duel, entry: Stacked, effect: Effect) -> None:
    for piece in _pieces(duel, entry, effect):
        duel.act.report(ev.Returned(piece.who, entry.card))
        if duel.leave(piece):
            duel.add_to_hand(piece.seat, piece.card)


def _gain(duel: Duel, entry: Stacked, effect: Effect) -> None:
    seat, amount = entry.seat, effect.amount
    life = duel.sides[seat].life
    # Only a search for danger gives a seat more than the limit, and it must still see the gain.
    if duel.settings.limited and life <= MAX_LIFE:
        amount = min(amount, MAX_LIFE - life)
    if life > 0 and amount:
        duel.act.report(ev.LifeGained(entry.card, seat, amount, duel.change_life(seat, amount)))
        duel.fire("you-gain", seat)


def _draw(duel: Duel, entry: Stacked, effect: Effect) -> None:
    duel.act.report(ev.CardsDrawn(entry.card, entry.seat, effect.amount))
    for _ in range(effect.amount):
        duel.draw(entry.seat)


def _mill(duel: Duel, entry: Stacked, effect: Effect) -> None:
    side = duel.sides[entry.seat]
    if top := side.deck[: effect.amount]:
        duel.act.seal("a card being revealed")
        duel.sides[entry.seat] = replace(side, deck=side.deck[len(top) :], graveyard=side.graveyard + top)
        duel.act.report(ev.Milled(entry.card, entry.seat, top))


def _has_room(duel: Duel, entry: Stacked, card: Card) -> bool:
    room = len(duel.souls_of(entry.seat)) < MAX_SOULS
    if not room:
        duel.act.report(ev.NoRoom(entry.card, card.id))
    return room


def _summon(duel: Duel, entry: Stacked, effect: Effect) -> None:
    token = duel.cards[effect.token]
    for _ in range(effect.amount):
        if not _has_room(duel, entry, token):
            return
        duel.act.report(ev.Summoned(entry.card, duel.enter(entry.seat, token).who))


def _costliest_buried(duel: Duel, entry: Stacked, limit: int) -> Card | None:
    """Of equals, the last to be buried."""
    buried = [duel.cards[card] for card in reversed(duel.sides[entry.seat].graveyard)]
    souls = [card for card in buried if card.kind == "soul" and card.cost <= limit]
    if not souls:
        duel.act.report(ev.NothingBuried(entry.card))
    return max(souls, key=lambda card: card.cost, default=None)


def _revive(duel: Duel, entry: Stacked, effect: Effect) -> None:
    card = _costliest_buried(duel, entry, effect.amount)
    if card and _has_room(duel, entry, card):
        duel.exhume(entry.seat, card.id)
        duel.shift_devotion(entry.seat, card)
        duel.act.report(ev.Summoned(entry.card, duel.enter(entry.seat, card).who))


def _recall(duel: Duel, entry: Stacked, effect: Effect) -> None:
    if card := _costliest_buried(duel, entry, effect.amount):
        duel.exhume(entry.seat, card.id)
        duel.act.report(ev.Recalled(entry.card, entry.seat, card.id))
        duel.add_to_hand(entry.seat, card.id)


def _devote(duel: Duel, entry: Stacked, effect: Effect) -> None:
    side = duel.sides[entry.seat]
    duel.sides[entry.seat] = replace(side, total=devotion.raised(side.total, effect.element, effect.amount))
    duel.act.report(ev.DevotionGained(entry.card, entry.seat, effect.element, effect.amount))


def _regain(duel: Duel, entry: Stacked, effect: Effect) -> None:
    side = duel.sides[entry.seat]
    available = devotion.capped(devotion.raised(side.available, effect.element, effect.amount), side.total)
    duel.sides[entry.seat] = replace(side, available=available)
    duel.act.report(ev.DevotionRefilled(entry.card, entry.seat, effect.element, effect.amount))


_VERBS: dict[Verb, Callable[[Duel, Stacked, Effect], None]] = {
    "damage": _damage,
    "heal": _heal,
    "buff": _buff,
    "stasis": _stasis,
    "wake": _wake,
    "destroy": _destroy,
    "vanquish": _vanquish,
    "return": _return,
    "gain": _gain,
    "draw": _draw,
    "mill": _mill,
    "summon": _summon,
    "revive": _revive,
    "recall": _recall,
    "devote": _devote,
    "regain": _regain,
}
