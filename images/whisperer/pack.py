"""What a pack adds or changes: its cards in full, and its starter decks by name."""

from collections.abc import Sequence

from engine.core.packs.schema import Change
from engine.core.words import listed
from engine.whisperer.content.cards import Card, Content
from engine.whisperer.text.card_text import facts, keywords, rules_text, sentences
from images import text as typeset
from images.canvas import Canvas, Picture
from images.text import Face
from images.theme import GOLD, MARGIN, MUTED, TEXT, WIDTH, Colour
from images.whisperer.badges import RIGHT, attack_badge, cost_badge, health_badge
from images.whisperer.colours import COLOURS, shade
from images.whisperer.deck import deck_picture
from images.whisperer.emblems import EMBLEM, emblem_sprite

_MOST_CARDS = 8
_TALLEST = 1500
"""Once the cards reach this far, the rest are only named."""
_GAP = 10
_SIZE = 32
_LINE = 40
_TITLE = 66
_TEXT_LEFT = MARGIN + EMBLEM + 36
_ROOM = RIGHT - _TEXT_LEFT - 16

_Line = tuple[str, Colour, Face]


def pack_picture(content: Content, changes: Sequence[Change]) -> Picture | None:
    written = [change for change in changes if change.kind != "left out"]
    cards = [(content.by_id[change.id], change) for change in written if change.section != "starter"]
    decks = [each for each in content.starters if any(_is_for(each.id, change) for change in written)]
    if not cards:
        return deck_picture(content, decks[0].cards, f"{decks[0].name} starter") if decks else None
    rows, bottom = [], MARGIN
    for card, change in cards[:_MOST_CARDS]:
        if bottom < _TALLEST:
            lines = _lines(content, card, change)
            height = max(EMBLEM + 20, _TITLE + _LINE * len(lines) + 10)
            rows.append((card, lines, bottom, height))
            bottom += height + _GAP
    lists = (
        ("And", [card.name for card, _ in cards[len(rows) :]]),
        ("Starter decks:" if len(decks) > 1 else "Starter deck:", [each.name for each in decks]),
    )
    notes = [line for lead, names in lists if names for line in _note(lead, names)]
    canvas = Canvas.blank(WIDTH, bottom + _LINE * len(notes) + MARGIN - (0 if notes else _GAP))
    for row in rows:
        _card(canvas, *row)
    for place, note in enumerate(notes):
        canvas.text((MARGIN + 8, bottom + 24 + _LINE * place), note, _SIZE, MUTED)
    spoken = (f"{card.name} ({facts(card)}). {rules_text(content, card)}".strip() for card, *_ in rows)
    return canvas.picture(" ".join((*spoken, *notes)))


def _is_for(starter_id: str, change: Change) -> bool:
    return (change.section, change.id) == ("starter", starter_id)


def _lines(content: Content, card: Card, change: Change) -> list[_Line]:
    kind = f"{card.element.title()} {card.kind if card.number else 'token'}"
    parts: tuple[_Line, ...] = (
        (" · ".join((kind, *keywords(card))), COLOURS[card.element], "bold"),
        (" ".join(sentences(content, card)), TEXT, "body"),
        (f"Changed: {', '.join(change.details[:4])}" if change.details else "", GOLD, "body"),
    )
    return [(line, ink, face) for text, ink, face in parts for line in typeset.wrap(text, _SIZE, _ROOM, face)]


def _note(lead: str, names: list[str]) -> list[str]:
    named = names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more"]
    return typeset.wrap(f"{lead} {listed(named)}", _SIZE, RIGHT - MARGIN - 16)


def _card(canvas: Canvas, card: Card, lines: list[_Line], top: int, height: int) -> None:
    element, y, is_soul = card.element, top + 38, card.kind == "soul"
    canvas.box((MARGIN, top, RIGHT, top + height), shade(element, 0.84), shade(element, 0.4))
    canvas.stamp(emblem_sprite(card.emblem, element), (MARGIN + 16 + EMBLEM / 2, top + height / 2))
    left = _TEXT_LEFT
    if card.number:
        cost_badge(canvas, (left + 25, y), card.cost, element, 25)
        left += 62
    canvas.text((left, y), card.name, 40, TEXT, "bold", room=RIGHT - left - (140 if is_soul else 16))
    if is_soul:
        attack_badge(canvas, (RIGHT - 104, y), card.attack)
        health_badge(canvas, (RIGHT - 42, y), card.health)
    for place, (line, ink, face) in enumerate(lines):
        canvas.text((_TEXT_LEFT, top + _TITLE + 20 + _LINE * place), line, _SIZE, ink, face)
