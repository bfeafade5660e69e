"""Which pieces can afford to act. These are generators, so asking "is there any?" is cheap."""

from collections.abc import Iterator

from engine.soul_gems.content.board import (
    FIRST_STEPS,
    HOMES,
    KINDS,
    LETTERS,
    SIGHT,
    TOUCHING,
    armies,
    coloured,
    occupied,
    squares_in,
    squares_of,
    targets,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.state import BATTLE, END, MAIN_1, MAIN_2, UPKEEP, State, summons_left


def summonable(state: State, settings: Settings) -> Iterator[str]:
    """Kinds of piece."""
    me, free = state.me, ~occupied(state.board)
    most = (
        -1 if me.broken or summons_left(state, settings) <= 0 else me.lp + me.sp - settings.numbers.summon_fee
    )
    for kind in KINDS:
        if settings.value[kind] <= most and kind in me.souls and HOMES[coloured(kind, state.mover)] & free:
            yield kind


def can_muster(state: State, settings: Settings) -> bool:
    """There is room for two summons, and the means for the first."""
    room = summons_left(state, settings)
    return room > 1 and len(state.me.souls) > 1 and next(summonable(state, settings), None) is not None


def marchers(state: State, settings: Settings) -> int:
    """The squares of pawns that can step forward."""
    if state.funds < costs.pawn_step(settings):
        return 0
    taken = occupied(state.board)
    barred = state.resisted | state.resting | (state.moved if state.phase == MAIN_2 else 0)
    blocked = taken << 8 if state.mover else taken >> 8
    return squares_of(state.board, LETTERS[state.mover][-1]) & ~(barred | blocked)


def can_march(state: State, settings: Settings) -> bool:
    has_pawns = state.board.count(LETTERS[state.mover][-1]) > 1
    return (
        has_pawns
        and state.funds >= 2 * costs.pawn_step(settings)
        and marchers(state, settings).bit_count() > 1
    )


def movers(state: State, settings: Settings) -> Iterator[int]:
    board, funds, sides = state.board, state.funds, armies(state.board)
    free = ~(sides[0] | sides[1])
    barred = state.resisted | state.moved if state.phase == MAIN_2 else state.resisted
    for origin in squares_in(sides[state.mover] & ~(barred | state.resting)):
        piece = board[origin]
        if FIRST_STEPS[piece][origin] & free and funds >= (
            settings.numbers.jump_price if piece in "Nn" else settings.value[piece] + 1
        ):
            yield origin


def stealable(state: State, settings: Settings) -> Iterator[int]:
    """The squares of enemy pieces, then of the mover's own."""
    board, sides, me = state.board, armies(state.board), state.me
    mine, needed = sides[state.mover], max(1, settings.numbers.steal_price - min(me.lp, me.sp))
    own = TOUCHING[board.index(LETTERS[state.mover][0])] & mine
    for candidates in (sides[1 - state.mover], own):
        for target in squares_in(candidates & ~state.resisted):
            if (TOUCHING[target] & mine & ~state.waiting).bit_count() >= needed and board[target] not in "Kk":
                yield target


def attackers(state: State, settings: Settings) -> Iterator[int]:
    board, sides = state.board, armies(state.board)
    enemies = sides[1 - state.mover]
    for origin in squares_in(sides[state.mover] & ~state.unable_to_attack):
        if (state.passant or SIGHT[board[origin]][origin] & enemies) and attacks_from(
            state, origin, settings
        ):
            yield origin


def can_attack(state: State, settings: Settings) -> bool:
    return state.phase <= BATTLE and next(attackers(state, settings), None) is not None


def attacks_from(state: State, origin: int, settings: Settings) -> list[tuple[int, int]]:
    """Each as (target, cost)."""
    piece, sides, funds = state.board[origin], armies(state.board), state.funds
    enemies = sides[1 - state.mover] & ~state.resisted
    return [
        (target, cost)
        for target in targets(piece, origin, enemies, sides[0] | sides[1], state.passant)
        if (cost := costs.attack_cost(piece, origin, target, settings)) <= funds
    ]


def first_attack(state: State, settings: Settings) -> tuple[int, int, int] | None:
    """As (origin, square, target): any attack that can be paid for, after at most one move."""
    board, funds, sides = state.board, state.funds, armies(state.board)
    taken, enemies = sides[0] | sides[1], sides[1 - state.mover] & ~state.resisted
    fixed = state.moved | state.resting if state.phase <= MAIN_1 else -1
    for origin in squares_in(sides[state.mover] & ~state.unable_to_attack):
        piece = board[origin]
        spare, sight = funds - settings.numbers.attack_price * settings.value[piece] - 1, SIGHT[piece]
        if spare < 0:
            continue
        places = (
            {}
            if fixed >> origin & 1 or not spare or piece in "Kk"
            else moves(piece, origin, taken, settings, spare)
        )
        for square, fare in ((origin, 0), *places.items()):
            if sight[square] & enemies or (state.passant and not fare):
                for target in targets(
                    piece, square, enemies, taken ^ 1 << origin, 0 if fare else state.passant
                ):
                    if fare + costs.attack_cost(piece, square, target, settings) <= funds:
                        return origin, square, target
    return None


def teleporters(state: State, settings: Settings) -> Iterator[int]:
    board, funds, sides = state.board, state.funds, armies(state.board)
    taken = sides[0] | sides[1]
    barred = state.resisted | state.moved if state.phase == END else state.resisted
    for origin in squares_in(0 if state.me.broken else sides[state.mover] & ~(barred | state.resting)):
        piece = board[origin]
        if piece not in "Kk" and funds >= costs.least_summon(piece, settings):
            for square, cost in costs.summon_costs(piece, taken ^ 1 << origin, settings).items():
                if not taken >> square & 1:
                    if cost <= funds:
                        yield origin
                    break


def next_move(state: State, settings: Settings) -> int:
    """The first phase in which a piece could move, or 0."""
    found = 0
    for origin in movers(state, settings) if state.phase <= MAIN_2 else ():
        if state.phase <= MAIN_1 and not state.moved >> origin & 1:
            return MAIN_1
        found = MAIN_2
    return found


def can_convert(state: State, settings: Settings) -> bool:
    return (
        state.phase <= MAIN_2
        and state.me.sp >= settings.numbers.convert_price
        and "convert" not in state.used
    )


def strike_on_offer(state: State, settings: Settings) -> int:
    """What a strike at the other Gem costs, or 0 if none can be made."""
    if state.phase != UPKEEP or state.foe.broken or "break" in state.used:
        return 0
    cost = costs.break_cost(state, settings)
    return cost if cost <= state.funds else 0
