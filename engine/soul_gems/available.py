"""Which pieces can afford to act. These are generators, so asking "is there any?" is cheap."""

from collections.abc import Iterator

from engine.soul_gems import costs
from engine.soul_gems.board import (
    FIRST_STEPS,
    HOMES,
    JUMP,
    KINDS,
    LETTERS,
    SIGHT,
    TOUCHING,
    VALUE,
    armies,
    coloured,
    occupied,
    squares_in,
    targets,
)
from engine.soul_gems.state import END, MAIN_2, State


def summonable(state: State) -> Iterator[str]:
    """Kinds of piece."""
    me, free = state.me, ~occupied(state.board)
    most = -1 if me.broken else me.lp + me.sp - costs.SUMMON_FEE
    for kind in KINDS:
        if VALUE[kind] <= most and kind in me.souls and HOMES[coloured(kind, state.mover)] & free:
            yield kind


def movers(state: State) -> Iterator[int]:
    board, funds, sides = state.board, state.funds, armies(state.board)
    free = ~(sides[0] | sides[1])
    barred = state.resisted | state.moved if state.phase == MAIN_2 else state.resisted
    for origin in squares_in(sides[state.mover] & ~barred):
        piece = board[origin]
        if FIRST_STEPS[piece][origin] & free and funds >= (JUMP if piece in "Nn" else VALUE[piece] + 1):
            yield origin


def stealable(state: State) -> Iterator[int]:
    """The squares of enemy pieces, then of the mover's own."""
    board, sides, me = state.board, armies(state.board), state.me
    mine, needed = sides[state.mover], max(1, 8 - min(me.lp, me.sp))
    own = TOUCHING[board.index(LETTERS[state.mover][0])] & mine
    for candidates in (sides[1 - state.mover], own):
        for target in squares_in(candidates & ~state.resisted):
            if (TOUCHING[target] & mine).bit_count() >= needed and board[target] not in "Kk":
                yield target


def attackers(state: State) -> Iterator[int]:
    board, sides = state.board, armies(state.board)
    enemies = sides[1 - state.mover]
    for origin in squares_in(sides[state.mover] & ~(state.resisted | state.spent)):
        if (state.passant or SIGHT[board[origin]][origin] & enemies) and attacks_from(state, origin):
            yield origin


def attacks_from(state: State, origin: int) -> list[tuple[int, int]]:
    """Each as (target, cost)."""
    piece, sides, funds = state.board[origin], armies(state.board), state.funds
    enemies = sides[1 - state.mover] & ~state.resisted
    return [
        (target, cost)
        for target in targets(piece, origin, enemies, sides[0] | sides[1], state.passant)
        if (cost := costs.attack_cost(piece, origin, target)) <= funds
    ]


def teleporters(state: State) -> Iterator[int]:
    board, funds, sides = state.board, state.funds, armies(state.board)
    taken = sides[0] | sides[1]
    barred = state.resisted | state.moved if state.phase == END else state.resisted
    for origin in squares_in(0 if state.me.broken else sides[state.mover] & ~barred):
        piece = board[origin]
        if piece not in "Kk" and funds >= VALUE[piece] + costs.SUMMON_FEE:
            for square, cost in costs.summon_costs(piece, taken ^ 1 << origin).items():
                if not taken >> square & 1:
                    if cost <= funds:
                        yield origin
                    break
