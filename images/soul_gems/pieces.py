"""The chess pieces and the Gems, drawn on a grid of 100 by 100."""

from dataclasses import dataclass
from functools import cache
from math import ceil, cos, pi, sin

from PIL import Image

from images.sketch import Point, Sketch, curve
from images.theme import INK, PANEL, Colour, mix

TRAY: Colour = (158, 168, 192)
"""What a piece of either colour shows up on."""
SOUL: tuple[Colour, Colour] = ((72, 208, 226), (214, 108, 240))
"""The glow of White's and Black's Gems."""
_GLINT: Colour = (255, 255, 255)


@dataclass(frozen=True)
class _Finish:
    body: Colour
    shade: Colour
    light: Colour
    edge: Colour
    jewel: Colour


_FINISHES = (
    _Finish((250, 243, 226), (216, 200, 172), _GLINT, (44, 38, 46), SOUL[0]),
    _Finish((54, 50, 72), (34, 31, 48), (112, 106, 142), INK, SOUL[1]),
)


class _Carver:
    def __init__(self, sketch: Sketch, finish: _Finish, line: float) -> None:
        self.sketch, self.finish, self.line = sketch, finish, line

    def turned(self, profile: list[Point]) -> None:
        """A part made on a lathe, from its radius at each height."""

        def band(left: float, right: float) -> list[Point]:
            down = [(50 + radius * right, y) for radius, y in profile]
            return down + [(50 + radius * left, y) for radius, y in reversed(profile)]

        self.sketch.polygon(band(-1, 1), self.finish.body)
        self.sketch.polygon(band(0.45, 1), self.finish.shade)
        self.sketch.polygon(band(-0.68, -0.45), self.finish.light)
        self.outline(band(-1, 1))

    def ring(self, radius: float, top: float, bottom: float) -> None:
        self.turned(curve((radius - 3, top), (radius + 1, top), (radius + 1, bottom), (radius - 3, bottom)))

    def ball(self, y: float, radius: float) -> None:
        self.turned([(radius * sin(pi * step / 20), y - radius * cos(pi * step / 20)) for step in range(21)])

    def foot(self, radius: float) -> None:
        self.ring(radius - 4, 74, 81)
        self.turned([*curve((radius - 5, 81), (radius, 81), (radius, 87)), (radius, 90)])

    def flat(self, points: list[Point], shade: list[Point]) -> None:
        self.sketch.polygon(points, self.finish.body)
        self.sketch.polygon(shade, self.finish.shade)
        self.outline(points)

    def outline(self, points: list[Point]) -> None:
        self.sketch.polygon(points, None, self.finish.edge, self.line)

    def jewel(self, x: float, y: float, size: float) -> None:
        points = [(x, y - size), (x + size * 0.72, y), (x, y + size), (x - size * 0.72, y)]
        self.sketch.polygon(points, self.finish.jewel, self.finish.edge, 1.5)


def _pawn(carver: _Carver) -> None:
    carver.turned(curve((7, 50), (7, 66), (16, 75)))
    carver.ball(34, 12.5)
    carver.ring(15, 45, 52)
    carver.foot(23)


def _rook(carver: _Carver) -> None:
    carver.turned(curve((15, 38), (15, 62), (20, 75)))
    right: list[Point] = [(55.5, 15), (55.5, 23), (62, 23), (62, 15), (73, 15), (73, 32), (66, 40)]
    carver.flat(right + [(100 - x, y) for x, y in reversed(right)], [*right[2:], (59, 40), (62, 32)])
    carver.ring(19, 36, 42)
    carver.jewel(50, 58, 7)
    carver.foot(28)


def _bishop(carver: _Carver) -> None:
    carver.turned(curve((7, 58), (8, 69), (17, 75)))
    carver.turned(curve((0, 16), (19, 30), (23, 46), (9, 56)))
    carver.ball(13, 5)
    carver.sketch.line([(60, 28), (54, 36)], carver.finish.edge, 3.6)
    carver.jewel(49, 42, 6.5)
    carver.ring(17, 54, 61)
    carver.foot(26)


def _knight(carver: _Carver) -> None:
    back = curve((53, 18), (76, 22), (80, 50), (73, 75))
    face = [
        *curve((29, 75), (29, 61), (46, 57), (47, 45)),
        *curve((47, 45), (42, 50), (35, 49), (30, 56)),
        *curve((30, 56), (25, 61), (13, 55), (16, 47)),
        *curve((16, 47), (24, 36), (27, 27), (36, 21)),
        (36, 9),
        (45, 17),
        (49, 9),
    ]
    carver.flat(face + back, back + curve((62, 75), (69, 52), (67, 30), (53, 18)))
    carver.sketch.line(curve((55, 26), (64, 34), (66, 48), (63, 62)), carver.finish.light, 2.5)
    carver.sketch.line(curve((47, 45), (51, 42), (52, 37)), carver.finish.edge, 2)
    carver.sketch.disc((22, 49), 1.7, carver.finish.edge)
    carver.jewel(37, 32, 4.6)
    carver.foot(28)


