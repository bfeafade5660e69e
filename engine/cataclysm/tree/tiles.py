"""Choosing among many tiles: a few by intent, and the rest by height."""

from collections.abc import Iterator

from engine.cataclysm.content.grid import BESIDE, DISTANCE, NAMES, SIZE, around
from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.content.terrain import GROUND_NAMES, Terrain
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.approach import approaches
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES
from engine.core.contract import Option, Step

_MOST_INTENTS = 4
_FEW = 7
_WITHIN_SHOT = 12


def moves(board: Board, seat: int) -> Step:
    prompt = f"Move where? You have {board.fighters[seat].will} Will."
    options = _options(board, seat, board.destinations(seat), board.stride(seat))
    return Step(options, prompt=prompt, title="Move where?")


def blinks(board: Board, seat: int, ability: Ability) -> Step:
    cost = stats.cost(board.settings, board.fighters[seat], ability)
    options = _options(board, seat, dict.fromkeys(board.aims(seat, ability), cost), ability.reach)
    prompt = f"{ability.name} to where? It does not use up your move."
    return Step(options, prompt=prompt, title=f"{ability.name} to where?")


def _options(board: Board, seat: int, costs: dict[int, int], stride: int) -> tuple[Option, ...]:
    """No tile of `costs` is more than `stride` away."""

    def option(tile: int, label: str, group: str = "") -> Option:
        return Option(NAMES[tile], label, costs[tile], price=str(costs[tile]), final=True, group=group)

    likely = likely_tiles(board, seat, costs, stride)
    options = [option(tile, f"{intent}: {NAMES[tile]}") for tile, intent in likely.items()]
    heights = board.terrain.heights
    for tile in sorted(costs.keys() - likely.keys(), key=lambda tile: (-heights[tile], tile % SIZE, tile)):
        label = f"{NAMES[tile]}, {GROUND_NAMES[heights[tile]]}" if heights[tile] else NAMES[tile]
        group = "High ground" if heights[tile] else "Low ground"
        options.append(option(tile, label, group if len(costs) > _FEW else ""))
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
    shot = max(
        (each for each in approaches(board, seat, "climb") if costs.get(each.tile) == each.cost),
        key=lambda each: (terrain.heights[each.tile], -each.cost),
        default=None,
    )
    if shot:
        yield shot.tile, "High shot"
    for enemy, spot in zip(enemies, spots, strict=True):
        if beside := [tile for tile in BESIDE[spot] if tile in costs]:
            near = True
            yield (
                min(beside, key=lambda tile: (terrain.reach_needed(tile, spot) > 2, costs[tile])),
                f"By {board.name(enemy)}",
            )
    yield from _firing_spot(board, seat, costs, spots, others, stride)
    if not near:
        yield min(costs, key=terrain.walk(spots[0]).__getitem__), "Closer"
    apart = DISTANCE[spots[0]]
    highest = max(costs, key=lambda tile: (terrain.heights[tile], -costs[tile] - apart[tile]))
    if terrain.heights[highest] > terrain.heights[origin]:
        yield highest, "Highest"
    if apart[origin] <= _WITHIN_SHOT and not _is_hidden(terrain, origin, spots, others):
        for tile in costs:
            if _is_hidden(terrain, tile, spots, others):
                yield tile, "Hidden"
                break
    farthest = max(costs, key=apart.__getitem__)
    if apart[farthest] > apart[origin]:
        yield farthest, "Away"


def _is_hidden(terrain: Terrain, tile: int, spots: list[int], others: list[int]) -> bool:
    return all(terrain.blockers(tile, spot, others) for spot in spots)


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
                yield tile, f"For {ability.name}"
                break
