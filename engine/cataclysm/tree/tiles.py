"""Choosing among many tiles: a few by intent, and all of them by column and row."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec.structs import replace

from engine.cataclysm import stats
from engine.cataclysm.approach import cards_in_reach
from engine.cataclysm.board import Board
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.grid import BESIDE, COLUMNS, DISTANCE, NAMES, SIZE, TILES, around
from engine.cataclysm.state import ENEMIES
from engine.cataclysm.terrain import GROUND_NAMES, Terrain
from engine.core.contract import Option, Step

_MOST_INTENTS = 5
_FEW = 7
_WITHIN_SHOT = 12
_COLUMN_ORDER = [tile % SIZE * SIZE + tile // SIZE for tile in TILES]
_HOW = "Go by intent, or pick a column and then a tile."


def moves(board: Board, seat: int) -> Step:
    will = board.fighters[seat].will
    shown = "The board shows each tile's cost, its danger and your cards in reach."
    prompt = f"You have {will} Will, and one move a turn. {shown} {_HOW}"
    return Step(
        _options(board, seat, board.destinations(seat), board.stride(seat)),
        False,
        prompt,
        title="Move where?",
    )


def blinks(board: Board, seat: int, ability: Ability) -> Step:
    costs = dict.fromkeys(board.aims(seat, ability), stats.cost(board.book, board.fighters[seat], ability))
    prompt = f"{ability.name} takes you to a tile in reach and sight, and is not your move. {_HOW}"
    return Step(_options(board, seat, costs, ability.reach), False, prompt, title=f"{ability.name} to where?")


class _ByCost(dict[int, Option]):
    """One tile's option at each cost, made when it is first wanted."""

    def __init__(self, tile: int, height: int) -> None:
        label = f"{NAMES[tile]}, {GROUND_NAMES[height]}" if height else NAMES[tile]
        self.unpriced = Option(NAMES[tile], label, final=True, group=f"Column {COLUMNS[tile % SIZE]}")

    def __missing__(self, cost: int) -> Option:
        self[cost] = replace(self.unpriced, cost=cost, price=f"{cost} Will")
        return self[cost]


_by_cost = cache(_ByCost)


@lru_cache(maxsize=8)
def _tile_options(terrain: Terrain) -> list[_ByCost]:
    return list(map(_by_cost, TILES, terrain.heights))


def _options(board: Board, seat: int, costs: dict[int, int], stride: int) -> tuple[Option, ...]:
    """No tile of `costs` is more than `stride` away."""
    known, grouped = _tile_options(board.terrain), len(costs) > _FEW
    tiles = sorted(costs, key=_COLUMN_ORDER.__getitem__)
    options = [known[tile][costs[tile]] for tile in tiles]
    if not grouped:
        options = [replace(option, group="") for option in options]
    for tile, cards in cards_in_reach(board, seat, costs, stride).items():
        index = bisect_left(tiles, _COLUMN_ORDER[tile], key=_COLUMN_ORDER.__getitem__)
        options[index] = replace(options[index], note="In reach: " + ", ".join([card.name for card in cards]))
    for place, (tile, intent) in enumerate(likely_tiles(board, seat, costs, stride).items()):
        label, index = f"{intent}: {NAMES[tile]}", tiles.index(tile)
        if grouped:
            options[index] = replace(options[index], shortcut=label)
        else:
            tiles.insert(place, tiles.pop(index))
            options.insert(place, replace(options.pop(index), label=label))
    return tuple(options)


def likely_tiles(board: Board, seat: int, costs: dict[int, int], stride: int) -> dict[int, str]:
    """The few tiles that are offered by intent."""
    named: dict[int, str] = {}
    for tile, intent in _intents(board, seat, costs, stride):
        named.setdefault(tile, intent)
        if len(named) == _MOST_INTENTS:
            break
    return named


def _intents(board: Board, seat: int, costs: dict[int, int], stride: int) -> Iterator[tuple[int, str]]:
    """Tiles that a player is likely to want, each with the reason. `costs` is cheapest first."""
    origin, terrain = board.occupied[seat], board.terrain
    enemies = sorted(board.standing(ENEMIES[seat]), key=lambda enemy: DISTANCE[origin][board.occupied[enemy]])
    spots = [board.occupied[enemy] for enemy in enemies]
    others = [tile for tile in board.occupied if tile != origin]
    near = False
    for enemy, spot in zip(enemies, spots, strict=True):
        if beside := [tile for tile in BESIDE[spot] if tile in costs]:
            near = True
            yield (
                min(beside, key=lambda tile: (terrain.reach_needed(tile, spot) > 2, costs[tile])),
                f"Beside {board.name(enemy)}",
            )
    yield from _firing_spot(board, seat, costs, spots, others, stride)
    if not near:
        yield min(costs, key=terrain.walk(spots[0]).__getitem__), f"Towards {board.name(enemies[0])}"
    highest = max(costs, key=terrain.heights.__getitem__)
    if terrain.heights[highest] > terrain.heights[origin]:
        yield highest, "Highest ground"
    apart = DISTANCE[spots[0]]
    if apart[origin] <= _WITHIN_SHOT and not _is_hidden(terrain, origin, spots, others):
        for tile in costs:
            if _is_hidden(terrain, tile, spots, others):
                yield tile, "Out of sight"
                break
    farthest = max(costs, key=apart.__getitem__)
    if apart[farthest] > apart[origin]:
        yield farthest, f"Away from {board.name(enemies[0])}"


def _is_hidden(terrain: Terrain, tile: int, spots: list[int], others: list[int]) -> bool:
    for spot in spots:  # noqa: SIM110 - a generator would cost more than the lines of sight
        if not terrain.blockers(tile, spot, others):
            return False
    return True


def _firing_spot(
    board: Board, seat: int, costs: dict[int, int], spots: list[int], others: list[int], stride: int
) -> Iterator[tuple[int, str]]:
    """For each attack with no target now, the cheapest tile that gives it one and leaves the Will for it."""
    me, terrain = board.fighters[seat], board.terrain
    apart = DISTANCE[me.tile]
    for ability, cost in board.ready(me, reactions=False):
        reach, spare = ability.reach, me.will - cost
        if not spare or ability.target not in HOSTILE or ability.id not in me.loadout:
            continue
        near = [spot for spot in spots if apart[spot] <= reach + stride]
        if not near or any(board.can_aim(me.tile, spot, reach) for spot in near):
            continue
        firing = [
            (costs[tile], tile, spot)
            for spot in near
            for tile in around(spot, reach)
            if tile in costs and costs[tile] <= spare
        ]
        for _, tile, spot in sorted(firing):
            if terrain.reach_needed(tile, spot) <= reach and not terrain.blockers(tile, spot, others):
                yield tile, f"In reach for {ability.name}"
                break
