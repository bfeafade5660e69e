"""Drawing the emblems that emblems.toml describes."""

import tomllib
from cmath import exp, pi
from collections.abc import Mapping
from functools import cache, lru_cache

from PIL import Image

from engine.core.data import read_text
from engine.whisperer.content.cards import Element
from images.sketch import Point, Sketch, curve
from images.theme import TEXT, Colour, mix
from images.whisperer.colours import COLOURS, SIGILS, shade

EMBLEM = 112
"""The size of emblems on the table and in the hand, which are the ones worth keeping."""
_CENTRE = 50 + 50j


@cache
def drawings() -> dict[str, dict[str, str]]:
    """The "motifs" and the "ornaments", by name."""
    return tomllib.loads(read_text("images.whisperer", "emblems.toml"))


def draw_emblem(emblem: str, element: Element, size: int) -> Image.Image:
    """A motif over an ornament. A match may be pinned to an emblem that has since gone; it gets the sigil."""
    motif, ornament = emblem.split()
    sketch = Sketch(size, size, size / 100, 3)
    _draw(sketch, drawings()["ornaments"].get(ornament, ""), {"main": shade(element, 0.58)})
    inks = {
        "main": mix(COLOURS[element], TEXT, 0.72),
        "glow": shade(element, 0.06),
        "dark": shade(element, 0.8),
    }
    motifs = drawings()["motifs"]
    _draw(sketch, motifs.get(motif, motifs[SIGILS[element]]), inks, 0.92)
    return sketch.sprite()


@lru_cache(maxsize=192)
def emblem_sprite(emblem: str, element: Element, size: int = EMBLEM) -> Image.Image:
    return draw_emblem(emblem, element, size)


@lru_cache(maxsize=128)
def icon(motif: str, size: int, colour: Colour) -> Image.Image:
    """A motif's silhouette."""
    sketch = Sketch(size, size, size / 100)
    _draw(sketch, drawings()["motifs"][motif], {"main": colour, "glow": colour, "dark": colour}, 1.1)
    return sketch.sprite()


def _draw(sketch: Sketch, drawing: str, inks: Mapping[str, Colour], scale: float = 1) -> None:
    for shape in filter(None, drawing.split(";")):
        ink, *words = shape.split()
        repeat = words.pop(0) if words[0].startswith(("both", "turn")) else ""
        sizes = [float(word) * scale for word in words[1:] if "," not in word]
        path = [point * scale for point in _path([word for word in words if "," in word])]
        if words[0] == "halves":
            path += _mirrored(path)[::-1]
        for copy in _copies(path, repeat):
            points = [((point + _CENTRE).real, (point + _CENTRE).imag) for point in copy]
            _shape(sketch, words[0], sizes, points, inks[ink])


def _shape(sketch: Sketch, kind: str, sizes: list[float], points: list[Point], colour: Colour) -> None:
    x, y = points[0]
    if kind == "line":
        sketch.line(points, colour, sizes[0])
    elif kind == "ring":
        sketch.disc((x, y), sizes[0], None, colour, sizes[1])
    elif kind in ("disc", "oval"):
        sketch.ellipse((x - sizes[0], y - sizes[-1], x + sizes[0], y + sizes[-1]), colour)
    else:
        sketch.polygon(points, colour)


def _path(words: list[str]) -> list[complex]:
    """Two pulling points in a row have a point on the line midway between them."""
    marks = [(word[0] == "~", complex(*map(float, word.lstrip("~").split(",")))) for word in words]
    path: list[complex] = []
    for place, (pulls, point) in enumerate(marks):
        if pulls:
            next_pulls, following = marks[place + 1]
            controls = (path[-1], point, (point + following) / 2 if next_pulls else following)
            path += [
                complex(*at) for at in curve(*((each.real, each.imag) for each in controls), steps=10)[1:]
            ]
        elif not path or point != path[-1]:
            path.append(point)
    return path


def _mirrored(path: list[complex]) -> list[complex]:
    return [-point.conjugate() for point in path]


def _copies(path: list[complex], repeat: str) -> list[list[complex]]:
    if repeat == "both":
        return [path, _mirrored(path)]
    turns = int(repeat.removeprefix("turn") or 1)
    return [[point * exp(2j * pi * turn / turns) for point in path] for turn in range(turns)]
