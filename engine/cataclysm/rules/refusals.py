"""Why a tile cannot be walked to or aimed at, in a player's words."""

from engine.cataclysm.content.grid import DISTANCE, NAMES, around
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.content.terrain import FAR, GROUND_NAMES
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES
from engine.core.words import counted


def what_is_on(board: Board, tile: int) -> str:
    if tile in board.occupied:
        return f"{board.name(board.occupied.index(tile))} on {NAMES[tile]}"
    return f"the {GROUND_NAMES[board.terrain.heights[tile]]} on {NAMES[tile]}"


def why_not_free(board: Board, tile: int) -> str:
    if tile in board.occupied:
        return f"{board.name(board.occupied.index(tile))} stands on {NAMES[tile]}."
    return f"{NAMES[tile]} is a chasm."


def why_no_move(board: Board, seat: int, tile: int) -> str:
    if not board.is_free(tile):
        return why_not_free(board, tile)
    me = board.fighters[seat]
    path = board.terrain.paths(me.tile, FAR, [board.occupied[enemy] for enemy in ENEMIES[seat]]).get(tile)
    if path is None:
        return f"Enemies bar every path to {NAMES[tile]}."
    cost = max(1, path - stats.free_steps(board.settings, me))
    return f"The cheapest path to {NAMES[tile]} costs {cost} Will; you have {me.will}."


def why_no_aim(board: Board, seat: int, ability: Ability, tile: int) -> str:
    """Whether reach, height or sight keeps an ability from a tile."""
    origin, target = board.occupied[seat], what_is_on(board, tile)
    target = target[0].upper() + target[1:]
    apart, needed = DISTANCE[origin][tile], board.terrain.reach_needed(origin, tile)
    has = f"{ability.name} has Reach {ability.reach}"
    if apart > ability.reach:
        return f"{target} is out of reach: {counted(apart, 'tile')} away, and {has}."
    if needed > ability.reach:
        gap = f"{counted(apart, 'tile')} away and {counted(needed - apart, 'level')} of height"
        return f"{target} is too high: {gap} need {needed}, and {has}."
    return why_unseen(board, origin, tile)


def why_unseen(board: Board, origin: int, tile: int) -> str:
    blockers = board.terrain.blockers(origin, tile, board.occupied)
    names = " and ".join(what_is_on(board, blocker) for blocker in blockers)
    verb = "blocks" if len(blockers) == 1 else "block"
    return f"You have no sight of {what_is_on(board, tile)}: {names} {verb} the line."


def nearest_candidate(board: Board, seat: int, ability: Ability) -> int | None:
    """The tile of the closest character that an ability is meant for."""
    tiles = [board.occupied[other] for other in board.candidates(seat, ability)]
    return min(tiles, key=DISTANCE[board.occupied[seat]].__getitem__, default=None)


def why_no_target(board: Board, seat: int, ability: Ability) -> str:
    if ability.target == "tile":
        return f"{ability.name} has no free tile in reach and sight."
    tile = nearest_candidate(board, seat, ability)
    if tile is None:
        return f"{ability.name} needs an ally."
    if _only_sight_spares(board, board.occupied[seat], ability, tile):
        return why_unseen(board, board.occupied[seat], tile)
    return why_no_aim(board, seat, ability, tile)


def _only_sight_spares(board: Board, origin: int, ability: Ability, tile: int) -> bool:
    """Whether an area, which spreads beyond its Reach, could cover a tile that cannot be seen."""
    if not ability.radius or board.sees(origin, tile):
        return False
    centres = filter(board.terrain.can_stand, around(tile, ability.radius))
    return any(board.terrain.reach_needed(origin, centre) <= ability.reach for centre in centres)


def cause_in_brief(board: Board, seat: int, ability: Ability) -> str:
    origin, tile = board.occupied[seat], nearest_candidate(board, seat, ability)
    if tile is None or ability.target == "tile":
        return "no target"
    if not _only_sight_spares(board, origin, ability, tile):
        if DISTANCE[origin][tile] > ability.reach:
            return "out of reach"
        if board.terrain.reach_needed(origin, tile) > ability.reach:
            return "target too high"
    return f"{NAMES[board.terrain.blockers(origin, tile, board.occupied)[0]]} blocks sight"
