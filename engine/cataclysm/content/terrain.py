"""Heights, and what they do to walking (C16), reach (C17) and sight (C18)."""

from bisect import bisect_right
from collections.abc import Collection, Container
from functools import cache, lru_cache

from engine.cataclysm.content.grid import BESIDE, DISTANCE, NOWHERE, SIZE, TILES

CHASM = -9
"""So low that it never blocks a line."""
HEIGHTS = {".": 0, "1": 1, "2": 2, "3": 3, "#": CHASM}
GROUND_NAMES = {0: "ground", 1: "hill", 2: "mountain", 3: "peak", CHASM: "chasm"}
LEVELS = range(4)
FAR = 255

_STEEPEST_STEP = 4
SPAN = 2 * SIZE - 1
SPREAD = tuple(tile // SIZE * SPAN + tile % SIZE for tile in TILES)
"""Tiles numbered on a grid so wide that the difference of two numbers tells one line from any other."""


class Terrain:
    """One map, from a symbol for each tile."""

    def __init__(self, symbols: str) -> None:
        self.heights = heights = tuple(HEIGHTS[symbol] for symbol in symbols)
        self._level: list[list[int]] = [[] for _ in TILES]
        self._sloping: list[list[tuple[int, int]]] = [[] for _ in TILES]
        for tile, height in enumerate(heights):
            for to in BESIDE[tile] if height != CHASM else ():
                if heights[to] == height:
                    self._level[tile].append(to)
                elif heights[to] != CHASM:
                    self._sloping[tile].append((to, 1 + abs(heights[to] - height)))
        self._surveys: dict[int, tuple[bytes, bytes]] = {}

    def paths(self, origin: int, budget: int, barred: Collection[int] = ()) -> dict[int, int]:
        """The cost of the cheapest path to each tile that the budget reaches, cheapest first."""
        tiles, walk = self._survey(origin)
        for tile in barred:
            if tile != NOWHERE and walk[tile] <= budget:
                tiles, walk = self._search(origin, budget, barred)
                break
        costs = tiles.translate(walk)
        return dict(zip(tiles, costs[: bisect_right(costs, max(0, budget))], strict=False))

    def walk(self, origin: int) -> bytes:
        """The cost of walking to each tile of an empty board, or FAR."""
        return self._survey(origin)[1]

    def _survey(self, origin: int) -> tuple[bytes, bytes]:
        if origin not in self._surveys:
            self._surveys[origin] = self._search(origin, FAR - 1, ())
        return self._surveys[origin]

    def _search(self, origin: int, budget: int, barred: Collection[int]) -> tuple[bytes, bytes]:
        """The tiles that the budget reaches, cheapest first, and a table for `translate` of their costs."""
        level, sloping, reached, best = self._level, self._sloping, [], [FAR] * 256
        for tile in (origin, *barred):
            if tile != NOWHERE:
                best[tile] = 0
        waiting: list[list[int]] = [[origin], *([] for _ in range(_STEEPEST_STEP))]
        for spent in range(min(budget, FAR - 1) + 1):
            onward, one_more = waiting[1], spent + 1
            for tile in waiting[0]:
                if best[tile] == spent:
                    reached.append(tile)
                    for to in level[tile]:
                        if one_more < best[to]:
                            best[to] = one_more
                            onward.append(to)
                    for to, price in sloping[tile]:
                        if spent + price < best[to]:
                            best[to] = spent + price
                            waiting[price].append(to)
            del waiting[0]
            if not any(waiting):
                break
            waiting.append([])
        return bytes(reached), bytes(best)

    def route(self, costs: dict[int, int], tile: int) -> tuple[int, ...]:
        """A cheapest path to a tile of `paths`, from the origin on."""
        route, heights = [tile], self.heights
        while spent := costs[tile]:
            height = heights[tile]
            for tile in BESIDE[route[-1]]:
                if costs.get(tile) == spent - 1 - abs(heights[tile] - height):
                    break
            route.append(tile)
        return tuple(reversed(route))

    def reach_needed(self, origin: int, target: int) -> int:
        rise = self.heights[target] - self.heights[origin]
        return DISTANCE[origin][target] + rise if rise > 0 else DISTANCE[origin][target]

    def blockers(self, origin: int, target: int, occupied: Container[int]) -> tuple[int, ...]:
        """The first tile that blocks sight, or the two at a corner; nothing if the line is clear."""
        heights = self.heights
        length, gates = line(SPREAD[target] - SPREAD[origin])
        if not gates:
            return ()
        # Heights are multiplied by 2 × length, which makes every comparison one of integers.
        eye, slope, unit = (
            (2 * heights[origin] + 1) * length,
            2 * (heights[target] - heights[origin]),
            2 * length,
        )
        for offset, along, other_offset, other_along in gates:
            tile = origin + offset
            if (heights[tile] + (tile in occupied)) * unit > eye + slope * along:
                if offset == other_offset:
                    return (tile,)
                other = origin + other_offset
                if (heights[other] + (other in occupied)) * unit > eye + slope * other_along:
                    return (tile, other)
        return ()

    def can_stand(self, tile: int) -> bool:
        return tile != NOWHERE and self.heights[tile] != CHASM


@lru_cache(maxsize=32)
def terrain_of(symbols: str) -> Terrain:
    return Terrain(symbols)


@cache
def line(difference: int) -> tuple[int, tuple[tuple[int, int, int, int], ...]]:
    """A line's squared length, and the gates that it passes between its ends.

    A gate is two tiles grazed at a corner, or one crossed tile given twice. Each is its offset from the
    origin, and how far along the line its centre lies, out of the squared length.
    """
    up = round(difference / SPAN)
    across = difference - up * SPAN
    wide, tall = abs(across), abs(up)

    def place(x: int, y: int) -> tuple[int, int]:
        return (x if across > 0 else -x) + (y if up > 0 else -y) * SIZE, x * wide + y * tall

    gates, x, y = [], 0, 0
    while (x, y) != (wide, tall):
        lean = (2 * x + 1) * tall - (2 * y + 1) * wide
        if lean == 0:
            gates.append((*place(x + 1, y), *place(x, y + 1)))
        x, y = x + (lean <= 0), y + (lean >= 0)
        gates.append((*place(x, y), *place(x, y)))
    return wide * wide + tall * tall, tuple(gates[:-1])
