"""Choosing among many tiles: a few by intent, and all of them by column and row."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from engine.cataclysm import stats
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.field import Field
from engine.cataclysm.grid import BESIDE, COLUMNS, DISTANCE, NAMES, SIZE, TILES, around
from engine.cataclysm.state import ENEMIES
from engine.cataclysm.terrain import GROUND_NAMES
from engine.contract import Option, Step

_MOST_INTENTS = 5
_FEW = 10
_WITHIN_SHOT = 12
_COLUMN_ORDER = tuple(tile % SIZE * SIZE + tile // SIZE for tile in TILES)
_HOW = "Go by intent, or pick a column and then a tile."


def moves(field: Field, seat: int) -> Step:
    will = field.fighters[seat].will
    prompt = f"You have {will} Will, and one move a turn. The board shows each tile's cost. {_HOW}"
    return Step(_options(field, seat, field.destinations(seat)), False, prompt)


def blinks(field: Field, seat: int, ability: Ability) -> Step:
    costs = dict.fromkeys(field.aims(seat, ability), stats.cost(field.book, field.fighters[seat], ability))
    prompt = f"{ability.name} takes you to a tile in reach and sight, and is not your move. {_HOW}"
    return Step(_options(field, seat, costs), False, prompt)


@lru_cache(maxsize=8192)
def _option(tile: int, height: int, cost: int, grouped: bool) -> Option:
    label = f"{NAMES[tile]}, {GROUND_NAMES[height]}" if height else NAMES[tile]
    group = f"Column {COLUMNS[tile % SIZE]}" if grouped else ""
    return Option(NAMES[tile], label, cost, None, f"{cost} Will", True, group=group)


def _options(field: Field, seat: int, costs: dict[int, int]) -> tuple[Option, ...]:
    heights, grouped = field.terrain.heights, len(costs) > _FEW
    options = {
        tile: _option(tile, heights[tile], costs[tile], grouped)
        for tile in sorted(costs, key=_COLUMN_ORDER.__getitem__)
    }
    named: dict[int, Option] = {}
    for tile, intent in _intents(field, seat, costs):
        if tile not in named:
            label = f"{intent}: {NAMES[tile]}"
            named[tile] = (
                replace(options[tile], shortcut=label) if grouped else replace(options[tile], label=label)
            )
            if len(named) == _MOST_INTENTS:
                break
    # A union keeps the order of its left side: columns stay sorted, or else intents come first.
    return tuple((options | named if grouped else named | options | named).values())


def _intents(field: Field, seat: int, costs: dict[int, int]) -> Iterator[tuple[int, str]]:
    """Tiles that a player is likely to want, each with the reason. `costs` is cheapest first."""
    origin, terrain = field.occupied[seat], field.terrain
    enemies = sorted(field.standing(ENEMIES[seat]), key=lambda enemy: DISTANCE[origin][field.occupied[enemy]])
    spots = [field.occupied[enemy] for enemy in enemies]
    others = [tile for tile in field.occupied if tile != origin]
    near = False
    for enemy, spot in zip(enemies, spots, strict=True):
        if beside := [tile for tile in BESIDE[spot] if tile in costs]:
            near = True
            yield (
                min(beside, key=lambda tile: (terrain.reach_needed(tile, spot) > 2, costs[tile])),
                f"Beside {field.name(enemy)}",
            )
    yield from _firing_spot(field, seat, costs, spots, others)
    if not near:
        yield min(costs, key=terrain.walk(spots[0]).__getitem__), f"Towards {field.name(enemies[0])}"
    highest = max(costs, key=terrain.heights.__getitem__)
    if terrain.heights[highest] > terrain.heights[origin]:
        yield highest, "Highest ground"
    apart = DISTANCE[spots[0]]
    if apart[origin] <= _WITHIN_SHOT and any(field.sees(origin, spot) for spot in spots):
        for tile in costs:
            if all(terrain.blockers(tile, spot, others) for spot in spots):
                yield tile, "Out of sight"
                break
    farthest = max(costs, key=apart.__getitem__)
    if apart[farthest] > apart[origin]:
        yield farthest, f"Away from {field.name(enemies[0])}"


def _firing_spot(
    field: Field, seat: int, costs: dict[int, int], spots: list[int], others: list[int]
) -> Iterator[tuple[int, str]]:
    """For each attack with no target now, the cheapest tile that gives it one and leaves the Will for it."""
    me, terrain = field.fighters[seat], field.terrain
    for ability, cost in field.ready(me, reactions=False):
        reach, spare = ability.reach, me.will - cost
        if ability.target not in HOSTILE or ability.id not in me.loadout:
            continue
        if any(field.can_aim(me.tile, spot, reach) for spot in spots):
            continue
        firing = [
            tile
            for spot in spots
            for tile in costs.keys() & around(spot, reach)
            if costs[tile] <= spare
            and terrain.reach_needed(tile, spot) <= reach
            and not terrain.blockers(tile, spot, others)
        ]
        if firing:
            yield min(sorted(firing), key=costs.__getitem__), f"In reach for {ability.name}"
