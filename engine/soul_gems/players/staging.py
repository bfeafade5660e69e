"""Placing pieces for the next turn's fight, in matches where new pieces wait."""

from itertools import takewhile

from msgspec.structs import replace

from engine.soul_gems.content.board import HOMES, NAMES, RAYS, SIGHT, coloured, king_of, named, occupied
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.captures import Approach, Capture, clear_and_strike, posts_of, weighed
from engine.soul_gems.players.defence import exposure, shifted
from engine.soul_gems.players.development import strength
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.forces import Forces
from engine.soul_gems.players.style import ALL_OUT, Style
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.state import State

_DETOUR = 12
"""About what a second move costs."""
_SQUARES_TRIED = 3


def line_up(draft: Draft, style: Style) -> None:
    """Once the army is strong enough, bring each piece within one move of its post in an assault."""
    state = draft.state
    if (
        not draft.settings.waits
        or strength(state, state.mover, draft.settings) < draft.settings.numbers.king_health
    ):
        return
    raid = _distant_assault(state, draft.settings)
    posts, kept = posts_of(raid) if raid and raid.chance >= style.nerve else [], 0
    for post in posts:
        kept |= post.line | 1 << post.square
    for post in posts:
        _approach(draft, post.unit.origin, post.square, kept)


def lie_in_wait(draft: Draft, style: Style) -> None:
    """Stand the queen where no one pawn can hide theirs from her, when theirs is summoned."""
    state, wanted = draft.state, round(style.vigil)
    queen, gate = coloured("Q", state.mover), HOMES[coloured("Q", 1 - state.mover)].bit_length() - 1
    origin = state.board.find(queen)
    if not wanted or origin < 0 or "Q" not in state.foe.souls:
        return
    taken = occupied(state.board) ^ 1 << origin
    rays = [set(takewhile(lambda square: not taken >> square & 1, ray)) for ray in RAYS[queen][gate]]

    def lines(square: int) -> int:
        posts = {square, *moves(queen, square, taken, draft.settings)}
        return min(wanted, sum(not posts.isdisjoint(ray) for ray in rays))

    now = lines(origin)
    prices = moves(queen, origin, taken, draft.settings, state.funds) if now < wanted else {}
    better = sorted((s for s in prices if lines(s) > now), key=lambda s: (-lines(s), prices[s]))
    for square in better[:_SQUARES_TRIED]:
        if _risk(draft, origin, square) <= exposure(state, draft.settings, origin):
            why = f"From {NAMES[square]} your queen has several ways to attack theirs when she is summoned."
            draft.add(why, "move", NAMES[origin], NAMES[square])
            return


def _distant_assault(state: State, settings: Settings) -> Capture | None:
    """The assault that could be made next turn, if every piece had two moves."""
    forces, king = Forces(state, settings, ALL_OUT, moving=False), king_of(state.board, 1 - state.mover)
    forces.units = [replace(unit, armed=True) for unit in forces.units]
    for unit in forces.units:
        near = moves(unit.piece, unit.origin, forces.taken, settings) if unit.piece not in "KkPp" else {}
        for stop in near if unit.piece not in "Nn" else ():
            onward = moves(unit.piece, stop, forces.taken ^ 1 << unit.origin, settings)
            unit.reach.update({square: cost + _DETOUR for square, cost in onward.items()})
        unit.reach.update({**near, unit.origin: 0})
    plans = (
        clear_and_strike(forces.fork(), settings, king, Approach(True, 0, forces.enemies, barred))
        for barred in (SIGHT["R"][king], 0)
    )
    purse = state.funds + costs.income(state.me, settings)
    raids = (weighed(state, settings, king, blows, purse) for blows in plans if blows)
    return max(raids, key=lambda raid: raid.chance, default=None)


def _approach(draft: Draft, origin: int, post: int, kept: int) -> None:
    state = draft.state
    piece, taken = state.board[origin], occupied(state.board)
    prices = moves(piece, origin, taken, draft.settings)
    if post == origin or post in prices:
        return
    onward = moves(piece, post, taken ^ 1 << origin, draft.settings)
    stops = [square for square in prices if square in onward and not kept >> square & 1]
    cheapest = sorted(stops, key=lambda square: prices[square] + onward[square])[:_SQUARES_TRIED]
    if cheapest:
        square = NAMES[min(cheapest, key=lambda square: _risk(draft, origin, square))]
        why = f"From {square} your {named(state.board, origin)} can join an assault on their King."
        draft.add(why, "move", NAMES[origin], square)


def _risk(draft: Draft, origin: int, square: int) -> float:
    return exposure(shifted(draft.state, origin, square), draft.settings, square)
