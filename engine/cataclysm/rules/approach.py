"""Moving into reach: from which tiles an ability finds a character, the cheapest, and the highest."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.cataclysm.content.grid import DISTANCE, around
from engine.cataclysm.content.schema import HOSTILE, Ability
from engine.cataclysm.content.spelling import SEPARATOR
from engine.cataclysm.content.terrain import FAR
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import ENEMIES


class Approach(NamedTuple):
    """A move, and then an attack on an enemy that it could not reach before, or not hit as hard."""

    ability: Ability
    victim: int
    tile: int
    cost: int
    """Of the move alone."""

    def token(self, board: Board) -> str:
        return f"{self.ability.id}{SEPARATOR}{board.fighters[self.victim].character}"


def is_attack(board: Board, ability: Ability) -> bool:
    """A card aimed at enemies, or a Talent that deals damage."""
    return ability.target in HOSTILE and (ability.id in board.settings.cards or ability.power > 0)


def finds(board: Board, seat: int, ability: Ability, tile: int, other: int) -> bool:
    """Whether the ability could affect another character, were its user on this tile."""
    terrain, spot = board.terrain, board.occupied[other]
    if DISTANCE[tile][spot] > ability.reach + ability.radius:
        return False
    blocking = [at for at in board.occupied if at != board.occupied[seat]]
    if terrain.blockers(tile, spot, blocking):
        return False
    for centre in around(spot, ability.radius):
        near = terrain.can_stand(centre) and terrain.reach_needed(tile, centre) <= ability.reach
        if near and (centre == spot or not terrain.blockers(tile, centre, blocking)):
            return True
    return False


def cheapest(board: Board, seat: int, ability: Ability, victim: int) -> Approach | None:
    """By the cheapest move that leaves the Will for it; of equals the highest, then the farthest off."""
    me, spot, heights = board.fighters[seat], board.occupied[victim], board.terrain.heights
    spare, free = me.will - stats.cost(board.settings, me, ability), stats.free_steps(board.settings, me)
    apart, span = DISTANCE[spot], ability.reach + ability.radius
    if (
        spare < 1
        or spare + free < 1
        or apart[me.tile] > span + spare + free
        or finds(board, seat, ability, me.tile, victim)
    ):
        return None
    walk, budget = board.terrain.walk(me.tile), spare + free

    def best_of(paths: list[tuple[int, int]]) -> Approach | None:
        ranked = [
            (path - free if path > free else 1, -heights[tile], -apart[tile], tile) for tile, path in paths
        ]
        for cost, _, _, tile in sorted(ranked):
            if tile not in board.occupied and finds(board, seat, ability, tile, victim):
                return Approach(ability, victim, tile, cost)
        return None

    found = best_of([(tile, walk[tile]) for tile in around(spot, span) if walk[tile] <= budget])
    # Enemies can lengthen only a path to a tile that is farther off than they are.
    if found and any(
        walk[board.occupied[enemy]] < walk[found.tile] for enemy in board.standing(ENEMIES[seat])
    ):
        return best_of([(tile, path) for tile, path in board.paths(seat).items() if path <= budget])
    return found


def highest(board: Board, seat: int, ability: Ability, victim: int) -> Approach | None:
    """By the cheapest move to where height adds the most (C24), if staying or `cheapest` would add less."""
    me, spot = board.fighters[seat], board.occupied[victim]
    spare, apart = me.will - stats.cost(board.settings, me, ability), DISTANCE[spot]
    if not board.settings.height_percent or not ability.effect("damage"):
        return None
    if finds(board, seat, ability, me.tile, victim):
        easiest = me.tile
    elif found := cheapest(board, seat, ability, victim):
        easiest = found.tile
    else:
        return None
    heights, span = board.terrain.heights, ability.reach + ability.radius
    ranked = [
        (-board.edge(tile, spot), cost, -heights[tile], -apart[tile], tile)
        for tile, cost in board.destinations(seat).items()
        if cost <= spare and apart[tile] <= span and heights[tile] > heights[easiest]
    ]
    for less, cost, *_, tile in sorted(ranked):
        if -less > board.edge(easiest, spot) and finds(board, seat, ability, tile, victim):
            return Approach(ability, victim, tile, cost)
    return None


WAYS = {"approach": cheapest, "climb": highest}
"""By verb, how the tile of a move and attack is chosen."""


def approaches(board: Board, seat: int, verb: str = "approach") -> Iterator[Approach]:
    for ability, _ in board.ready(board.fighters[seat], reactions=False) if not board.so_far.moved else ():
        for victim in board.standing(ENEMIES[seat]) if is_attack(board, ability) else ():
            if found := WAYS[verb](board, seat, ability, victim):
                yield found


def aim_on_arrival(board: Board, seat: int, approach: Approach) -> int:
    """On a board where the move has been made. An area takes the centre that catches the most."""
    ability, victim, tile = approach.ability, approach.victim, approach.tile
    if ability.target != "area":
        return victim if ability.target == "enemy" else seat
    centres = [
        centre
        for centre in around(board.occupied[victim], ability.radius)
        if board.terrain.can_stand(centre) and board.can_aim(tile, centre, ability.reach)
    ]
    return max(centres, key=lambda centre: len(board.affected(seat, ability, tile, centre)))


def cards_in_reach(board: Board, seat: int, costs: dict[int, int], stride: int) -> dict[int, list[Ability]]:
    """By destination, none more than `stride` away: the abilities with a target there, and the Will left."""
    me, terrain = board.fighters[seat], board.terrain
    blocking, found = [at for at in board.occupied if at != me.tile], dict[int, list[Ability]]()
    needs: dict[int, dict[int, int]] = {}
    for ability, price in board.ready(me, reactions=False):
        if not is_attack(board, ability) and (ability.target != "ally" or ability.id not in me.loadout):
            continue
        span, spare, tiles = ability.reach + ability.radius, me.will - price, set()
        for other in board.candidates(seat, ability) if spare else ():
            spot = board.occupied[other]
            apart = DISTANCE[spot]
            if other == seat or apart[me.tile] > span + stride:
                continue
            known = needs.setdefault(other, {})
            for tile in [at for at, cost in costs.items() if cost <= spare and apart[at] <= span]:
                if tile not in known:
                    is_hidden = terrain.blockers(tile, spot, blocking)
                    known[tile] = FAR if is_hidden else terrain.reach_needed(tile, spot)
                needed = known[tile]
                if needed <= ability.reach or (
                    ability.radius and needed < FAR and finds(board, seat, ability, tile, other)
                ):
                    tiles.add(tile)
        for tile in tiles:
            found.setdefault(tile, []).append(ability)
    return found
