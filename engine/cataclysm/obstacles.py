"""Why a tile cannot be walked to or aimed at, in a player's words."""

from engine.cataclysm import stats
from engine.cataclysm.content import Ability
from engine.cataclysm.field import Field
from engine.cataclysm.grid import DISTANCE, NAMES, around
from engine.cataclysm.state import ENEMIES
from engine.cataclysm.terrain import FAR, GROUND_NAMES
from engine.words import counted

OUT_OF_REACH = "out of reach"


def what_is_on(field: Field, tile: int) -> str:
    if tile in field.occupied:
        return f"{field.name(field.occupied.index(tile))} on {NAMES[tile]}"
    return f"the {GROUND_NAMES[field.terrain.heights[tile]]} on {NAMES[tile]}"


def why_not_free(field: Field, tile: int) -> str:
    if tile in field.occupied:
        return f"{field.name(field.occupied.index(tile))} stands on {NAMES[tile]}."
    return f"{NAMES[tile]} is a chasm."


def why_no_move(field: Field, seat: int, tile: int) -> str:
    if not field.is_free(tile):
        return why_not_free(field, tile)
    me = field.fighters[seat]
    path = field.terrain.paths(me.tile, FAR, [field.occupied[enemy] for enemy in ENEMIES[seat]]).get(tile)
    if path is None:
        return f"Enemies bar every path to {NAMES[tile]}."
    cost = max(1, path - stats.free_steps(field.book, me))
    return f"The cheapest path to {NAMES[tile]} costs {cost} Will; you have {me.will}."


def why_no_aim(field: Field, seat: int, ability: Ability, tile: int) -> str:
    """Whether reach, height or sight keeps an ability from a tile."""
    origin, target = field.occupied[seat], what_is_on(field, tile)
    target = target[0].upper() + target[1:]
    apart, needed = DISTANCE[origin][tile], field.terrain.reach_needed(origin, tile)
    has = f"{ability.name} has Reach {ability.reach}"
    if apart > ability.reach:
        return f"{target} is out of reach: {counted(apart, 'tile')} away, and {has}."
    if needed > ability.reach:
        gap = f"{counted(apart, 'tile')} away and {counted(needed - apart, 'level')} of height"
        return f"{target} is too high: {gap} need {needed}, and {has}."
    return why_unseen(field, origin, tile)


def why_unseen(field: Field, origin: int, tile: int) -> str:
    blockers = field.terrain.blockers(origin, tile, field.occupied)
    names = " and ".join(what_is_on(field, blocker) for blocker in blockers)
    verb = "blocks" if len(blockers) == 1 else "block"
    return f"You have no sight of {what_is_on(field, tile)}: {names} {verb} the line."


def nearest_candidate(field: Field, seat: int, ability: Ability) -> int | None:
    """The tile of the closest character that an ability is meant for."""
    tiles = [field.occupied[other] for other in field.candidates(seat, ability)]
    return min(tiles, key=DISTANCE[field.occupied[seat]].__getitem__, default=None)


def why_no_target(field: Field, seat: int, ability: Ability) -> str:
    if ability.target == "tile":
        return f"{ability.name} has no free tile in reach and sight."
    tile = nearest_candidate(field, seat, ability)
    if tile is None:
        return f"{ability.name} needs an ally."
    if _only_sight_spares(field, field.occupied[seat], ability, tile):
        return why_unseen(field, field.occupied[seat], tile)
    return why_no_aim(field, seat, ability, tile)


def _only_sight_spares(field: Field, origin: int, ability: Ability, tile: int) -> bool:
    """Whether an area, which spreads beyond its Reach, could cover a tile that cannot be seen."""
    if not ability.radius or field.sees(origin, tile):
        return False
    centres = filter(field.terrain.can_stand, around(tile, ability.radius))
    return any(field.terrain.reach_needed(origin, centre) <= ability.reach for centre in centres)


def cause_in_brief(field: Field, seat: int, ability: Ability) -> str:
    origin, tile = field.occupied[seat], nearest_candidate(field, seat, ability)
    if tile is None or ability.target == "tile":
        return "no target"
    if not _only_sight_spares(field, origin, ability, tile):
        if DISTANCE[origin][tile] > ability.reach:
            return OUT_OF_REACH
        if field.terrain.reach_needed(origin, tile) > ability.reach:
            return "target too high"
    return f"{NAMES[field.terrain.blockers(origin, tile, field.occupied)[0]]} blocks sight"
