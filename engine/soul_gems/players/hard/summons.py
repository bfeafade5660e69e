"""Choosing an Upkeep's summons."""

from collections.abc import Iterator

from engine.soul_gems.content.board import (
    EMPTY,
    KINDS,
    TOUCHING,
    armies,
    coloured,
    king_of,
    mask_of,
    put,
    shelter,
    squares_in,
    squares_of,
    steps_to_promote,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.hard import supposed
from engine.soul_gems.players.hard.features import has_clear_run
from engine.soul_gems.players.hard.judge import Judge
from engine.soul_gems.players.hard.refuges import risks
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import State, summons_left

Summons = tuple[tuple[str, int], ...]
"""Each as (kind, square)."""

_MOST_SUMMONS = 3
"""At one go. Where more are allowed, they are chosen after the next roll of the dice."""
_BEAM = 3
_SQUARES, _LATER_SQUARES, _RUNNERS = 3, 2, 2
_SNUG = 4


def best_summons(state: State, judge: Judge, most: int) -> dict[Summons, State]:
    """The best few of different kinds, each with the position after it and a Pass.

    The best of each kind is built on, since a piece may need a guard.
    """
    settings = judge.settings
    beam: list[tuple[Summons, State]] = [((), state)]
    tried: list[tuple[Summons, State]] = []
    for _ in range(0 if state.me.broken else min(_MOST_SUMMONS, summons_left(state, settings))):
        found = [
            ((*summons, (kind, square)), supposed.summoned(before, kind, square, price, settings))
            for summons, before in beam
            for kind, square, price in _candidates(before, settings, _LATER_SQUARES if summons else _SQUARES)
        ]
        found.sort(key=lambda each: -judge.estimate(supposed.passed(each[1], settings)))
        by_kind: dict[str, tuple[Summons, State]] = {}
        for summons, after in found:
            by_kind.setdefault(summons[-1][0], (summons, after))
        beam = list(by_kind.values())[:_BEAM]
        tried += found
    choices = {summons: supposed.passed(after, settings) for summons, after in tried}
    kept, floor = dict[Summons, State](), judge.checked(supposed.passed(state, settings))
    while len(kept) < most and (best := judge.best(choices.items(), floor)[0]):
        kept[best] = choices[best]
        choices = {summons: end for summons, end in choices.items() if _kinds(summons) != _kinds(best)}
    return kept


def _kinds(summons: Summons) -> list[str]:
    return sorted(kind for kind, _ in summons)


def _candidates(state: State, settings: Settings, most: int) -> Iterator[tuple[str, int, int]]:
    """As (kind, square, price): each piece on its safest squares, and pawns wherever they have a job."""
    risk, board, souls = risks(state, settings), state.board, state.me.souls
    king, blocks = king_of(board, state.mover), _blocks(state)
    for kind in (kind for kind in KINDS if kind in souls):
        piece = coloured(kind, state.mover)
        if kind == "P":
            wanted = shelter(king) | blocks | _runs(state)
            for square in squares_in(armies(board)[state.mover] & ~squares_of(board, piece)):
                wanted |= TOUCHING[square]
        else:
            entries = risk.entries(piece, state.funds, _SNUG)
            safest = sorted((price + risk.at(piece, square), square) for square, price in entries.items())
            wanted = mask_of(square for _, square in safest[:most])
            wanted |= 0 if "P" in souls else TOUCHING[king] | blocks
        prices = costs.summon_costs(piece, risk.threats.taken, settings)
        for square in squares_in(wanted & ~risk.threats.taken):
            if square in prices and prices[square] <= state.funds:
                yield kind, square, prices[square]


def _blocks(state: State) -> int:
    """The squares in front of enemy pawns that could promote next turn."""
    pawn, step = ("P", 8) if state.mover else ("p", -8)
    pawns = squares_in(squares_of(state.board, pawn))
    return mask_of(square + step for square in pawns if steps_to_promote(pawn, square) <= 2)


def _runs(state: State) -> int:
    """The squares on the fourth rank with a clear run that are furthest from the other King."""
    board, pawn = state.board, coloured("P", state.mover)
    rank = range(32, 40) if state.mover else range(24, 32)
    squares = reversed(rank) if king_of(board, 1 - state.mover) % 8 < 4 else rank
    clear = [s for s in squares if board[s] == EMPTY and has_clear_run(put(board, s, pawn), s)]
    return mask_of(clear[:_RUNNERS])
