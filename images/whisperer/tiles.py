"""Souls and constants as they lie on the table."""

from engine.whisperer.content.cards import Card
from engine.whisperer.rules.souls import Soul
from engine.whisperer.text.card_text import combat_keywords
from images import text as typeset
from images.canvas import Canvas
from images.sketch import Box
from images.theme import GOLD, GREEN, INK, MIN_TEXT, MUTED, PANEL, RED, TEXT, Colour, mix
from images.whisperer.badges import attack_badge, health_badge
from images.whisperer.colours import COLOURS, SIGILS, shade
from images.whisperer.emblems import emblem_sprite, icon

TILE_WIDTH = 217
SOUL_HEIGHT = 212
CONSTANT_HEIGHT = 66
_ROOM = TILE_WIDTH - 14
_FROST: Colour = (196, 214, 236)


def soul_tile(
    canvas: Canvas, soul: Soul, left: int, top: int, *, ready: bool, new: bool, hit: bool, doomed: bool
) -> None:
    card, right, middle = soul.card, left + TILE_WIDTH, left + TILE_WIDTH / 2
    fill, edge = (PANEL, _FROST) if soul.in_stasis else (shade(card.element, 0.82), shade(card.element, 0.3))
    canvas.box((left, top, right, top + SOUL_HEIGHT), fill, edge)
    canvas.stamp(emblem_sprite(card.emblem, card.element), (middle, top + 64))
    canvas.pill((left + 31, top + 27), soul.mark, 26, GOLD if new else INK, INK if new else TEXT)
    if soul.in_stasis:
        canvas.disc((right - 29, top + 29), 22, _FROST)
        canvas.stamp(icon("hourglass", 30, INK), (right - 29, top + 29))
    elif ready:
        canvas.disc((right - 29, top + 29), 22, GREEN)
        canvas.stamp(icon("swords", 28, INK), (right - 29, top + 29))
    else:
        canvas.stamp(icon(SIGILS[card.element], 30, shade(card.element, 0.2)), (right - 27, top + 27))
    attack_badge(canvas, (left + 34, top + 95), soul.attack)
    health_badge(canvas, (right - 34, top + 95), soul.shown_health, wounded=soul.piece.damage > 0 or doomed)
    if hit:
        canvas.stamp(icon("spark", 40, RED), (right - 56, top + 68))
    names = typeset.wrap(card.name, MIN_TEXT, _ROOM, "bold")[:2]
    notes = ["Falls as it wakes"] if doomed else _keyword_lines(soul, 3 - len(names))
    y = top + 165 - 13 * (len(names) + len(notes) - 1)
    for row, line in enumerate(names):
        canvas.text((middle, y + 26 * row), line, MIN_TEXT, TEXT, "bold", "centre")
    for row, line in enumerate(notes, len(names)):
        canvas.text((middle, y + 26 * row), line, MIN_TEXT, COLOURS[card.element], "body", "centre", _ROOM)


def _keyword_lines(soul: Soul, most: int) -> list[str]:
    card = soul.card
    words = [f"Stasis {max(soul.piece.stasis)}"] if soul.in_stasis else []
    words += combat_keywords(card, soul.traits)
    words += ["Downfall"] if "downfall" in card.triggers else []
    words += ["Aura"] if card.aura or card.shields else []
    words += ["Trigger"] if card.triggers.keys() - {"introduce", "downfall"} else []
    lines = _packed(words)
    while len(lines) > most and (longest := max(words, key=len)) != _shortened(longest):
        words[words.index(longest)] = _shortened(longest)
        lines = _packed(words)
    return lines[:most]


def _shortened(keyword: str) -> str:
    name, _, number = keyword.partition(" ")
    return name[:2] + number if number else name[: 4 if len(name) > 4 else 2]


def _packed(words: list[str]) -> list[str]:
    """Lines that never part a keyword from its number."""
    lines: list[str] = []
    for word in words:
        if lines and typeset.line_width(f"{lines[-1]} {word}", MIN_TEXT) <= _ROOM:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def constant_tile(canvas: Canvas, card: Card, left: int, top: int, *, ready: bool, new: bool) -> None:
    edge = GREEN if ready else GOLD if new else shade(card.element, 0.45)
    canvas.box(
        (left, top, left + TILE_WIDTH, top + CONSTANT_HEIGHT),
        shade(card.element, 0.86),
        edge,
        7 if ready else 3,
        6,
    )
    canvas.stamp(emblem_sprite(card.emblem, card.element, 50), (left + 31, top + CONSTANT_HEIGHT / 2))
    lines = typeset.wrap(card.name, MIN_TEXT, TILE_WIDTH - 64)[:2]
    for row, line in enumerate(lines):
        y = top + CONSTANT_HEIGHT / 2 + 26 * row - 13 * (len(lines) - 1)
        canvas.text((left + 58, y), line, MIN_TEXT, TEXT if ready else mix(TEXT, MUTED, 0.4))


def ring(canvas: Canvas, box: Box, colour: Colour) -> None:
    """Mark a tile or panel as chosen, or as one that may be."""
    left, top, right, bottom = box
    canvas.box((left - 4, top - 4, right + 4, bottom + 4), None, colour, 8, 20)
