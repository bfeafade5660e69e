"""Souls and constants as they lie on the table."""

from engine.whisperer.content.cards import Card
from engine.whisperer.rules.souls import Soul
from engine.whisperer.text.card_text import combat_keywords
from images import text as typeset
from images.canvas import Canvas
from images.sketch import Box
from images.text import Face
from images.theme import GOLD, GREEN, INK, MIN_TEXT, MUTED, PANEL, RED, TEXT, Colour, mix
from images.whisperer.badges import attack_badge, fitting_size, health_badge, ready_badge
from images.whisperer.colours import COLOURS, SIGILS, shade
from images.whisperer.emblems import emblem_sprite, icon

TILE_WIDTH = 217
SOUL_HEIGHT = 166
CONSTANT_HEIGHT = 62
_ROOM = TILE_WIDTH - 12
_FROST: Colour = (196, 214, 236)


def soul_tile(
    canvas: Canvas, soul: Soul, left: int, top: int, *, ready: bool, new: bool, hit: bool, doomed: bool
) -> None:
    card, right, middle = soul.card, left + TILE_WIDTH, left + TILE_WIDTH / 2
    fill, edge = (PANEL, _FROST) if soul.in_stasis else (shade(card.element, 0.82), shade(card.element, 0.3))
    canvas.box((left, top, right, top + SOUL_HEIGHT), fill, edge)
    canvas.stamp(emblem_sprite(card.emblem, card.element, 88), (middle, top + 52))
    canvas.pill((left + 33, top + 24), soul.mark, 28, GOLD if new else INK, INK if new else TEXT)
    corner = (right - 31, top + 25)
    if soul.in_stasis:
        canvas.disc(corner, 19, _FROST)
        canvas.stamp(icon("hourglass", 26, INK), corner)
    elif ready:
        canvas.stamp(ready_badge(40), corner)
    else:
        canvas.stamp(icon(SIGILS[card.element], 28, shade(card.element, 0.2)), corner)
    attack_badge(canvas, (left + 34, top + 74), soul.attack)
    health_badge(canvas, (right - 33, top + 74), soul.shown_health, wounded=soul.piece.damage > 0 or doomed)
    if hit:
        canvas.stamp(icon("spark", 34, RED), (right - 68, top + 50))
    note = "Falls as it wakes" if doomed else _keywords(soul)
    y = top + (120 if note else 131)
    size = fitting_size(card.name, _ROOM, 26)
    lines = _two_lines(card.name, size, _ROOM, "bold")
    for row, line in enumerate(lines):
        canvas.text((middle, y + 18 * row - 10 * (len(lines) - 1)), line, size, TEXT, "bold", "centre")
    canvas.text((middle, y + 26), note, MIN_TEXT, COLOURS[card.element], "body", "centre", _ROOM)


def _two_lines(name: str, size: int, room: int, face: Face) -> list[str]:
    """Or one, if that holds it."""
    first, *rest = typeset.wrap(name, size, room, face)
    return [first, typeset.fit(" ".join(rest), size, room, face)] if rest else [first]


def _keywords(soul: Soul) -> str:
    """On one line. The longest are shortened first, and then the last give way to a plus sign."""
    card = soul.card
    words = [f"Stasis {max(soul.piece.stasis)}"] if soul.in_stasis else []
    words += combat_keywords(card, soul.traits)
    words += ["Downfall"] if "downfall" in card.triggers else []
    words += ["Aura"] if card.aura or card.shields else []
    words += ["Trigger"] if card.triggers.keys() - {"introduce", "downfall"} else []
    while typeset.line_width(" ".join(words), MIN_TEXT) > _ROOM:
        if long := [word for word in words if word != _shortened(word)]:
            longest = max(long, key=len)
            words[words.index(longest)] = _shortened(longest)
        else:
            words[-2:] = ["+"]
    return " ".join(words)


def _shortened(keyword: str) -> str:
    name, _, number = keyword.partition(" ")
    return name[:2] + number if number else name[:4]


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
    lines = _two_lines(card.name, MIN_TEXT, TILE_WIDTH - 64, "body")
    for row, line in enumerate(lines):
        y = top + CONSTANT_HEIGHT / 2 + 26 * row - 13 * (len(lines) - 1)
        canvas.text((left + 58, y), line, MIN_TEXT, TEXT if ready else mix(TEXT, MUTED, 0.4))


def ring(canvas: Canvas, box: Box, colour: Colour) -> None:
    """Mark a tile or panel as chosen, or as one that may be."""
    left, top, right, bottom = box
    canvas.box((left - 4, top - 4, right + 4, bottom + 4), None, colour, 8, 20)
