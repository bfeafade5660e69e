"""The colours and signs of the elements."""

from engine.whisperer.content.cards import Element
from images.theme import INK, Colour, mix

COLOURS: dict[Element, Colour] = {
    "fire": (247, 124, 72),
    "water": (84, 168, 246),
    "earth": (158, 190, 88),
    "wind": (112, 222, 210),
    "light": (248, 222, 138),
    "dark": (186, 136, 244),
}
SIGILS: dict[Element, str] = {
    "fire": "flame",
    "water": "drop",
    "earth": "mountain",
    "wind": "gust",
    "light": "sun",
    "dark": "moon",
}
"""The motif that tells an element without its colour."""


def shade(element: Element, depth: float) -> Colour:
    return mix(COLOURS[element], INK, depth)
