"""Heights, and what they do to walking (C16), reach (C17) and sight (C18)."""

from collections.abc import Container, Iterable
from functools import cache, lru_cache

from engine.cataclysm.grid import BESIDE, DISTANCE, NOWHERE, SIZE, TILES

CHASM = -9
"""So low that it never blocks a line."""
HEIGHTS = {".": 0, "1": 1, "2": 2, "3": 3, "#": CHASM}
GROUND_NAMES = {0: "ground", 1: "hill", 2: "mountain", 3: "peak", CHASM: "chasm"}
FAR = 255


class Terrain:
    """One map, from a symbol for each tile."""

    def __init__(self, symbols: str) -> None:
        self.heights = heights = tuple(HEIGHTS[symbol] for symbol in symbols)
        self._steps = tuple(
            tuple((to, 1 + abs(heights[to] - heights[tile])) for to in BESIDE[tile] if heights[to] != CHASM)
            for tile in TILES
        )
        self._walks: dict[int, bytes] = {}

    def paths(self, origin: int, budget: int, barred: Iterable[int] = ()) -> dict[int, int]:
        """The cost of the cheapest path to each tile that the budget reaches, cheapest first."""
        costs, steps = {}, self._steps
        best = [budget + 1] * len(TILES)
        for tile in (origin, *barred):
            if tile != NOWHERE:
                best[tile] = 0
        waiting: list[list[int]] = [[origin], *([] for _ in range(budget))]
        for spent, tiles in enumerate(waiting):
            for tile in tiles:
                if best[tile] == spent:
                    costs[tile] = spent
                    for to, price in steps[tile] if spent < budget else ():
                        if (total := spent + price) < best[to]:
                            best[to] = total
                            waiting[total].append(to)
        return costs

    def route(self, costs: dict[int, int], tile: int) -> tuple[int, ...]:
        """A cheapest path to a tile of `paths`, from the origin on."""
        route = [tile]
        while spent := costs[tile]:
            for tile, price in self._steps[route[-1]]:
                if costs.get(tile) == spent - price:
                    break
            route.append(tile)
        return tuple(reversed(route))

    def walk(self, origin: int) -> bytes:
        """The cost of walking to each tile of an empty board, or FAR."""
        if origin not in self._walks:
            costs = self.paths(origin, FAR - 1)
            self._walks[origin] = bytes(costs.get(tile, FAR) for tile in TILES)
        return self._walks[origin]

    def reach_needed(self, origin: int, target: int) -> int:
        rise = self.heights[target] - self.heights[origin]
        return DISTANCE[origin][target] + rise if rise > 0 else DISTANCE[origin][target]

    def blockers(self, origin: int, target: int, occupied: Container[int]) -> tuple[int, ...]:
        """The first tile that blocks sight, or the two at a corner; nothing if the line is clear."""
        heights = self.heights
        length, gates = _line(target % SIZE - origin % SIZE, target // SIZE - origin // SIZE)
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


@lru_cache(maxsize=48)
def terrain_of(symbols: str) -> Terrain:
    return Terrain(symbols)


@cache
def _line(across: int, up: int) -> tuple[int, tuple[tuple[int, int, int, int], ...]]:
    """A line's squared length, and the gates that it passes between its ends.

    A gate is two tiles grazed at a corner, or one crossed tile given twice. Each is its offset from the
    origin, and how far along the line its centre lies, out of the squared length.
    """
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
