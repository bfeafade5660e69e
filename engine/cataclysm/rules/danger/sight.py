"""Every tile in sight of one, at once. It agrees with `Terrain.blockers` on an empty board, in far less time.

A set of tiles is an int, a bit for each. What a raised tile hides depends only on where it lies from the eye
and on the heights, so those shadows are worked out once, on the wide grid of `SPREAD`, for every map.
"""

from collections import defaultdict
from functools import cache, lru_cache

from engine.cataclysm.content.grid import DISTANCE, SIZE, TILES
from engine.cataclysm.content.terrain import LEVELS, SPAN, SPREAD, Terrain, line

LONGEST = 10
"""The most Reach that content may give an ability."""
_EYE = SPREAD[-1]
"""Where the eye is in a shadow."""
_LAYER = SPAN * SPAN
"""A shadow has this many bits for the targets of each height."""

_Crossing = tuple[int, int, int, int]
"""A line through a gate: its target's bit, its squared length, and how far along the gate's tiles lie."""


@lru_cache(maxsize=4096)
def in_sight(terrain: Terrain, origin: int) -> tuple[int, ...]:
    """For each Reach, the tiles within it that no terrain hides."""
    heights, gates, shadows = terrain.heights, _gates(), 0
    raised, eye = _raised(terrain), heights[origin]
    for tile in raised:
        for other_offset in gates.get(tile - origin, ()):
            if (other := origin + other_offset) in raised:
                shadows |= _shadow(tile - origin, other_offset, eye, heights[tile], heights[other])
    shadows >>= _EYE - SPREAD[origin]
    within = [0] * (LONGEST + 1)
    for level, tiles in enumerate(by_level(terrain)):
        seen, rise = tiles & ~_narrowed(shadows >> level * _LAYER) & ~(1 << origin), max(0, level - eye)
        for reach in range(rise, LONGEST + 1) if seen else ():
            within[reach] |= seen & disc(origin, reach - rise)
    return tuple(within)


@cache
def disc(centre: int, radius: int) -> int:
    if radius == 0:
        return 1 << centre
    tiles, apart, tile = disc(centre, radius - 1), DISTANCE[centre], -1
    while (tile := apart.find(radius, tile + 1)) >= 0:
        tiles |= 1 << tile
    return tiles


@lru_cache(maxsize=32)
def by_level(terrain: Terrain) -> tuple[int, ...]:
    """The tiles of each height."""
    return tuple(sum(1 << tile for tile in TILES if terrain.heights[tile] == level) for level in LEVELS)


@lru_cache(maxsize=32)
def _raised(terrain: Terrain) -> frozenset[int]:
    """The tiles that can hide anything."""
    return frozenset(tile for tile in TILES if terrain.heights[tile] > 0)


@cache
def _gates() -> dict[int, dict[int, list[_Crossing]]]:
    """The lines through each gate, by the offsets of its two tiles."""
    found: defaultdict[int, dict[int, list[_Crossing]]] = defaultdict(dict)
    for up in range(-LONGEST, LONGEST + 1):
        for across in range(abs(up) - LONGEST, LONGEST - abs(up) + 1):
            length, gates = line(up * SPAN + across)
            for offset, along, other_offset, other_along in gates:
                crossing = _EYE + up * SPAN + across, length, along, other_along
                found[offset].setdefault(other_offset, []).append(crossing)
    return dict(found)


@cache
def _shadow(offset: int, other_offset: int, eye: int, height: int, other_height: int) -> int:
    hidden = 0
    for bit, length, along, other_along in _gates()[offset][other_offset]:
        for level in LEVELS:
            start, slope = (2 * eye + 1) * length, 2 * (level - eye)
            if 2 * length * height > start + slope * along:
                hidden |= (2 * length * other_height > start + slope * other_along) << level * _LAYER + bit
    return hidden


def _narrowed(wide: int) -> int:
    return sum((wide >> row * SPAN & (1 << SIZE) - 1) << row * SIZE for row in range(SIZE))
