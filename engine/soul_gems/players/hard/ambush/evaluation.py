"""How likely a position is to be won, for where the look-ahead stops."""

import tomllib
from functools import cache
from math import exp, sqrt

from engine.core.data import read_text
from engine.soul_gems.content.board import (
    EMPTY,
    LETTERS,
    armies,
    squares_in,
    steps_to_promote,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.defence import danger
from engine.soul_gems.rules.costs import worth, worth_on_board
from engine.soul_gems.rules.danger import king_assault
from engine.soul_gems.rules.race import turns_to_win
from engine.soul_gems.rules.state import Guardian, State


@cache
def fitted_weights() -> dict[str, list[float]]:
    return tomllib.loads(read_text("engine.soul_gems.players.hard.ambush", "weights.toml"))


def frailty(guardian: Guardian, settings: Settings) -> float:
    """From 0 for a Gem with no crack to 1 for one that the next will break."""
    return guardian.cracks / max(1, settings.numbers.cracks_to_break - 1)


def traits(state: State, colour: int, assault_chance: float, settings: Settings) -> dict[str, float]:
    guardian, board = state.guardians[colour], state.board
    pieces, pawn = armies(board)[colour], LETTERS[colour][-1]
    steps = [
        steps_to_promote(pawn, square)
        for square in squares_in(pieces)
        if board[square] == pawn and board[square + (-8 if colour else 8)] == EMPTY
    ]
    # A pawn about to promote counts for less than a queen, or the search would put promotion off for ever.
    promise = sum(step <= 2 for step in steps) * (6 if colour == state.mover else 2)
    mine, theirs = turns_to_win(state, colour, settings), turns_to_win(state, 1 - colour, settings)
    return {
        "assault": assault_chance,
        "sure_assault": assault_chance**4,
        "funds": sqrt(guardian.lp + guardian.sp) / 10,
        "race": min(4, max(0, theirs - mine)) / (1 + mine),
        "souls": worth(guardian.souls, settings) / 10,
        "captives": sqrt(worth(guardian.captives, settings)) / 3,
        "army": (worth_on_board(board, colour, settings) + promise) / 10,
        "cracks": frailty(guardian, settings),
        "broken": guardian.broken * (1 - guardian.mends / (settings.numbers.mends_to_repair + 1)),
    }


def both_traits(state: State, settings: Settings) -> tuple[dict[str, float], dict[str, float]]:
    raid = king_assault(state, settings)
    mover = traits(state, state.mover, raid.chance if raid else 0, settings)
    other = traits(state, 1 - state.mover, danger(state, settings), settings)
    return mover, other


def prospects(state: State, settings: Settings, colour: int, edge: float = 0) -> float:
    """A colour's chance of winning, from the start of either side's turn or the end of the match.

    `edge` is by how much it plays better than the other side, in log-odds.
    """
    if state.winner is not None:
        return float(state.winner == colour)
    mover, other = both_traits(state, settings)
    weights = fitted_weights()
    score = weights["bias"][0] + sum(
        weights[name][0] * mover[name] + weights[name][1] * other[name] for name in mover
    )
    return 1 / (1 + exp(-edge - (score if colour == state.mover else -score)))
