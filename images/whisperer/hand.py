"""A seat's hand: every card in full, with what can be played and for how much."""

from engine.core.words import listed
from engine.whisperer.content.cards import Card, Content
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import Table
from engine.whisperer.text.card_text import keywords, sentences
from engine.whisperer.text.describe import can_act, in_order
from images import text as typeset
from images.canvas import Canvas, Picture
from images.painter import Scene
from images.text import Face
from images.theme import GREEN, INK, MARGIN, MIN_TEXT, MUTED, PANEL, TEXT, WIDTH, Colour
from images.whisperer.badges import RIGHT, attack_badge, cost_badge, devotion_row, fitting_size, health_badge
from images.whisperer.colours import COLOURS, SIGILS, shade
from images.whisperer.emblems import emblem_sprite, icon
from images.whisperer.scene import elements_seen, field_of

_GAP = 14
_CARD_WIDTH = (RIGHT - MARGIN - _GAP) // 2
_HEADER = 74
_TITLE = 60
_FOOT = 44
_TEXT_LEFT = 140
_LINE_HEIGHT = 29
_LEAST_LINES = 5

_TextLine = tuple[str, Colour, Face]


def hand(scene: Scene[Table]) -> Picture:
    view, content = scene.view, scene.view.rules.content
    state, seat = view.table.state, view.seat or 0
    field, cards = field_of(scene), in_order(content, state.sides[seat].hand)
    live = can_act(state, seat) and not view.status.outcome
    texts = [_text(content, card) for card in cards]
    height = _TITLE + _LINE_HEIGHT * max([_LEAST_LINES, *map(len, texts)]) + 12 + (_FOOT if live else 0)
    rows = (len(cards) + 1) // 2
    canvas = Canvas.blank(WIDTH, 2 * MARGIN + _HEADER + (rows * (height + _GAP) or 90))
    canvas.box((MARGIN, MARGIN, RIGHT, MARGIN + _HEADER), PANEL)
    devotion_row(canvas, state.sides[seat], MARGIN + _HEADER / 2, elements_seen(field, seat))
    if not cards:
        canvas.text((WIDTH / 2, MARGIN + _HEADER + 54), "No cards in hand", 32, MUTED, "body", "centre")
    spoken = []
    for place, (card, text) in enumerate(zip(cards, texts, strict=True)):
        left, top = (
            MARGIN + place % 2 * (_CARD_WIDTH + _GAP),
            MARGIN + _HEADER + _GAP + place // 2 * (height + _GAP),
        )
        offer = _offer(field, card) if live else ""
        _card(canvas, card, text, left, top, height, bool(offer))
        if live:
            _foot(canvas, offer or _lack(field, card), left, top + height, bool(offer))
        spoken.append(f"{card.name} ({offer.lower() if offer else f'cost {card.cost}'})")
    return canvas.picture(f"Your hand: {listed(spoken) or 'no cards'}.", "whisperer")


def _text(content: Content, card: Card) -> list[_TextLine]:
    room = _CARD_WIDTH - _TEXT_LEFT - 12
    heads = typeset.wrap(" · ".join(keywords(card)), MIN_TEXT, room, "bold")
    lines: list[_TextLine] = [(line.strip(" ·"), COLOURS[card.element], "bold") for line in heads]
    return lines + [
        (line, TEXT, "body") for line in typeset.wrap(" ".join(sentences(content, card)), MIN_TEXT, room)
    ]


def _card(
    canvas: Canvas, card: Card, text: list[_TextLine], left: int, top: int, height: int, playable: bool
) -> None:
    right, element = left + _CARD_WIDTH, card.element
    canvas.box((left, top, right, top + height), shade(element, 0.84))
    canvas.box((left, top, right, top + _TITLE), shade(element, 0.62))
    canvas.fill((left, top + _TITLE - 16, right, top + _TITLE), shade(element, 0.62))
    canvas.box(
        (left, top, right, top + height),
        None,
        GREEN if playable else shade(element, 0.4),
        5 if playable else 3,
    )
    cost_badge(canvas, (left + 34, top + 32), card.cost, element)
    room = _CARD_WIDTH - 116
    size = fitting_size(card.name, room, 32, "title")
    canvas.text((left + 66, top + 32), card.name, size, TEXT, "title", room=room)
    canvas.stamp(icon(SIGILS[element], 32, COLOURS[element]), (right - 29, top + 32))
    canvas.stamp(emblem_sprite(card.emblem, element), (left + 72, top + _TITLE + 60))
    y = top + _TITLE + 127
    if card.kind == "soul":
        attack_badge(canvas, (left + 37, y), card.attack, 24)
        health_badge(canvas, (left + 104, y), card.health, 24)
    else:
        canvas.text((left + 72, y + 8), card.kind.title(), MIN_TEXT, MUTED, "bold", "centre")
    first = top + _TITLE + 21 + max(0, _LEAST_LINES - len(text)) * _LINE_HEIGHT // 2
    for row, (line, colour, face) in enumerate(text):
        canvas.text((left + _TEXT_LEFT, first + row * _LINE_HEIGHT), line, MIN_TEXT, colour, face)


def _foot(canvas: Canvas, text: str, left: int, bottom: int, playable: bool) -> None:
    if playable:
        canvas.box((left, bottom - _FOOT + 2, left + _CARD_WIDTH, bottom), GREEN)
        canvas.fill((left, bottom - _FOOT + 2, left + _CARD_WIDTH, bottom - 20), GREEN)
    ink, centre = INK if playable else MUTED, (left + _CARD_WIDTH / 2, bottom - 22)
    canvas.text(
        centre,
        text,
        26 if playable else MIN_TEXT,
        ink,
        "bold" if playable else "body",
        "centre",
        _CARD_WIDTH - 20,
    )


def _offer(field: Field, card: Card) -> str:
    ways = field.prices(card)[::-1]
    prices = [f"{card.bargain[1]} with {card.bargain[0].title()}" if way else str(card.cost) for way in ways]
    return f"Play for {', or '.join(prices)}" if prices else ""


def _lack(field: Field, card: Card) -> str:
    if field.is_played_out:
        return "No more cards this turn"
    price = card.bargain[1] if field.bargain_applies(card) else card.cost
    if field.side.available[card.pool] < price:
        return f"Needs {price} {card.element.title()}"
    if card.takes_souls:
        return f"Needs souls that cost {card.cost}"
    return "No target" if card.kind == "swift" else "No room"
