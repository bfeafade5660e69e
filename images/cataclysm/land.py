"""The map's tiles. Height shows in three ways: lightness, a count of triangles, and cliff edges."""

from functools import cache, lru_cache

from PIL import Image

from engine.cataclysm.grid import COLUMNS, SIZE, TILES
from engine.cataclysm.terrain import CHASM, Terrain
from images.canvas import Canvas
from images.sketch import Point, Sketch
from images.theme import GOLD, GREEN, INK, MARGIN, MUTED, TEXT, VIOLET, WIDTH, Colour, mix

TILE = 58
LEFT = WIDTH - MARGIN - SIZE * TILE
TOP = MARGIN + 48
BOTTOM = TOP + SIZE * TILE

_COLOURS: dict[int, Colour] = {
    0: (56, 78, 72),
    1: (104, 126, 84),
    2: (172, 152, 108),
    3: (230, 228, 222),
    CHASM: (10, 8, 18),
}
_SUMMITS = {1: ((29, 27),), 2: ((19, 27), (39, 27)), 3: ((29, 16), (18, 33), (40, 33))}
_CLIFF = 6


def corner(tile: int) -> Point:
    return LEFT + tile % SIZE * TILE, BOTTOM - (tile // SIZE + 1) * TILE


def centre(tile: int) -> Point:
    x, y = corner(tile)
    return x + TILE / 2, y + TILE / 2


def draw_plain(canvas: Canvas) -> None:
    """Level ground and the coordinates, which every map shares."""
    for tile in TILES:
        canvas.paste(_tile(0, tile % 2, 0, (False,) * 3), corner(tile))
    for index, letter in enumerate(COLUMNS):
        ink = TEXT if index % 2 == 0 else MUTED
        canvas.text((centre(index)[0], BOTTOM + 17), letter, 28, ink, "bold", "centre")
        canvas.text((LEFT - 20, centre(index * SIZE)[1]), str(index + 1), 26, ink, "bold", "centre")


def draw_relief(canvas: Canvas, terrain: Terrain) -> None:
    for tile, sprite in _relief(terrain):
        canvas.paste(sprite, corner(tile))


@lru_cache(maxsize=16)
def _relief(terrain: Terrain) -> list[tuple[int, Image.Image]]:
    heights, sprites = terrain.heights, []
    for tile, height in enumerate(heights):
        row, column = divmod(tile, SIZE)
        south, north, west, east = (
            heights[y * SIZE + x] if 0 <= x < SIZE and 0 <= y < SIZE else height
            for x, y in ((column, row - 1), (column, row + 1), (column - 1, row), (column + 1, row))
        )
        if height == CHASM:
            sprites.append((tile, _chasm(north != CHASM, tile % 2)))
        elif height:
            drop = max(0, height - max(0, south))
            sprites.append(
                (tile, _tile(height, tile % 2, drop, (north < height, west < height, east < height)))
            )
    return sprites


@cache
def _tile(height: int, odd: int, drop: int, edges: tuple[bool, ...]) -> Image.Image:
    colour = mix(_COLOURS[height], INK, 0.07 * odd)
    canvas = Canvas.blank(TILE, TILE, mix(colour, INK, 0.22))
    canvas.fill((1, 1, TILE - 1, TILE - 1), colour)
    north, west, east = edges
    if north:
        canvas.fill((0, 0, TILE, 3), mix(colour, TEXT, 0.4))
    if west:
        canvas.fill((0, 0, 3, TILE), mix(colour, TEXT, 0.25))
    if east:
        canvas.fill((TILE - 3, 0, TILE, TILE), mix(colour, INK, 0.45))
    canvas.fill((0, TILE - (_CLIFF + 3 * drop) * bool(drop), TILE, TILE), mix(colour, INK, 0.55))
    if height:
        canvas.paste(_triangles(height), (0, 0))
    return canvas.image


@cache
def _triangles(height: int) -> Image.Image:
    sketch = Sketch(TILE, TILE)
    for x, y in _SUMMITS[height]:
        sketch.polygon([(x, y - 9), (x + 10, y + 7), (x - 10, y + 7)], mix(_COLOURS[height], INK, 0.62))
    return sketch.sprite()


@lru_cache(maxsize=256)
def price_tag(height: int, cost: int, favoured: bool) -> Image.Image:
    """A tile with the cost of moving to it, and its triangles shrunk to make room."""
    size, colour = TILE - 4, mix(_COLOURS[height], GREEN, 0.12)
    ink = INK if height > 1 else TEXT
    canvas = Canvas.blank(size, size, colour)
    canvas.box((0, 0, size, size), None, GOLD if favoured else GREEN, 5 if favoured else 2, 0)
    sketch = Sketch(size, size)
    for index in range(height):
        x = size / 2 + 15 * index - 7.5 * (height - 1)
        sketch.polygon([(x, 6), (x + 7, 18), (x - 7, 18)], INK)
    canvas.paste(sketch.sprite(), (0, 0))
    canvas.text((size / 2, 35 if height else 27), str(cost), 30, ink, "bold", "centre")
    return canvas.image


@cache
def _chasm(has_rim: bool, odd: int) -> Image.Image:
    sketch = Sketch(TILE, TILE)
    sketch.box((0, 0, TILE, TILE), _COLOURS[CHASM])
    crack = [(12, 44), (22, 31), (31, 42), (46, 27)] if odd else [(12, 29), (25, 43), (35, 31), (46, 43)]
    sketch.line(crack, mix(_COLOURS[CHASM], VIOLET, 0.42), 3)
    if has_rim:
        rim = [(0, 0), (TILE, 0), (TILE, 10), (47, 17), (38, 9), (27, 19), (17, 10), (8, 15), (0, 10)]
        sketch.polygon(rim, mix(_COLOURS[0], INK, 0.55))
    return sketch.sprite().convert("RGB")
