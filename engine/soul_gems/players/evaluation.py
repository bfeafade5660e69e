"""How likely a position is to be won, for where a search stops."""

from math import exp, sqrt

from engine.soul_gems.board import EMPTY, LETTERS, armies, squares_in, worth, worth_on_board
from engine.soul_gems.options import Variant
from engine.soul_gems.planning.captures import steps_to_promote
from engine.soul_gems.planning.chances import turns_to_win
from engine.soul_gems.planning.king import best_assault
from engine.soul_gems.planning.style import Style
from engine.soul_gems.players.defence import danger
from engine.soul_gems.state import State

_STYLE = Style(second_looks=4)

# A logistic regression on simulated matches. Each trait has a weight for the mover, then for the other side.
_BIAS = 0.09
_WEIGHTS = {
    "assault": (0.15, -0.12),
    "sure assault": (2.57, -1.02),
    "funds": (0.45, -0.36),
    "race": (0.95, -1.24),
    "souls": (0.51, -0.55),
    "captives": (0.20, -0.26),
    "army": (0.40, -0.32),
    "cracks": (-1.71, 1.78),
    "broken": (-1.57, 1.63),
}


def traits(state: State, colour: int, assault_chance: float) -> dict[str, float]:
    guardian, board = state.guardians[colour], state.board
    pieces, pawn = armies(board)[colour], LETTERS[colour][-1]
    steps = [
        steps_to_promote(pawn, square)
        for square in squares_in(pieces)
        if board[square] == pawn and board[square + (-8 if colour else 8)] == EMPTY
    ]
    # A pawn about to promote counts for less than a queen, or the search would put promotion off for ever.
    promise = sum(step <= 2 for step in steps) * (6 if colour == state.mover else 2)
    mine, theirs = turns_to_win(state, colour), turns_to_win(state, 1 - colour)
    return {
        "assault": assault_chance,
        "sure assault": assault_chance**4,
        "funds": sqrt(guardian.lp + guardian.sp) / 10,
        "race": min(4, max(0, theirs - mine)) / (1 + mine),
        "souls": worth(guardian.souls) / 10,
        "captives": sqrt(worth(guardian.captives)) / 3,
        "army": (worth_on_board(board, colour) + promise) / 10,
        "cracks": guardian.cracks / 4,
        "broken": guardian.broken * (1 - guardian.mends / 4),
    }


def both_traits(state: State, variant: Variant) -> tuple[dict[str, float], dict[str, float]]:
    raid = best_assault(state, variant, _STYLE.second_looks)
    mover = traits(state, state.mover, raid.chance if raid else 0)
    return mover, traits(state, 1 - state.mover, danger(state, variant, _STYLE))


def prospects(state: State, variant: Variant, colour: int) -> float:
    """A colour's chance of winning, from the start of either side's turn or the end of the match."""
    if state.winner is not None:
        return float(state.winner == colour)
    mover, other = both_traits(state, variant)
    score = _BIAS + sum(
        ours * mover[name] + theirs * other[name] for name, (ours, theirs) in _WEIGHTS.items()
    )
    chance = 1 / (1 + exp(-score))
    return chance if colour == state.mover else 1 - chance
