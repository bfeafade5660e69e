"""How likely a position is to be won, for where a search stops."""

from math import exp, sqrt

from engine.soul_gems.board import EMPTY, LETTERS, armies, squares_in, worth, worth_on_board
from engine.soul_gems.effects import Variant
from engine.soul_gems.players.chances import turns_to_win
from engine.soul_gems.players.defence import danger
from engine.soul_gems.players.muster import Muster
from engine.soul_gems.players.raids import assault, king_of, shelter, steps_to_promote
from engine.soul_gems.players.style import Style
from engine.soul_gems.state import KING_HEALTH, State

# A logistic regression on simulated matches. Each trait has a weight for the mover, then for the other side.
_BIAS = -0.01
_WEIGHTS = {
    "assault": (0.53, -0.19),
    "sure assault": (2.05, -0.84),
    "funds": (0.44, -0.42),
    "race": (1.48, -1.40),
    "souls": (0.51, -0.50),
    "captives": (0.53, -0.57),
    "army": (0.34, -0.27),
    "cracks": (-1.69, 1.79),
    "broken": (-0.99, 0.78),
    "promoting": (0.64, -0.19),
    "guards": (0.06, -0.06),
    "wounds": (-0.64, 0.61),
}


def traits(state: State, colour: int, assault_chance: float) -> dict[str, float]:
    guardian, board, king = state.guardians[colour], state.board, king_of(state, colour)
    pieces, pawn = armies(board)[colour], LETTERS[colour][-1]
    steps = [
        steps_to_promote(pawn, square)
        for square in squares_in(pieces)
        if board[square] == pawn and board[square + (-8 if colour else 8)] == EMPTY
    ]
    mine, theirs = turns_to_win(state, colour), turns_to_win(state, 1 - colour)
    return {
        "assault": assault_chance,
        "sure assault": assault_chance**4,
        "funds": sqrt(guardian.lp + guardian.sp) / 10,
        "race": min(4, max(0, theirs - mine)) / (1 + mine),
        "souls": worth(guardian.souls) / 10,
        "captives": sqrt(worth(guardian.captives)) / 3,
        "army": worth_on_board(board, colour) / 10,
        "cracks": guardian.cracks / 4,
        "broken": guardian.broken * (1 - guardian.mends / 4),
        "promoting": sqrt(sum(step <= 2 for step in steps)),
        "guards": sqrt((shelter(king) & pieces).bit_count()),
        "wounds": state.damage_on(king) / KING_HEALTH,
    }


def both_traits(state: State, variant: Variant) -> tuple[dict[str, float], dict[str, float]]:
    raid = assault(Muster(state, Style()), variant)
    mover = traits(state, state.mover, raid.chance if raid else 0)
    return mover, traits(state, 1 - state.mover, danger(state, variant))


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
