"""Numbers beside tokens, each placed where it hides no token and no other number."""

from collections.abc import Iterable
from math import dist
from typing import NamedTuple

from engine.cataclysm.content.grid import NOWHERE
from images import text as typeset
from images.canvas import Canvas
from images.cataclysm.viewport import Viewport
from images.sketch import Box, Point
from images.theme import Colour

_CLEAR = 1.22
"""A token's ring or spikes stand a little out of its tile."""
_DIRECTIONS = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


class Label(NamedTuple):
    tile: int
    text: str
    fill: Colour
    ink: Colour


class Placed(NamedTuple):
    label: Label
    centre: Point
    box: Box
    is_far: bool
    """It needs a line to say whose it is."""


def place(port: Viewport, labels: Iterable[Label], occupied: Iterable[int]) -> list[Placed]:
    shown, half, size = [label for label in labels if port.shows(label.tile)], port.size / 2, _type_size(port)
    centres = [port.centre(tile) for tile in {*occupied, *(label.tile for label in shown)} - {NOWHERE}]
    taken, placed = [_box(centre, half * _CLEAR - 1, half * _CLEAR - 1) for centre in centres], []
    for label in shown:
        x, y = port.centre(label.tile)
        wide, tall = typeset.line_width(label.text, size, "bold") / 2 + size * 0.3 + 1, size * 0.66 + 1
        spots = [
            (
                x + across * (half * _CLEAR + wide + ring * half),
                y + down * (half * _CLEAR + tall + ring * half),
            )
            for ring in range(8)
            for across, down in _DIRECTIONS
        ]
        for spot in spots:
            box = _box(spot, wide, tall)
            if (
                port.holds(box[:2], -8)
                and port.holds(box[2:], -8)
                and not any(overlap(box, each) for each in taken)
            ):
                taken.append(box)
                unclear = any(
                    dist(spot, other) < dist(spot, (x, y)) + half / 2 for other in centres if other != (x, y)
                )
                placed.append(Placed(label, spot, box, unclear or spots.index(spot) >= 4))
                break
    return placed


def draw_leaders(canvas: Canvas, port: Viewport, placed: Iterable[Placed]) -> None:
    """These lie under the tokens."""
    for label, (x, y), _, is_far in placed:
        token_x, token_y = port.centre(label.tile)
        steps = round(dist((x, y), (token_x, token_y)) / 3) if is_far else 0
        for step in range(steps):
            canvas.disc((x + (token_x - x) * step / steps, y + (token_y - y) * step / steps), 4, label.fill)


def draw(canvas: Canvas, port: Viewport, placed: Iterable[Placed]) -> None:
    for label, centre, *_ in placed:
        canvas.pill(centre, label.text, _type_size(port), label.fill, label.ink)


def _type_size(port: Viewport) -> int:
    return max(30, min(40, round(port.size * 0.4)))


def _box(centre: Point, wide: float, tall: float) -> Box:
    return centre[0] - wide, centre[1] - tall, centre[0] + wide, centre[1] + tall


def overlap(first: Box, second: Box) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]
