"""Antialiased shapes. A sketch is drawn large and scaled down, so cache the sprites it makes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, sin

from PIL import Image, ImageDraw

from images.theme import INK, Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""


class Sketch:
    """A transparent sheet. Coordinates and line widths are multiplied by `unit` to give pixels."""

    def __init__(self, width: int, height: int, unit: float = 1, oversample: int = 4) -> None:
        self._oversample = oversample
        self._scale = unit * oversample
        # Colours are opaque, so premultiplied alpha is the same, and saves converting the large sheet.
        self._image = Image.new("RGBa", (width * oversample, height * oversample))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(
        self, points: Sequence[Point], fill: Colour | None, outline: Colour | None = None, width: float = 2
    ) -> None:
        if fill:
            self._draw.polygon(self._points(points), fill)
        if outline:
            self.line([*points, points[0]], outline, width)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        self._draw.line(self._points(points), colour, self._width(width))
        for point in points:
            self.disc(point, width / 2, colour)

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        outline: Colour | None = None,
        width: float = 2,
    ) -> None:
        x, y = centre
        self.ellipse((x - radius, y - radius, x + radius, y + radius), fill, outline, width)

    def ellipse(self, box: Box, fill: Colour | None, outline: Colour | None = None, width: float = 2) -> None:
        self._draw.ellipse(self._box(box), fill, outline, self._width(width))

    def box(
        self,
        box: Box,
        fill: Colour | None,
        outline: Colour | None = None,
        width: float = 2,
        radius: float = 0,
    ) -> None:
        self._draw.rounded_rectangle(self._box(box), radius * self._scale, fill, outline, self._width(width))

    def sprite(self) -> Image.Image:
        return self._image.reduce(self._oversample).convert("RGBA")

    def _points(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _box(self, box: Box) -> Box:
        left, top, right, bottom = (edge * self._scale for edge in box)
        return left, top, max(left, right - 1), max(top, bottom - 1)

    def _width(self, width: float) -> int:
        return max(1, round(width * self._scale))


def curve(*controls: Point, steps: int = 16) -> list[Point]:
    """Points along the Bézier curve with these control points."""
    points = []
    for step in range(steps + 1):
        t, level = step / steps, list(controls)
        while len(level) > 1:
            level = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(level)]
        points.append(level[0])
    return points


@lru_cache(maxsize=256)
def box_sprite(
    width: int, height: int, fill: Colour | None, outline: Colour | None, line: int, radius: int
) -> Image.Image:
    sketch = Sketch(width, height)
    sketch.box((0, 0, width, height), fill, outline, line, radius)
    return sketch.sprite()


def arrow_sprite(dx: int, dy: int, colour: Colour, width: int) -> tuple[Image.Image, int, int]:
    """An arrow to (dx, dy) from the origin, and where the sprite's corner lies from that origin."""
    head = width * 2.6
    pad = round(head) + 2
    left, top = min(0, dx) - pad, min(0, dy) - pad
    sketch = Sketch(abs(dx) + 2 * pad, abs(dy) + 2 * pad, oversample=2)
    angle, length = atan2(dy, dx), (dx * dx + dy * dy) ** 0.5
    half = [(0, width / 2), (length - head, width / 2), (length - head, head * 0.62)]
    shape = [*half, (length, 0), *((along, -across) for along, across in reversed(half))]
    points = [
        (along * cos(angle) - across * sin(angle) - left, along * sin(angle) + across * cos(angle) - top)
        for along, across in shape
    ]
    sketch.polygon(points, colour, INK, 2)
    return sketch.sprite(), left, top
