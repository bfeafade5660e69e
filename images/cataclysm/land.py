"""The map's tiles. Height shows in three ways: lightness, a count of triangles, and cliff edges."""

from functools import cache, lru_cache

from PIL import Image

from engine.cataclysm.grid import COLUMNS, SIZE
from engine.cataclysm.terrain import CHASM, Terrain
from images.canvas import Canvas
from images.cataclysm.viewport import BOTTOM, LEFT, WHOLE, Viewport
from images.sketch import Sketch
from images.theme import INK, MUTED, TEXT, VIOLET, WIDTH, Colour, mix

_UNIT = 58
"""The size of tile that the shapes are measured for."""
COLOURS: dict[int, Colour] = {
    0: (56, 78, 72),
    1: (104, 126, 84),
    2: (172, 152, 108),
    3: (230, 228, 222),
    CHASM: (10, 8, 18),
}
_SUMMITS = {1: ((29, 27),), 2: ((19, 27), (39, 27)), 3: ((29, 16), (18, 33), (40, 33))}
_CLIFF = 6


@lru_cache(maxsize=4)
def ground(port: Viewport, height: int) -> Canvas:
    """Level ground and the coordinates, which every map shares."""
    canvas, size = Canvas.blank(WIDTH, height), 28 if port == WHOLE else 32
    for tile in port.tiles:
        canvas.paste(_tile(port.size, 0, tile % 2, 0, (False,) * 3), port.corner(tile))
    for step in range(port.span):
        column, row = port.column + step, port.row + step
        (x, y), ink = port.centre(row * SIZE + column), TEXT if step % 2 == 0 else MUTED
        canvas.text((x, BOTTOM + 18), COLUMNS[column], size, ink, "bold", "centre")
        canvas.text((LEFT - 21, y), str(row + 1), size - 3, ink, "bold", "centre")
    return canvas


def draw_relief(canvas: Canvas, port: Viewport, terrain: Terrain) -> None:
    for tile, sprite in _relief(terrain, port.size):
        if port.shows(tile):
            canvas.paste(sprite, port.corner(tile))


@lru_cache(maxsize=32)
def _relief(terrain: Terrain, size: int) -> list[tuple[int, Image.Image]]:
    heights, sprites = terrain.heights, []
    for tile, height in enumerate(heights):
        row, column = divmod(tile, SIZE)
        south, north, west, east = (
            heights[y * SIZE + x] if 0 <= x < SIZE and 0 <= y < SIZE else height
            for x, y in ((column, row - 1), (column, row + 1), (column - 1, row), (column + 1, row))
        )
        if height == CHASM:
            sprites.append((tile, _chasm(size, north != CHASM, tile % 2)))
        elif height:
            drop = max(0, height - max(0, south))
            sprites.append(
                (tile, _tile(size, height, tile % 2, drop, (north < height, west < height, east < height)))
            )
    return sprites


@lru_cache(maxsize=256)
def _tile(size: int, height: int, odd: int, drop: int, edges: tuple[bool, ...]) -> Image.Image:
    colour = mix(COLOURS[height], INK, 0.07 * odd)
    canvas = Canvas.blank(size, size, mix(colour, INK, 0.22))
    canvas.fill((1, 1, size - 1, size - 1), colour)
    north, west, east = edges
    if north:
        canvas.fill((0, 0, size, 3), mix(colour, TEXT, 0.4))
    if west:
        canvas.fill((0, 0, 3, size), mix(colour, TEXT, 0.25))
    if east:
        canvas.fill((size - 3, 0, size, size), mix(colour, INK, 0.45))
    canvas.fill(
        (0, size - (_CLIFF + 3 * drop) * bool(drop) * size / _UNIT, size, size), mix(colour, INK, 0.55)
    )
    if height:
        canvas.paste(_triangles(size, height), (0, 0))
    return canvas.image


@cache
def _triangles(size: int, height: int) -> Image.Image:
    sketch = Sketch(size, size, size / _UNIT)
    for x, y in _SUMMITS[height]:
        sketch.polygon([(x, y - 9), (x + 10, y + 7), (x - 10, y + 7)], mix(COLOURS[height], INK, 0.62))
    return sketch.sprite()


@cache
def _chasm(size: int, has_rim: bool, odd: int) -> Image.Image:
    sketch = Sketch(size, size, size / _UNIT)
    sketch.box((0, 0, _UNIT, _UNIT), COLOURS[CHASM])
    crack = [(12, 44), (22, 31), (31, 42), (46, 27)] if odd else [(12, 29), (25, 43), (35, 31), (46, 43)]
    sketch.line(crack, mix(COLOURS[CHASM], VIOLET, 0.42), 3)
    if has_rim:
        rim = [(0, 0), (_UNIT, 0), (_UNIT, 10), (47, 17), (38, 9), (27, 19), (17, 10), (8, 15), (0, 10)]
        sketch.polygon(rim, mix(COLOURS[0], INK, 0.55))
    return sketch.sprite().convert("RGB")