def _queen(carver: _Carver) -> None:
    tips: list[Point] = [(14, 29), (31, 18), (50, 13), (69, 18), (86, 29)]
    dips: list[Point] = [(33, 49), (43, 44), (57, 44), (67, 49), (69, 68)]
    crown = [(31.0, 68.0), *(point for pair in zip(tips, dips, strict=True) for point in pair)]
    carver.flat(crown, [tips[3], dips[3], tips[4], dips[4], (60, 68), (62, 48)])
    for tip in tips:
        carver.sketch.disc(tip, 5.8, carver.finish.body, carver.finish.edge, carver.line * 0.9)
    carver.jewel(50, 55, 7.5)
    carver.ring(22, 67, 74)
    carver.foot(30)


def _king(carver: _Carver) -> None:
    arm: list[Point] = [(54, 5), (54, 12), (62, 12), (62, 20), (54, 20), (54, 32)]
    carver.flat(arm + [(100 - x, y) for x, y in reversed(arm)], [*arm[1:5]])
    carver.turned(curve((0, 29), (8, 29), (12, 36), (10, 46)))
    lobe = [*curve((50, 44), (60, 25), (88, 29), (82, 48)), *curve((82, 48), (79, 57), (70, 60), (69, 68))]
    shade = lobe[8:] + curve((60, 68), (62, 58), (78, 50), lobe[8])
    carver.flat(lobe + [(100 - x, y) for x, y in reversed(lobe)], shade)
    carver.jewel(50, 55, 8)
    carver.ring(22, 67, 74)
    carver.foot(30)


_CARVINGS = {"P": _pawn, "R": _rook, "B": _bishop, "N": _knight, "Q": _queen, "K": _king}


@cache
def piece_sprite(piece: str, size: int) -> Image.Image:
    sketch = Sketch(size, size, size / 100)
    _CARVINGS[piece.upper()](_Carver(sketch, _FINISHES[piece.islower()], 2.8 if size > 70 else 3.6))
    return sketch.sprite()


_CRACKS: tuple[list[Point], ...] = (
    [(40, 12), (46, 27), (39, 36), (47, 48)],
    [(93, 38), (74, 42), (68, 51), (56, 50)],
    [(24, 58), (37, 54), (47, 48), (56, 50)],
    [(70, 12), (64, 26), (68, 34), (56, 50)],
    [(56, 50), (49, 64), (55, 72), (50, 92)],
)


def cracks_drawn(cracks: int, needed: int) -> int:
    """Only a broken Gem shows them all."""
    return min(len(_CRACKS) - 1, ceil(cracks * len(_CRACKS) / needed))


@cache
def gem_sprite(colour: int, cracks: int, broken: bool, size: int) -> Image.Image:
    sketch = Sketch(size, size, size / 100)
    glow = mix(SOUL[colour], PANEL, 0.65) if broken else SOUL[colour]
    top: list[Point] = [(24, 12), (50, 12), (76, 12)]
    girdle: list[Point] = [(5, 38), (33, 38), (67, 38), (95, 38)]
    point = (50.0, 94.0)
    facets = (
        ([girdle[0], top[0], girdle[1]], 0.35),
        ([top[0], top[1], girdle[1]], 0.7),
        ([girdle[1], top[1], girdle[2]], 0.45),
        ([top[1], top[2], girdle[2]], 0.15),
        ([girdle[2], top[2], girdle[3]], -0.15),
        ([girdle[0], girdle[1], point], -0.15),
        ([girdle[1], girdle[2], point], 0.05),
        ([girdle[2], girdle[3], point], -0.4),
    )
    for points, light in facets:
        sketch.polygon(
            points, mix(glow, _GLINT, light * (0.4 if broken else 1)) if light > 0 else mix(glow, INK, -light)
        )
    sketch.polygon([girdle[0], top[0], top[2], girdle[3], point], None, mix(glow, _GLINT, 0.5), 2)
    for crack in _CRACKS if broken else _CRACKS[:cracks]:
        sketch.line(crack, PANEL if broken else INK, 7 if broken else 3)
    return sketch.sprite()
