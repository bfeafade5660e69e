"""The shapes that pictures are put together from, and their encoding."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

from PIL import Image

from images import palettes, png
from images import text as typeset
from images.sketch import Box, Point, arrow_sprite, box_sprite
from images.text import Face
from images.theme import RADIUS, TABLE, TEXT, Colour

MAX_ALT = 1024
_CAP_HEIGHT = 0.72
_STRIP = 48
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}

Stroke = tuple[Image.Image | Colour, tuple[int, int, int, int], Image.Image | None]
"""The arguments of `Image.paste`."""


@dataclass(frozen=True)
class Picture:
    data: bytes
    alt: str

    @cached_property
    def fingerprint(self) -> str:
        """By which a picture that is already on show is not sent again."""
        return hashlib.sha256(self.data + self.alt.encode(errors="replace")).hexdigest()[:16]


class Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.width, self.height = image.size

    @classmethod
    def blank(cls, width: int, height: int, colour: Colour = TABLE) -> "Canvas":
        return cls(Image.new("RGB", (width, height), colour))

    def copy(self) -> "Canvas":
        """A canvas to draw on, from one that is cached as a background."""
        return Canvas(self.image.copy())

    def place(self, strokes: Iterable[Stroke], x: int, y: int) -> None:
        for source, (left, top, right, bottom), mask in strokes:
            self.image.paste(source, (left + x, top + y, right + x, bottom + y), mask)

    def paste(self, sprite: Image.Image, corner: Point) -> None:
        self.image.paste(
            sprite, (round(corner[0]), round(corner[1])), sprite if sprite.mode == "RGBA" else None
        )

    def stamp(self, sprite: Image.Image, centre: Point) -> None:
        width, height = sprite.size
        self.paste(sprite, (centre[0] - width / 2, centre[1] - height / 2))

    def fill(self, box: Box, colour: Colour) -> None:
        self.box(box, colour, None, 0, 0)

    def box(
        self,
        box: Box,
        fill: Colour | None,
        outline: Colour | None = None,
        line: int = 3,
        radius: int = RADIUS,
    ) -> None:
        """A rounded rectangle of any size."""
        left, top, right, bottom = map(round, box)
        if right > left and bottom > top:
            self.place(_box(right - left, bottom - top, fill, outline, line, radius), left, top)

    def disc(
        self, centre: Point, radius: int, fill: Colour | None, outline: Colour | None = None, line: int = 3
    ) -> None:
        self.stamp(box_sprite(2 * radius, 2 * radius, fill, outline, line, radius), centre)

    def arrow(self, start: Point, end: Point, colour: Colour, width: int = 10) -> None:
        arrow, left, top = _arrow(round(end[0] - start[0]), round(end[1] - start[1]), colour, width)
        self.place(arrow, round(start[0] + left), round(start[1] + top))

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: Colour = TEXT,
        face: Face = "body",
        align: Literal["left", "centre", "right"] = "left",
        room: float | None = None,
    ) -> float:
        """Draw one line with its capitals centred on `at`'s height, and return its width."""
        line, total = _line(text if room is None else typeset.fit(text, size, room, face), size, face, colour)
        self.place(line, round(at[0] - total * _ALIGN[align]), round(at[1] + size * _CAP_HEIGHT / 2))
        return total

    def pill(self, centre: Point, text: str, size: int, fill: Colour, colour: Colour) -> None:
        """A short bold label on a rounded badge."""
        half_height = round(size * 0.66)
        half_width = max(half_height, typeset.line_width(text, size, "bold") / 2 + size * 0.3)
        x, y = centre
        self.box((x - half_width, y - half_height, x + half_width, y + half_height), fill, radius=half_height)
        self.text(centre, text, size, colour, "bold", "centre")

    def picture(self, alt: str, palette: str = "") -> Picture:
        """Encode as a palette PNG, which for flat colour is both small and fast. A named one is faster."""
        alt = alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 1] + "…"
        colours = palettes.palette(palette) if palette else _own_colours(self.image)
        return Picture(png.encode(self.image.quantize(palette=colours, dither=Image.Dither.NONE)), alt)


def _own_colours(image: Image.Image) -> Image.Image:
    # Choosing the colours from one pixel in nine is several times faster, and looks the same.
    sample = image.resize((image.width // 3, image.height // 3), Image.Resampling.NEAREST)
    return sample.quantize(256, Image.Quantize.FASTOCTREE)


@lru_cache(maxsize=4096)
def _line(text: str, size: int, face: Face, colour: Colour) -> tuple[list[Stroke], float]:
    """From the start of its baseline; and its width."""
    strokes, x = list[Stroke](), 0.0
    for word in text.split(" "):
        if word:
            mask, left, top = typeset.word_mask(word, size, face)
            left += round(x)
            strokes.append((colour, (left, top, left + mask.width, top + mask.height), mask))
        x += typeset.width(word, size, face) + typeset.width(" ", size, face)
    return strokes, typeset.line_width(text, size, face)


@lru_cache(maxsize=256)
def _arrow(dx: int, dy: int, colour: Colour, width: int) -> tuple[list[Stroke], int, int]:
    """Cut into strips, since a slanting arrow's sprite is mostly empty and too large to keep."""
    sprite, left, top = arrow_sprite(dx, dy, colour, width)
    strokes = list[Stroke]()
    for y in range(0, sprite.height, _STRIP):
        if used := sprite.crop((0, y, sprite.width, y + _STRIP)).getbbox():
            box = used[0], y + used[1], used[2], y + used[3]
            strip = sprite.crop(box)
            strokes.append((strip, box, strip))
    return strokes, left, top


@lru_cache(maxsize=1024)
def _box(
    width: int, height: int, fill: Colour | None, outline: Colour | None, line: int, radius: int
) -> list[Stroke]:
    """Only its corners need a sprite."""
    corner = min(max(radius, line), width // 2, height // 2)
    right, bottom = width - corner, height - corner
    inside = [(corner, 0, right, height), (0, corner, corner, bottom), (right, corner, width, bottom)]
    edges = [
        (corner, 0, right, line),
        (corner, height - line, right, height),
        (0, corner, line, bottom),
        (width - line, corner, width, bottom),
    ]
    strokes: list[Stroke] = [
        (colour, box, None)
        for colour, boxes in ((fill, inside), (outline, edges))
        for box in boxes
        if colour and box[2] > box[0] and box[3] > box[1]
    ]
    if corner:
        sprites = _corners(corner, fill, outline, line, min(radius, corner))
        for sprite, (x, y) in zip(sprites, product((0, right), (0, bottom)), strict=True):
            strokes.append((sprite, (x, y, x + corner, y + corner), sprite))
    return strokes


@lru_cache(maxsize=512)
def _corners(
    size: int, fill: Colour | None, outline: Colour | None, line: int, radius: int
) -> list[Image.Image]:
    sprite = box_sprite(2 * size, 2 * size, fill, outline, line, radius)
    return [sprite.crop((x, y, x + size, y + size)) for x in (0, size) for y in (0, size)]
