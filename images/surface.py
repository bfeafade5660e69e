"""What is drawn, kept as a list of shapes until it is needed.

A list can be fingerprinted without being drawn. So a picture that is already on show is never drawn, and
nor is a band of one that an earlier picture had too.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from PIL import Image

from images import png
from images.theme import Colour

_BAND = 48
_BANDS_KEPT = 4000
"""About 10 MB."""

Rectangle = tuple[int, int, int, int]
Stroke = tuple[Image.Image | Colour, Rectangle, Image.Image | None]
"""The arguments of `Image.paste`. Neither image may be changed afterwards."""
_Pixels = Any
"""An image's `im`. A picture is hundreds of small pastes, and `Image.paste` costs more than they do."""


class Shape(NamedTuple):
    """Strokes that are placed together, such as the words of a line. Making one is dear, so cache it."""

    fingerprint: int
    top: int
    bottom: int
    strokes: tuple[tuple[_Pixels, Rectangle, _Pixels], ...]


def shape(strokes: Iterable[Stroke]) -> Shape:
    keys, pastes = [], []
    for source, box, mask in strokes:
        what, pixels = _sprite(source) if isinstance(source, Image.Image) else (source, source)
        through, mask_pixels = _sprite(mask) if mask else (0, None)
        # Doubled, since Python hashes -1 and -2 alike.
        keys.append((what, through, *(2 * edge for edge in box)))
        pastes.append((pixels, box, mask_pixels))
    top = min((box[1] for _, box, _ in pastes), default=0)
    return Shape(hash(tuple(keys)), top, max((box[3] for _, box, _ in pastes), default=0), tuple(pastes))


def sprite_shape(sprite: Image.Image) -> Shape:
    """Kept with the sprite, but not in its `info`, which a crop would inherit."""
    known: dict[str, Shape] = vars(sprite)
    if "as_shape" not in known:
        known["as_shape"] = shape([(sprite, (0, 0, *sprite.size), sprite if sprite.mode == "RGBA" else None)])
    return known["as_shape"]


_Placed = tuple[int, tuple[Shape, int, int], "_Placed"] | None
"""Newest first, as (a fingerprint of them all, the last, the rest), so that copies share their past."""

_bands: OrderedDict[tuple[int, int], png.Band] = OrderedDict()
_bands_lock = threading.Lock()


class Surface:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._by_band: list[_Placed] = [None] * -(-height // _BAND)

    def copy(self) -> Self:
        """A surface to draw on, from one that is cached as a background."""
        copied = type(self)(self.width, self.height)
        copied._by_band = self._by_band.copy()
        return copied

    @property
    def fingerprint(self) -> int:
        """Equal for equal pictures, within one process."""
        return hash((self.width, self.height, *(placed and placed[0] for placed in self._by_band)))

    @property
    def image(self) -> Image.Image:
        image = Image.new("RGB", (self.width, self.height))
        for number in range(len(self._by_band)):
            image.paste(self._draw_band(number), (0, number * _BAND))
        return image

    def place(self, shape: Shape, x: int, y: int) -> None:
        key, placed, by_band = hash((shape.fingerprint, 2 * x, 2 * y)), (shape, x, y), self._by_band
        for band in range(max(y + shape.top, 0) // _BAND, -(-min(y + shape.bottom, self.height) // _BAND)):
            under = by_band[band]
            by_band[band] = hash((key, under and under[0])), placed, under

    def in_colours(self, palette: Image.Image) -> bytes:
        """A PNG in a palette's colours. The palette must be kept for good, as bands are cached by it."""
        bands = []
        for number, placed in enumerate(self._by_band):
            key = hash((number, self.width, self._height_of(number), placed and placed[0])), id(palette)
            band = _cached_band(key)
            if band is None:
                rows = self._draw_band(number).quantize(palette=palette, dither=Image.Dither.NONE)
                band = _keep_band(key, png.compress(rows))
            bands.append(band)
        return png.join((self.width, self.height), palette, bands)

    def _height_of(self, band: int) -> int:
        return min(_BAND, self.height - band * _BAND)

    def _draw_band(self, number: int) -> Image.Image:
        image, start = Image.new("RGB", (self.width, self._height_of(number))), number * _BAND
        placed, oldest_last, paste = self._by_band[number], [], image.im.paste
        while placed:
            _, last, placed = placed
            oldest_last.append(last)
        for each, x, y in reversed(oldest_last):
            y -= start
            for source, (left, top, right, bottom), mask in each.strokes:
                if top + y < _BAND and bottom + y > 0:
                    box = left + x, top + y, right + x, bottom + y
                    if mask is None:
                        paste(source, box)
                    else:
                        paste(source, box, mask)
        return image


def _cached_band(key: tuple[int, int]) -> png.Band | None:
    with _bands_lock:
        if key in _bands:
            _bands.move_to_end(key)
        return _bands.get(key)


def _keep_band(key: tuple[int, int], band: png.Band) -> png.Band:
    with _bands_lock:
        _bands[key] = band
        if len(_bands) > _BANDS_KEPT:
            _bands.popitem(last=False)
    return band


def _sprite(sprite: Image.Image) -> tuple[int, _Pixels]:
    """Its fingerprint and pixels, worked out once."""
    known: dict[str, tuple[int, _Pixels]] = vars(sprite)
    if "as_stroke" not in known:
        known["as_stroke"] = hash((sprite.mode, sprite.size, sprite.tobytes())), sprite.im
    return known["as_stroke"]
