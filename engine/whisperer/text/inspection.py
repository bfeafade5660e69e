"""A close look at one card: any that is in play, or one in the viewer's own hand."""

from msgspec import Struct

from engine.core.contract import Subject, player
from engine.core.words import counted, listed
from engine.whisperer.content.cards import Card
from engine.whisperer.rules.field import PLAYER, Field
from engine.whisperer.rules.souls import Soul, reaches
from engine.whisperer.rules.state import AWAKE, Piece
from engine.whisperer.text.card_text import bonus, combat_keywords, facts, rules_text
from engine.whisperer.text.describe import can_act, in_order
from engine.whisperer.text.glossary import explained


class Inspected(Struct, frozen=True):
    card: Card
    group: str
    piece: Piece | None = None
    soul: Soul | None = None


def inspectable(field: Field, viewer: int | None) -> dict[str, Inspected]:
    """By key: a soul's mark, or else a place and a card."""
    found = {}
    for seat in (0, 1):
        group = f"{player(seat)}'s cards in play"
        for soul in sorted(field.souls(seat), key=lambda soul: soul.piece.slot):
            found[soul.piece.mark] = Inspected(soul.card, group, soul.piece, soul)
        for piece in field.constants(seat):
            found[f"{'ab'[seat]}.{piece.card}"] = Inspected(field.cards[piece.card], group, piece)
    if viewer is not None:
        for card in in_order(field.settings.content, field.state.sides[viewer].hand):
            found[f"hand.{card.id}"] = Inspected(card, "Your hand")
    return found


def subjects(field: Field, viewer: int | None) -> list[Subject]:
    return [
        Subject(
            key,
            each.soul.label if each.soul else each.card.name,
            rules_text(field.settings.content, each.card) or facts(each.card),
            each.group,
        )
        for key, each in inspectable(field, viewer).items()
    ]


def inspect(field: Field, viewer: int | None, key: str) -> list[str]:
    found = inspectable(field, viewer).get(key)
    if found is None:
        return []
    card, soul, text = found.card, found.soul, rules_text(field.settings.content, found.card)
    lines = [f"{soul.title if soul else card.name}: {facts(card)}.", *([text] if text else [])]
    if soul:
        lines += [_numbers(field, soul), *_stasis(field, soul), *_attacks(field, soul)]
        text += " ".join(combat_keywords(card, soul.traits)) + (" Stasis" if soul.in_stasis else "")
    elif found.piece:
        copies = [piece for piece in field.constants(found.piece.seat) if piece.card == card.id]
        lines += [f"{len(copies)} copies are in play."] if len(copies) > 1 else []
        lines += ["Used this turn."] if all(piece.used for piece in copies) else []
    return lines + explained(text)


def reach(field: Field, soul: Soul) -> list[str]:
    """The tokens of what a soul could attack: now if it is ready, or else on its next turn."""
    if soul.in_stasis:
        return []
    shields = [each.piece.mark for each in field.souls(1 - soul.piece.seat) if not each.in_stasis]
    now = _is_ready(field, soul)
    is_open = field.reaches_player(soul) if now else soul.walks or not shields
    return [*shields, PLAYER] if is_open else shields


def _is_ready(field: Field, soul: Soul) -> bool:
    return can_act(field.state, soul.piece.seat) and soul in field.attackers()


def _numbers(field: Field, soul: Soul) -> str:
    piece, card = soul.piece, soul.card
    causes = []
    given = [
        name for name in combat_keywords(card, piece.traits) if name not in combat_keywords(card, card.traits)
    ]
    if gifts := [*filter(None, [bonus(piece.attack, piece.health, None)]), *given]:
        causes.append(f"{listed(gifts)} from effects")
    for source in field.state.pieces:
        aura = field.cards[source.card].aura
        if aura and reaches(aura, source, piece, card):
            causes.append(
                f"{bonus(aura.attack, aura.health, aura.grant)} from {field.cards[source.card].name}"
            )
    causes += [f"{piece.damage} damage"] if piece.damage else []
    return f"Now {soul.stats}, {f'with {listed(causes)}' if causes else 'as printed'}."


def _stasis(field: Field, soul: Soul) -> list[str]:
    if soul.piece.stasis == AWAKE:
        return []
    waits = [
        f"{player(seat)} has begun {counted(turns, 'more turn')}"
        for seat, turns in enumerate(soul.piece.stasis)
        if turns
    ]
    doom = " It has no health left, so it will fall as it wakes." if field.is_doomed(soul) else ""
    return [f"In Stasis until {listed(waits)}.{doom}"]


def _attacks(field: Field, soul: Soul) -> list[str]:
    foe = player(1 - soul.piece.seat)
    whom = listed([foe if token == PLAYER else token.upper() for token in reach(field, soul)], "or")
    if _is_ready(field, soul):
        return [f"It has {counted(soul.attacks_left, 'attack')} left this turn, on {whom}."]
    return [f"As things stand, on its next turn it could attack {whom}."] if whom else []
