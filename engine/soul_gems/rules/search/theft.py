"""The likeliest Soul Steal on one enemy."""

from collections.abc import Sequence

from engine.soul_gems.content.board import TOUCHING, promotes, squares_in
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.search.roles import Fighter, Roles, fighters
from engine.soul_gems.rules.state import MAIN_1, NOWHERE, State


def steal_chance(state: State, settings: Settings, target: int) -> float:
    """With as many pieces brought alongside as the mover can pay for, each by one move."""
    if state.phase > MAIN_1 or state.resisted >> target & 1:
        return 0.0
    roles, beside, offers = Roles(state, settings, target), 0, []
    for fighter in fighters(state, settings):
        if fighter.origin != NOWHERE and TOUCHING[target] >> fighter.origin & 1:
            beside += 1
        else:
            offers.append(_fares(roles, fighter, TOUCHING[target] & ~roles.taken))
    for thieves, travel in sorted(_cheapest(offers).items(), reverse=True):
        each = costs.steal_cost(beside + thieves, settings)
        if beside + thieves and each <= min(state.me.lp, state.me.sp) and travel + 2 * each <= state.funds:
            return costs.steal_odds(beside + thieves, settings)
    return 0.0


def _fares(roles: Roles, fighter: Fighter, squares: int) -> list[tuple[int, int]]:
    """The cheapest (price, square) by which a fighter can stand on one of the squares."""
    piece, origin = fighter.piece, fighter.origin
    if origin == NOWHERE:
        fares = [
            (way[0], square) for square in squares_in(squares) for way in roles.ways_in(piece, square)[:1]
        ]
    else:
        reach = moves(piece, origin, roles.taken, roles.settings) if roles.loose >> origin & 1 else {}
        waits = roles.settings.waits
        fares = [
            (reach[s], s) for s in squares_in(squares) if s in reach and not (waits and promotes(piece, s))
        ]
    return sorted(fares)[: costs.MOST_THIEVES]


def _cheapest(offers: Sequence[Sequence[tuple[int, int]]]) -> dict[int, int]:
    """By how many pieces come, each to a square of its own: the least that they cost."""
    prices = {0: 0}
    for fares in offers:
        for filled, price in list(prices.items()):
            for fare, square in fares if filled.bit_count() < costs.MOST_THIEVES else ():
                more = filled | 1 << square
                if more != filled:
                    prices[more] = min(price + fare, prices.get(more, price + fare))
    least: dict[int, int] = {}
    for filled, price in sorted(prices.items(), key=lambda item: item[1]):
        least.setdefault(filled.bit_count(), price)
    return least
