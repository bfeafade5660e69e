"""The bookkeeping that every action shares."""

from msgspec.structs import replace

from engine.contract import player
from engine.soul_gems import costs
from engine.soul_gems.orders import Order
from engine.soul_gems.state import Guardian, Mark, State

_MARKS_KEPT = 32


def who(state: State) -> str:
    return player(state.white_seat ^ state.mover)


def paid(me: Guardian, order: Order, times: int = 1) -> tuple[Guardian, str]:
    total = order.cost * times
    lp = max(0, total - me.sp) if order.lp is None else order.lp * times
    return replace(me, lp=me.lp - lp, sp=me.sp - total + lp), costs.price(total - lp, lp)


def seated(state: State, me: Guardian, foe: Guardian | None = None) -> tuple[Guardian, Guardian]:
    foe = foe or state.guardians[1 - state.mover]
    return (foe, me) if state.mover else (me, foe)


def marked(state: State, mark: Mark) -> tuple[Mark, ...]:
    return state.marks if mark in state.marks else (*state.marks[1 - _MARKS_KEPT :], mark)
