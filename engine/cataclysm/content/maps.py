"""What makes a map fit to play on (C15, C23), and a generator of such maps."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Literal, NamedTuple

from engine.cataclysm.content.grid import (
    BESIDE,
    DISTANCE,
    HERO_STARTS,
    SIZE,
    TILES,
    VILLAIN_START,
    around,
)
from engine.cataclysm.content.schema import Wilds
from engine.cataclysm.content.terrain import HEIGHTS, Terrain

_CLEARING = (*around(0, 3), *around(VILLAIN_START, 3))
_LONGEST_CROSSING = 36
LONGEST_WALK = 120
"""In Will, from a1. It keeps the cost of every walk within the byte that holds it."""


class Flaw(NamedTuple):
    kind: Literal["sunk start", "cut off", "sheer", "remote"]
    tiles: list[int]


def flaws(symbols: str) -> Iterator[Flaw]:
    """Each way in which a map cannot be played on."""
    terrain = Terrain(symbols)
    if sunk := [start for start in (*HERO_STARTS, VILLAIN_START) if not terrain.can_stand(start)]:
        yield Flaw("sunk start", sunk)
    mainland, heights = max(_regions(terrain), key=len, default=set()), terrain.heights
    if cut_off := [tile for tile in TILES if terrain.can_stand(tile) and tile not in mainland]:
        yield Flaw("cut off", cut_off)
    if perches := [
        tile for tile in sorted(mainland) if all(abs(heights[to] - heights[tile]) > 1 for to in BESIDE[tile])
    ]:
        yield Flaw("sheer", perches)
    if 0 in mainland and (
        remote := [tile for tile in sorted(mainland) if terrain.walk(0)[tile] > LONGEST_WALK]
    ):
        yield Flaw("remote", remote)


def _regions(terrain: Terrain) -> Iterator[set[int]]:
    """The parts that chasms divide a map into."""
    left = set(filter(terrain.can_stand, TILES))
    while left:
        region, edge = set[int](), {min(left)}
        while edge:
            region |= edge
            edge = {to for tile in edge for to in BESIDE[tile] if to in left} - region
        left -= region
        yield region


def generate(wilds: Wilds, seed: int) -> str:
    """A map with every kind of tile, the same from either corner."""
    # Only Random.random is promised to give the same numbers in every version of Python.
    chance = Random(seed).random
    while True:
        symbols = _draft(wilds, lambda count: int(chance() * count))
        playable = set(symbols) == set(HEIGHTS) and not any(flaws(symbols))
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
