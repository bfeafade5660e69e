"""Moving into reach: from which tiles an ability finds a character, and the cheapest of them."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.cataclysm import stats
from engine.cataclysm.board import Board
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.grid import DISTANCE, around
from engine.cataclysm.state import ENEMIES

SEPARATOR = "/"


class Approach(NamedTuple):
    """A move, and then an attack on an enemy that it could not reach before."""

    ability: Ability
    victim: int
    tile: int
    cost: int
    """Of the move alone."""

    def token(self, board: Board) -> str:
        return f"{self.ability.id}{SEPARATOR}{board.fighters[self.victim].character}"


def is_attack(board: Board, ability: Ability) -> bool:
    """A card aimed at enemies, or a Talent that deals damage."""
    return ability.target in HOSTILE and (ability.id in board.book.cards or ability.power > 0)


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
    spare, free = me.will - stats.cost(board.book, me, ability), stats.free_steps(board.book, me)
    apart, span = DISTANCE[spot], ability.reach + ability.radius
    if (
        spare < 1
        or spare + free < 1
        or apart[me.tile] > span + spare + free
        or finds(board, seat, ability, me.tile, victim)
    ):
        return None
    walk = board.terrain.walk(me.tile)
    if min(map(walk.__getitem__, around(spot, span))) > spare + free:
        return None
    best: tuple[int, int, int, int] | None = None
    for tile, path in _cheapest_first(board, seat, spare + free):
        cost = path - free if path > free else 1
        if best and cost > best[0]:
            break
        if apart[tile] <= span and tile not in board.occupied:
            rank = (cost, -heights[tile], -apart[tile], tile)
            if (best is None or rank < best) and finds(board, seat, ability, tile, victim):
                best = rank
    return Approach(ability, victim, best[-1], best[0]) if best else None


def _cheapest_first(board: Board, seat: int, budget: int) -> Iterator[tuple[int, int]]:
    """Tiles with the costs of their paths. Enemies can bar only those that are farther off than they are."""
    origin = board.occupied[seat]
    walk = board.terrain.walk(origin)
    unbarred = min([walk[board.occupied[enemy]] for enemy in board.standing(ENEMIES[seat])])
    yield from board.terrain.paths(origin, min(budget, unbarred)).items()
    for tile, path in board.paths(seat).items() if budget > unbarred else ():
        if unbarred < path <= budget:
            yield tile, path


def approaches(board: Board, seat: int) -> Iterator[Approach]:
    for ability, _ in board.ready(board.fighters[seat], reactions=False) if not board.so_far.moved else ():
        for victim in board.standing(ENEMIES[seat]) if is_attack(board, ability) else ():
            if found := cheapest(board, seat, ability, victim):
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
    me, found = board.fighters[seat], dict[int, list[Ability]]()
    terrain, blocking = board.terrain, [at for at in board.occupied if at != me.tile]
    sights: dict[tuple[int, int], bool] = {}
    for ability, price in board.ready(me, reactions=False):
        if not is_attack(board, ability) and (ability.target != "ally" or ability.id not in me.loadout):
            continue
        span, spare, tiles = ability.reach + ability.radius, me.will - price, set()
        for other in board.candidates(seat, ability):
            spot = board.occupied[other]
            if other == seat or DISTANCE[me.tile][spot] > span + stride:
                continue
            for tile in around(spot, span):
                if costs.get(tile, 99) > spare or tile in tiles:
                    continue
                if (tile, spot) not in sights:
                    sights[tile, spot] = not terrain.blockers(tile, spot, blocking)
                if sights[tile, spot] and (
                    terrain.reach_needed(tile, spot) <= ability.reach
                    or (ability.radius and finds(board, seat, ability, tile, other))
                ):
                    tiles.add(tile)
                    found.setdefault(tile, []).append(ability)
    return found
