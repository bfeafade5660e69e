"""A player's life, devotion and piles, on one line where that will hold them."""

from engine.whisperer.content.cards import Element
from engine.whisperer.rules.state import Side
from images.canvas import Canvas
from images.theme import GOLD, GREEN, MARGIN, MIN_TEXT, MUTED, PANEL, RED, TEXT
from images.whisperer.badges import CHIP_WIDTH, RIGHT, WOUNDED, devotion_chip, devotion_row
from images.whisperer.emblems import icon

_LINE = 80
_MOST_INLINE = 2
_COLUMNS = (("Hand", 724), ("Deck", 802), ("Grave", 882))
_COUNTS_LEFT = 684


def bar_height(elements: list[Element]) -> int:
    return _LINE if len(elements) <= _MOST_INLINE else _LINE + 54


def player_bar(
    canvas: Canvas, top: int, side: Side, name: str, elements: list[Element], *, change: int, lit: bool
) -> None:
    y = top + _LINE / 2
    canvas.box((MARGIN, top, RIGHT, top + bar_height(elements)), PANEL, GOLD if lit else None, 4)
    canvas.stamp(icon("life", 76, WOUNDED), (MARGIN + 52, y + 2))
    canvas.text(
        (MARGIN + 52, y - 2), str(max(0, side.life)), 38 if side.life < 100 else 28, TEXT, "bold", "centre"
    )
    x, right = MARGIN + 102.0, _COUNTS_LEFT
    if change:
        text = f"{change:+}".replace("-", "−")
        x += canvas.text((x - 4, y), text, 32, GREEN if change > 0 else RED, "bold") + 8
    if len(elements) <= _MOST_INLINE:
        for element in reversed(elements):
            right -= CHIP_WIDTH + 6
            devotion_chip(canvas, side, element, right, y, lit=True)
    else:
        devotion_row(canvas, side, top + _LINE + 20, elements)
    canvas.text((x, y), name, 34, TEXT, "bold", room=right - x - 8)
    for (label, column), pile in zip(_COLUMNS, (side.hand, side.deck, side.graveyard), strict=True):
        count = str(len(pile)) if side.hand or side.deck or side.graveyard else "–"
        canvas.text((column, y - 13), count, 32, TEXT, "bold", "centre")
        canvas.text((column, y + 18), label, MIN_TEXT, MUTED, "body", "centre")
