"""Small things that several pictures show: costs, attack and health, and devotion."""

from functools import cache

from PIL import Image

from engine.whisperer.content.cards import ELEMENTS, Element
from engine.whisperer.rules.state import Side
from images import text as typeset
from images.canvas import Canvas
from images.sketch import Point, Sketch
from images.text import Face
from images.theme import GREEN, INK, MARGIN, MUTED, PANEL, TABLE, TEXT, WIDTH, Colour, mix
from images.whisperer.colours import COLOURS, SIGILS, shade
from images.whisperer.emblems import icon

RIGHT = WIDTH - MARGIN
CHIP_WIDTH = 137
_SMALLEST_NAME = 18
ATTACK: Colour = (240, 200, 120)
HEALTH: Colour = (236, 232, 226)
WOUNDED: Colour = (214, 58, 62)


def cost_badge(canvas: Canvas, centre: Point, cost: int, element: Element, radius: int = 23) -> None:
    canvas.disc(centre, radius, COLOURS[element])
    canvas.text(centre, str(cost), round(radius * 1.4), INK, "bold", "centre")


def attack_badge(canvas: Canvas, centre: Point, attack: int, radius: int = 27) -> None:
    canvas.disc(centre, radius, ATTACK, INK, 2)
    _number(canvas, centre, attack, radius, INK)


def health_badge(canvas: Canvas, centre: Point, health: int, radius: int = 27, wounded: bool = False) -> None:
    x, y = centre
    for rim, colour in ((4, INK), (0, WOUNDED if wounded else HEALTH)):
        canvas.stamp(icon("health", 2 * round(radius * 1.1) + rim, colour), (x, y + radius * 0.06))
    _number(canvas, centre, health, radius, TEXT if wounded else INK)


@cache
def ready_badge(size: int) -> Image.Image:
    """A solid arrowhead. On a phone a weapon this small is a cross or a slash, which say the opposite."""
    sketch = Sketch(size, size, size / 100)
    sketch.disc((50, 50), 49, GREEN)
    sketch.polygon([(33, 22), (82, 50), (33, 78)], INK)
    return sketch.sprite()


def _number(canvas: Canvas, centre: Point, number: int, radius: int, ink: Colour) -> None:
    size = round(radius * (1.36 if 0 <= number < 10 else 1.12 if number < 100 else 0.9))
    canvas.text(centre, str(number), size, ink, "bold", "centre")


def devotion_row(canvas: Canvas, side: Side, y: float, in_use: list[Element]) -> None:
    """Available/total for each element, with conflicting ones paired and those not in use dimmed."""
    for pool, element in enumerate(ELEMENTS):
        devotion_chip(
            canvas, side, element, MARGIN + 14 + pool * 141 + pool // 2 * 17, y, lit=element in in_use
        )


def devotion_chip(canvas: Canvas, side: Side, element: Element, left: int, y: float, *, lit: bool) -> None:
    pool, fill = ELEMENTS.index(element), shade(element, 0.68) if lit else mix(PANEL, TABLE, 0.6)
    canvas.box((left, y - 23, left + CHIP_WIDTH, y + 23), fill, radius=12)
    canvas.stamp(icon(SIGILS[element], 32, COLOURS[element] if lit else shade(element, 0.35)), (left + 24, y))
    text = f"{side.available[pool]}/{side.total[pool]}"
    size = 34 if len(text) < 4 else 31 if len(text) < 5 else 28
    canvas.text((left + 88, y), text, size, TEXT if lit else MUTED, "bold" if lit else "body", "centre")


def fitting_size(name: str, room: int, largest: int, face: Face = "bold") -> int:
    """The size at which a name fits on one line, down to a little under the usual least."""
    sizes = range(largest, _SMALLEST_NAME, -2)
    return next((size for size in sizes if typeset.line_width(name, size, face) <= room), _SMALLEST_NAME)
