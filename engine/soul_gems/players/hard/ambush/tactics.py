"""Ways to open a turn that `normal` overlooks. Each adds to a draft, and `hard` finds out if it pays."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.soul_gems.content.board import (
    CAMP,
    EMPTY,
    HOMES,
    NAMES,
    SIGHT,
    TOUCHING,
    armies,
    coloured,
    king_of,
    put,
    shelter,
    squares_in,
)
from engine.soul_gems.players.captures import theft
from engine.soul_gems.players.deployment import deployments_for, march, summon_for
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.forces import Forces
from engine.soul_gems.players.style import ALL_OUT
from engine.soul_gems.rules.danger import king_assault

Tactic = Callable[[Draft], None]

_FAINT_HOPE = 0.3
_BREACH_PRIZE = 200


def steal_guard(draft: Draft) -> None:
    """Steal one of the King's guards, with the pieces for an assault standing by."""
    state, plans = draft.state, []
    guards = (
        shelter(king_of(state.board, 1 - state.mover))
        & armies(state.board)[1 - state.mover]
        & ~state.resisted
    )
    for guard in squares_in(guards):
        unguarded = replace(state, board=put(state.board, guard, EMPTY))
        raid = king_assault(unguarded, draft.settings)
        if raid and raid.chance > _FAINT_HOPE:
            forces = Forces(state, draft.settings, ALL_OUT)
            forces.reserve(raid)
            if steal := theft(forces, guard, _BREACH_PRIZE, state.funds - raid.assault.least_cost):
                plans.append((steal, raid))
    if plans:
        steal, raid = max(plans, key=lambda plan: plan[0].chance * plan[1].chance)
        thieves = deployments_for(state, steal)
        summon_for(draft, thieves)
        for part in raid.parts:
            if part.summoned:
                draft.add(
                    "It joins the assault that follows the steal.", "summon", part.summoned, NAMES[part.start]
                )
        march(draft, thieves)
        draft.add("Stealing this guard opens a way to the King.", "steal", NAMES[steal.target])


def block_queen(draft: Draft) -> None:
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


def bar_knights(draft: Draft) -> None:
    """Fill the squares from which a knight could reach the King."""
    squares = SIGHT["N"][king_of(draft.state.board, draft.state.mover)]
    _wall(draft, squares, "A pawn there keeps their knights off your King.")


def wall(draft: Draft) -> None:
    squares = TOUCHING[king_of(draft.state.board, draft.state.mover)]
    _wall(draft, squares, "A pawn there closes a line to your King.")


def pass_turn(draft: Draft) -> None:
    draft.add("Passing gains LP and risks nothing.", "pass")
