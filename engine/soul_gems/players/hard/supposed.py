"""Positions that a turn could lead to. Nothing here checks that an action is legal, or rolls dice."""

from msgspec.structs import replace

from engine.soul_gems.content.board import EMPTY, LETTERS, promotes, put
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.actions import Action
from engine.soul_gems.rules.compounds.batches import unseen
from engine.soul_gems.rules.effects.turn import carry_out
from engine.soul_gems.rules.state import UPKEEP, State, gathered

CRACKS = costs.odds_of_each(1, most=2)
"""The chances that a strike makes none, one, and two or more."""


def paying(state: State, sp: int, lp: int = 0) -> State:
    """SP that the mover lacks are paid in LP. A negative amount is a gain."""
    me = state.me
    short = max(0, sp - me.sp)
    me = replace(me, sp=me.sp - sp + short, lp=max(0, me.lp - lp - short))
    return replace(state, guardians=state.seated(me))


def passed(state: State, settings: Settings) -> State:
    state = paying(state, 0, -costs.pass_gain(state, state.mover, settings))
    return replace(state, winner=state.mover) if state.me.lp >= settings.numbers.winning_lp else state


def moved(state: State, origin: int, square: int, price: int, settings: Settings) -> State:
    """By a move or a teleport, in the same phase."""
    crown = "Q" if promotes(state.board[origin], square) else ""
    return carry_out(state, Action("move", state.phase, price, origin, square, crown), settings, unseen())


def summoned(state: State, kind: str, square: int, price: int, settings: Settings) -> State:
    return carry_out(state, Action("summon", UPKEEP, price, target=square, choice=kind), settings, unseen())


def captured(state: State, square: int, settings: Settings) -> State:
    """Or, for a piece of the mover's own, stolen back."""
    piece, me = state.board[square], state.me
    if piece in "Kk":
        return replace(state, winner=state.mover)
    if piece in LETTERS[state.mover]:
        me = replace(me, souls=gathered(me.souls, piece))
    else:
        reward = 0 if me.broken else costs.reward(piece, settings)
        me = replace(me, sp=me.sp + reward, captives=gathered(me.captives, piece))
    return replace(state, board=put(state.board, square, EMPTY), guardians=state.seated(me))


def cracked(state: State, cracks: int, settings: Settings) -> State:
    """With that many more cracks in the other Gem."""
    me, foe = state.me, replace(state.foe, cracks=state.foe.cracks + cracks)
    if foe.cracks >= settings.numbers.cracks_to_break:
        me = replace(me, souls=gathered(me.souls, foe.captives))
        foe = replace(foe, cracks=0, broken=True, captives="")
    return replace(state, guardians=state.seated(me, foe))
