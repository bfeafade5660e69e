"""What is drawn, kept as a list of strokes until it is needed.

A list can be fingerprinted without being drawn. So a picture that is already on show is never drawn, and
nor is a tile of one that an earlier picture had too, which for a board is most of them.
"""

import threading
from collections import OrderedDict
from typing import Any, Self

from PIL import Image

from images.theme import Colour

_TILE = 96
_TILES_KEPT = 2000
"""About 20 MB."""

Rectangle = tuple[int, int, int, int]


_Pixels = Any
"""An image's `im`. A picture is hundreds of small pastes, and `Image.paste` costs more than they do."""
_Stroke = tuple[Rectangle, _Pixels, _Pixels]
"""Where; a sprite or a colour; and a mask or None."""
_Strokes = tuple[int, _Stroke, "_Strokes"] | None
"""Newest first, as (a fingerprint of them all, the last, the rest), so that copies share their past."""

_tiles: OrderedDict[tuple[int, int], _Pixels] = OrderedDict()
_tiles_lock = threading.Lock()


class Surface:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._columns = -(-width // _TILE)
        self._strokes: _Strokes = None
        self._by_tile: list[_Strokes] = [None] * (self._columns * -(-height // _TILE))

    def copy(self) -> Self:
        """A surface to draw on, from one that is cached as a background."""
        copied = type(self)(self.width, self.height)
        copied._strokes, copied._by_tile = self._strokes, self._by_tile.copy()
        return copied

    @property
    def fingerprint(self) -> int:
        """Equal for equal pictures, within one process."""
        return hash((self.width, self.height, self._strokes and self._strokes[0]))

    @property
    def image(self) -> Image.Image:
        image = Image.new("RGB", (self.width, self.height))
        _draw(image.im, self._strokes, 0, 0)
        return image

    def stroke(self, source: Image.Image | Colour, box: Rectangle, mask: Image.Image | None = None) -> None:
        """As `Image.paste`. Neither image may be changed afterwards."""
        left, top, right, bottom = box
        what, pixels = _sprite(source) if isinstance(source, Image.Image) else (source, source)
        through, mask_pixels = _sprite(mask) if mask else (0, None)
        # Doubled, since Python hashes -1 and -2 alike.
        key, stroke = hash((what, through, 2 * left, 2 * top, right, bottom)), (box, pixels, mask_pixels)
        strokes, by_tile = self._strokes, self._by_tile
        self._strokes = hash((key, strokes and strokes[0])), stroke, strokes
        first, last = max(left, 0) // _TILE, (min(right, self.width) - 1) // _TILE
        for row in range(max(top, 0) // _TILE, (min(bottom, self.height) - 1) // _TILE + 1):
            for tile in range(row * self._columns + first, row * self._columns + last + 1):
                under = by_tile[tile]
                by_tile[tile] = hash((key, under and under[0])), stroke, under

    def in_colours(self, palette: Image.Image) -> Image.Image:
        """The image in a palette's colours. The palette must be kept for good, as tiles are cached by it."""
        image = Image.new("P", (self.width, self.height), None)
        image.putpalette(palette.getpalette() or [])
        paste, scratch = image.im.paste, Image.new("RGB", (_TILE, _TILE)).im
        for number, strokes in enumerate(self._by_tile):
            left, top = number % self._columns * _TILE, number // self._columns * _TILE
            key = hash((left, top, strokes and strokes[0])), id(palette)
            tile = _cached_tile(key)
            if tile is None:
                scratch.paste((0, 0, 0), (0, 0, _TILE, _TILE))
                _draw(scratch, strokes, left, top)
                tile = _keep_tile(key, scratch.convert("P", Image.Dither.NONE, palette.im))
            paste(tile, (left, top, left + _TILE, top + _TILE))
        return image


def _cached_tile(key: tuple[int, int]) -> _Pixels | None:
    with _tiles_lock:
        if key in _tiles:
            _tiles.move_to_end(key)
        return _tiles.get(key)


def _keep_tile(key: tuple[int, int], tile: _Pixels) -> _Pixels:
    with _tiles_lock:
        _tiles[key] = tile
        if len(_tiles) > _TILES_KEPT:
            _tiles.popitem(last=False)
    return tile


def _draw(pixels: _Pixels, strokes: _Strokes, x: int, y: int) -> None:
    """Draw the part that starts at (x, y)."""
    oldest_last = []
    while strokes:
        _, stroke, strokes = strokes
        oldest_last.append(stroke)
    for (left, top, right, bottom), source, mask in reversed(oldest_last):
        box = left - x, top - y, right - x, bottom - y
        if mask is None:
            pixels.paste(source, box)
        else:
            pixels.paste(source, box, mask)


def _sprite(sprite: Image.Image) -> tuple[int, _Pixels]:
    """Its fingerprint and pixels, worked out once. Not kept in `info`, which a crop would inherit."""
    known: dict[str, tuple[int, _Pixels]] = vars(sprite)
    if "as_stroke" not in known:
        known["as_stroke"] = hash((sprite.mode, sprite.size, sprite.tobytes())), sprite.im
    return known["as_stroke"]
