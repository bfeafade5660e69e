"""Ways to open a turn that `normal` overlooks. Each adds to a draft, and `hard` finds out if it pays."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.soul_gems.board import (
    CAMP,
    EMPTY,
    HOMES,
    NAMES,
    SIGHT,
    TOUCHING,
    armies,
    coloured,
    put,
    squares_in,
)
from engine.soul_gems.players.assault import ALL_OUT, assault
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.errands import errands_of, march, summon_for
from engine.soul_gems.players.muster import Muster
from engine.soul_gems.players.raids import king_of, posts_of, shelter, theft

Gambit = Callable[[Draft], None]

_SECOND_LOOKS = 6
_FAINT_HOPE = 0.3
_BREACH_PRIZE = 200


def breach(draft: Draft) -> None:
    """Steal one of the King's guards, with the pieces for an assault standing by."""
    state, plans = draft.state, []
    guards = shelter(king_of(state, 1 - state.mover)) & armies(state.board)[1 - state.mover] & ~state.resisted
    for guard in squares_in(guards):
        unguarded = replace(state, board=put(state.board, guard, EMPTY))
        raid = assault(unguarded, draft.variant, _SECOND_LOOKS)
        if raid and raid.chance > _FAINT_HOPE:
            muster = Muster(unguarded, ALL_OUT)
            muster.state, muster.taken = state, muster.taken | 1 << guard
            for post in posts_of(raid):
                muster.claim(post)
            if steal := theft(muster, guard, _BREACH_PRIZE, state.funds - raid.outlay / 2):
                plans.append((steal, raid))
    if plans:
        steal, raid = max(plans, key=lambda plan: plan[0].chance * plan[1].chance)
        thieves = errands_of(state, steal)
        summon_for(draft, thieves + errands_of(state, raid))
        march(draft, thieves)
        draft.add("Stealing this guard opens a way to the King.", "steal", NAMES[steal.target])


def squat(draft: Draft) -> None:
    """Put a knight on the square that their queen must be summoned from."""
    state = draft.state
    home, knight = HOMES[coloured("Q", 1 - state.mover)].bit_length() - 1, coloured("N", state.mover)
    if "Q" not in state.foe.souls or state.board[home] != EMPTY:
        return
    why = f"With your knight on {NAMES[home]}, their queen cannot be summoned."
    if knight not in state.board:
        draft.add(why, "summon", "N", "g8" if state.mover else "g1")
    if knight in draft.state.board:
        draft.add(why, "move", NAMES[draft.state.board.index(knight)], NAMES[home])


def _wall(draft: Draft, squares: int, why: str) -> None:
    for square in squares_in(squares & CAMP[draft.state.mover]):
        draft.add(why, "summon", "P", NAMES[square])


def stable(draft: Draft) -> None:
    """Fill the squares from which a knight could reach the King."""
    squares = SIGHT["N"][king_of(draft.state, draft.state.mover)]
    _wall(draft, squares, "A pawn there keeps their knights off your King.")


def wall(draft: Draft) -> None:
    squares = TOUCHING[king_of(draft.state, draft.state.mover)]
    _wall(draft, squares, "A pawn there closes a line to your King.")


def strike(draft: Draft) -> None:
    draft.add("Every crack brings their Gem closer to breaking.", "break")


def rest(draft: Draft) -> None:
    draft.add("Passing gains LP and risks nothing.", "pass")
