"""What makes a map fit to play on (C15, C23), and a generator of such maps."""

from collections.abc import Callable
from random import Random

from engine.cataclysm.content.grid import (
    BESIDE,
    DISTANCE,
    HERO_STARTS,
    NAMES,
    SIZE,
    TILES,
    VILLAIN_START,
    around,
)
from engine.cataclysm.content.schema import Wilds
from engine.cataclysm.content.terrain import FAR, HEIGHTS, Terrain

_CLEARING = (*around(0, 3), *around(VILLAIN_START, 3))
_LONGEST_CROSSING = 36


def flaw(symbols: str) -> str:
    """Why a map cannot be played on, or ""."""
    terrain = Terrain(symbols)
    for start in (*HERO_STARTS, VILLAIN_START):
        if not terrain.can_stand(start):
            return f"the starting tile {NAMES[start]} is a chasm"
    walk, heights = terrain.walk(0), terrain.heights
    for tile in filter(terrain.can_stand, TILES):
        if walk[tile] == FAR:
            return f"{NAMES[tile]} cannot be reached"
        if all(abs(heights[other] - heights[tile]) > 1 for other in BESIDE[tile]):
            return f"{NAMES[tile]} has no neighbour within one level"
    return ""


def generate(wilds: Wilds, seed: int) -> str:
    """A map with every kind of tile, the same from either corner."""
    # Only Random.random is promised to give the same numbers in every version of Python.
    chance = Random(seed).random
    while True:
        symbols = _draft(wilds, lambda count: int(chance() * count))
        playable = set(symbols) == set(HEIGHTS) and not flaw(symbols)
        if playable and Terrain(symbols).walk(0)[VILLAIN_START] <= _LONGEST_CROSSING:
            return symbols


def _draft(wilds: Wilds, below: Callable[[int], int]) -> str:
    heights = [0] * len(TILES)
    sites = sorted(around(len(TILES) // 2, wilds.spread))
    for summit_height in [
        least + below(most - least + 1) if most > least else most for least, most in wilds.summits
    ]:
        summit = sites[below(len(sites))]
        for top in (summit, BESIDE[summit][below(len(BESIDE[summit]))]):
            for tile in around(top, summit_height):
                worn = tile != top and below(4) == 0
                heights[tile] = max(heights[tile], summit_height - DISTANCE[top][tile] - worn)
    symbols = [".123"[max(heights[tile], heights[-1 - tile])] for tile in TILES]
    for _ in range(2):
        tile, turns = below(len(TILES)), ((1, SIZE), (1, -SIZE))[below(2)]
        for _ in range(4 + below(4)):
            if tile in TILES:
                symbols[tile] = symbols[-1 - tile] = "#"
            tile += turns[below(2)]
    for tile in _CLEARING:
        symbols[tile] = "."
    return "".join(symbols)
