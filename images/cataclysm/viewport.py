"""Which square of the map a picture shows, and where each tile lies in it."""

from collections.abc import Collection
from typing import NamedTuple

from engine.cataclysm.content.grid import SIZE
from images.sketch import Point
from images.theme import MARGIN, WIDTH

SIDE = 55 * SIZE
LEFT = (WIDTH - SIDE) // 2 + 14
TOP = MARGIN + 35
BOTTOM = TOP + SIDE

_FEWEST, _MOST = 7, 13
"""Tiles across a cropped map. Any more, and cropping would gain too little to be worth it."""


class Viewport(NamedTuple):
    column: int = 0
    row: int = 0
    """Of its bottom left tile."""
    span: int = SIZE

    @property
    def size(self) -> int:
        """Of a tile, in pixels."""
        return SIDE // self.span

    @property
    def tiles(self) -> list[int]:
        steps = range(self.span)
        return [(self.row + up) * SIZE + self.column + across for up in steps for across in steps]

    def shows(self, tile: int) -> bool:
        return 0 <= tile % SIZE - self.column < self.span and 0 <= tile // SIZE - self.row < self.span

    def corner(self, tile: int) -> tuple[int, int]:
        size = self.size
        return LEFT + (tile % SIZE - self.column) * size, BOTTOM - (tile // SIZE - self.row + 1) * size

    def centre(self, tile: int) -> Point:
        x, y = self.corner(tile)
        return x + self.size / 2, y + self.size / 2

    def holds(self, point: Point, inset: float = 0) -> bool:
        side = self.span * self.size
        return inset <= point[0] - LEFT <= side - inset and inset <= BOTTOM - point[1] <= side - inset


WHOLE = Viewport()


def cropped_to(needed: Collection[int], wanted: Collection[int] = ()) -> Viewport:
    """The least square with the needed tiles and a margin, and the wanted ones that cost little more."""
    tiles = list(needed)
    limit = max(_extent(tiles) + 2, 11)
    for tile in wanted:
        if _extent([*tiles, tile]) <= limit:
            tiles.append(tile)
    span = max(_FEWEST, _extent(tiles), min(_extent(list(needed)) + 2, max(_MOST, _extent(tiles))))
    if span > _MOST:
        return WHOLE
    columns, rows = [tile % SIZE for tile in tiles], [tile // SIZE for tile in tiles]
    column, row = (
        max(0, min(SIZE - span, (min(each) + max(each) + 1 - span) // 2)) for each in (columns, rows)
    )
    return Viewport(column, row, span)


def _extent(tiles: list[int]) -> int:
    columns, rows = [tile % SIZE for tile in tiles], [tile // SIZE for tile in tiles]
    return max(max(columns) - min(columns), max(rows) - min(rows)) + 1
