"""Putting roles into an order in which they can be played."""

from collections.abc import Sequence
from itertools import product

from engine.soul_gems.content.board import BETWEEN, HOMES, mask_of, squares_in
from engine.soul_gems.rules.compounds.assault import Part
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.search.roles import Role, Roles
from engine.soul_gems.rules.state import NOWHERE

_HOMES = sum(HOMES.values())
_STEPS_TRIED = 4


def order_of_march(roles: Roles, chosen: Sequence[Role], target: int) -> list[Part] | None:
    """The parts of an assault, with own pieces stepping aside where they must; None if there is no order."""
    waiting: dict[Part, tuple[int, int]] = {}
    needed = starts = 0
    # Starting squares are filled last, which keeps the other summons' prices low.
    for role in sorted(chosen, key=lambda role: role.summoned and _HOMES >> role.start & 1):
        kind = role.piece.upper() if role.summoned else ""
        screen = NOWHERE if role.victim == target else role.victim
        cleared_first = 0 if role.victim == target else role.line & roles.enemies
        waiting[Part(kind, role.start, role.square, screen)] = role.route, cleared_first
        needed |= role.route | role.line | 1 << role.square
        starts |= 1 << role.start
    taken, leaving = roles.taken | starts, mask_of(role.start for role in chosen if role.route)
    blockers = needed & roles.loose & ~starts
    choices, pending = [], list(squares_in(blockers))
    for blocker in pending:
        steps = _steps_aside(roles, blocker, taken, leaving | blockers, needed)
        if not steps:
            # It is hemmed in, so whatever closes its cheapest way out steps aside as well.
            steps = _steps_aside(roles, blocker, taken, leaving | roles.loose & ~starts, needed)[:1]
            more = sum(route for _, route in steps) & taken & ~(leaving | blockers)
            pending += squares_in(more)
            blockers |= more
        choices.append(steps)
    orders = (
        _ordered(waiting | {part: (route, 0) for part, route in steps}, taken) for steps in product(*choices)
    )
    return next(filter(None, orders), None)


def _steps_aside(roles: Roles, start: int, taken: int, leaving: int, needed: int) -> list[tuple[Part, int]]:
    """The few cheapest, each with its route. Of two as cheap, the one that waits for nobody comes first."""
    piece = roles.state.board[start]
    fares = moves(piece, start, taken & ~leaving, roles.settings)
    routes = {s: 1 << s | (0 if piece in "Nn" else BETWEEN[start][s]) for s in fares if not needed >> s & 1}
    squares = sorted(routes, key=lambda square: (fares[square], routes[square] & taken))[:_STEPS_TRIED]
    return [(Part("", start, square, aside=True), routes[square]) for square in squares]


def _ordered(waiting: dict[Part, tuple[int, int]], taken: int) -> list[Part] | None:
    """Each part has its route, and the screens that must be named before it, as they fall in that order."""
    parts, named = [], 0
    while waiting:
        for part, (route, screens) in waiting.items():
            stops_others = route and any(
                other is not part and way >> part.square & 1 for other, (way, _) in waiting.items()
            )
            if not (route & taken or screens & ~named or stops_others):
                break
        else:
            return None
        del waiting[part]
        parts.append(part)
        taken = taken & ~(1 << part.start) | 1 << part.square
        named |= 0 if part.screen == NOWHERE else 1 << part.screen
    return parts
