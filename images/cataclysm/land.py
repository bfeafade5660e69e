"""The map's tiles. Height shows in three ways: lightness, a count of triangles, and contours."""

from functools import cache, lru_cache

from PIL import Image

from engine.cataclysm.content.grid import BESIDE, COLUMNS, SIZE
from engine.cataclysm.content.terrain import CHASM, Terrain
from images.canvas import Canvas, Stroke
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
_CONTOURS = (0, 3, 5, 6)
"""Half the width of the line between two tiles, by the difference in their heights."""


def ground(port: Viewport, height: int) -> Canvas:
    """Level ground and the coordinates, which every map shares."""
    canvas, size = Canvas.blank(WIDTH, height), 28 if port == WHOLE else 32
    for tile in port.tiles[:: port.span]:
        canvas.paste(_level_row(port.size, port.span, tile % 2), port.corner(tile))
    for step in range(port.span):
        column, row = port.column + step, port.row + step
        (x, y), ink = port.centre(row * SIZE + column), TEXT if step % 2 == 0 else MUTED
        canvas.text((x, BOTTOM + 18), COLUMNS[column], size, ink, "bold", "centre")
        canvas.text((LEFT - 21, y), str(row + 1), size - 3, ink, "bold", "centre")
    return canvas


def draw_relief(canvas: Canvas, port: Viewport, terrain: Terrain) -> None:
    for tile, raised in _relief(terrain, port.size):
        if port.shows(tile):
            canvas.place(raised, *port.corner(tile))


def draw_contours(canvas: Canvas, port: Viewport, terrain: Terrain) -> None:
    """A line wherever the height changes, thicker for each level."""
    heights, size = terrain.heights, port.size
    for tile in filter(terrain.can_stand, port.tiles):
        x, y = port.corner(tile)
        for other in BESIDE[tile]:
            if other > tile and port.shows(other) and terrain.can_stand(other):
                half = _CONTOURS[abs(heights[tile] - heights[other])]
                if half and other == tile + 1:
                    canvas.fill((x + size - half, y - half, x + size + half, y + size + half), INK)
                elif half:
                    canvas.fill((x - half, y - half, x + size + half, y + half), INK)


def draw_badge(canvas: Canvas, port: Viewport, tile: int, height: int) -> None:
    """A tile's height, at the corner of the token that hides it."""
    (x, y), radius = port.corner(tile), max(17, round(port.size * 0.22))
    centre = (x + radius * 0.55, y + radius * 0.55)
    canvas.disc(centre, radius, COLOURS[height], INK, 3)
    canvas.text(centre, str(height), round(radius * 1.6), INK if height > 1 else TEXT, "bold", "centre")


def miniature(terrain: Terrain, size: int) -> Image.Image:
    """The whole map, with tiles of this size and nothing on it."""
    canvas = Canvas.blank(SIZE * size, SIZE * size)
    for tile, height in enumerate(terrain.heights):
        corner = tile % SIZE * size, (SIZE - 1 - tile // SIZE) * size
        canvas.paste(
            _chasm(size, False, tile % 2) if height == CHASM else _top(size, height, tile % 2), corner
        )
    return canvas.image


@cache
def _level_row(size: int, span: int, odd: int) -> Image.Image:
    row = Canvas.blank(size * span, size)
    for step in range(span):
        row.paste(_top(size, 0, (odd + step) % 2), (step * size, 0))
    return row.image


@lru_cache(maxsize=32)
def _relief(terrain: Terrain, size: int) -> list[tuple[int, list[Stroke]]]:
    heights, shapes = terrain.heights, list[tuple[int, list[Stroke]]]()
    for tile, height in enumerate(heights):
        row, column = divmod(tile, SIZE)
        south, north, west, east = (
            heights[y * SIZE + x] if 0 <= x < SIZE and 0 <= y < SIZE else height
            for x, y in ((column, row - 1), (column, row + 1), (column - 1, row), (column + 1, row))
        )
        if height == CHASM:
            shapes.append((tile, [(_chasm(size, north != CHASM, tile % 2), (0, 0, size, size), None)]))
        elif height:
            drop = max(0, height - max(0, south))
            shapes.append(
                (tile, _tile(size, height, tile % 2, drop, (north < height, west < height, east < height)))
            )
    return shapes


@cache
def _tile(size: int, height: int, odd: int, drop: int, edges: tuple[bool, ...]) -> list[Stroke]:
    """Its edges are strokes over a shared top, since a sprite for each mix of them would take 20 MB."""
    colour, (north, west, east) = _colour(height, odd), edges
    cliff = round(size - (_CLIFF + 3 * drop) * size / _UNIT)
    rims = (
        (north, mix(colour, TEXT, 0.4), (0, 0, size, 3)),
        (west, mix(colour, TEXT, 0.25), (0, 0, 3, size)),
        (east, mix(colour, INK, 0.45), (size - 3, 0, size, size)),
        (drop, mix(colour, INK, 0.55), (0, cliff, size, size)),
    )
    top = _top(size, height, odd), (0, 0, size, size), None
    return [top, *((ink, box, None) for is_there, ink, box in rims if is_there)]


def _colour(height: int, odd: int) -> Colour:
    return mix(COLOURS[height], INK, 0.07 * odd)


@cache
def _top(size: int, height: int, odd: int) -> Image.Image:
    canvas = Canvas.blank(size, size, mix(_colour(height, odd), INK, 0.22))
    canvas.fill((1, 1, size - 1, size - 1), _colour(height, odd))
    if height:
        canvas.paste(_triangles(size, height), (0, 0))
    return canvas.image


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
