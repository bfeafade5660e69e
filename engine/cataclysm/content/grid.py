"""The 15 × 15 grid. A tile is a number: a1 is 0, b1 is 1 and o15 is 224."""

from functools import cache

SIZE = 15
TILES = range(SIZE * SIZE)
NOWHERE = -1
COLUMNS = "abcdefghijklmno"
NAMES = tuple(f"{COLUMNS[tile % SIZE]}{tile // SIZE + 1}" for tile in TILES)
BY_NAME = {name: tile for tile, name in enumerate(NAMES)}

HERO_STARTS = (BY_NAME["a2"], BY_NAME["b1"], BY_NAME["a1"])
"""In turn order."""
VILLAIN_START = BY_NAME["o15"]

DISTANCE = tuple(bytes(abs(a % SIZE - b % SIZE) + abs(a // SIZE - b // SIZE) for b in TILES) for a in TILES)
"""Columns apart + rows apart."""


@cache
def around(tile: int, radius: int) -> tuple[int, ...]:
    """The tiles within a distance, nearest first, beginning with the tile itself."""
    apart = DISTANCE[tile]
    return tuple(sorted((other for other in TILES if apart[other] <= radius), key=apart.__getitem__))


BESIDE = tuple(around(tile, 1)[1:] for tile in TILES)


def step_from(tile: int, source: int, sign: int) -> int:
    """The next tile away from `source` (sign 1) or towards it (-1), along the axis they differ most on."""
    row, column = divmod(tile, SIZE)
    across, up = column - source % SIZE, row - source // SIZE
    if abs(across) >= abs(up):
        column += sign if across > 0 else -sign
    else:
        row += sign if up > 0 else -sign
    return row * SIZE + column if 0 <= row < SIZE and 0 <= column < SIZE else NOWHERE
