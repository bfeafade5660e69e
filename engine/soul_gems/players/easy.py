"""`easy`: takes whatever pays off at once, and never asks what the other side could do."""

from math import sqrt
from random import Random

from engine.core.game import Advice
from engine.soul_gems.content.board import (
    LETTERS,
    NAMES,
    VALUE,
    armies,
    coloured,
    moves,
    occupied,
    promotes,
    targets,
    worth_on_board,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.state import BATTLE, COLOUR, KING_HEALTH, KINGS, MAIN_1, MAIN_2, UPKEEP, State

_ARMY = KING_HEALTH + 2
_KEPT_FOR_BATTLE = 25
_WORTH_CONVERTING = 40


def easy(rules: SoulGems, state: State, rng: Random) -> Advice:
    if state.phase == COLOUR:
        return Advice(("colour", rng.choice(("white", "black"))))
    if state.phase == KINGS:
        return Advice(("king", rng.choice("bcefg") + "18"[state.mover]))
    words = (
        (state.phase == UPKEEP and _upkeep(state, rules.settings, rng))
        or (state.phase <= MAIN_1 and _move(state, rng))
        or (state.phase <= BATTLE and _attack(state))
        or (
            state.phase <= MAIN_2
            and "convert" not in state.used
            and state.me.sp >= _WORTH_CONVERTING
            and "convert"
        )
    )
    return Advice(tuple(words.split()) if words else rules.default_action(state, state.seat_of(state.mover)))


def _upkeep(state: State, settings: Settings, rng: Random) -> str:
    if state.me.broken and state.me.lp >= costs.REPAIR_LP and "repair" not in state.used:
        return "repair"
    kind = next(available.summonable(state, settings), None)
    if kind is None or worth_on_board(state.board, state.mover) >= _ARMY:
        return ""
    taken = occupied(state.board)
    prices = costs.summon_costs(coloured(kind, state.mover), taken)
    most = min(state.me.sp - _KEPT_FOR_BATTLE, VALUE[kind] + costs.SUMMON_FEE + 2)
    squares = [square for square, cost in prices.items() if cost <= most and not taken >> square & 1]
    return f"summon {kind} {NAMES[rng.choice(squares)]}" if squares else ""


def _prize(state: State, piece: str, target: int) -> float:
    """What one attack is worth: nothing, unless it could capture or it is on the King."""
    victim = state.board[target]
    if victim in "Kk":
        fielded = worth_on_board(state.board, state.mover)
        worth = 12 if fielded >= KING_HEALTH - state.damage_on(target) else 0
    else:
        worth = VALUE[victim] if state.damage_on(target) + VALUE[piece] >= VALUE[victim] else 0
    return worth * sqrt(sqrt(costs.attack_odds(piece, victim)))


def _move(state: State, rng: Random) -> str:
    board, taken, enemies = state.board, occupied(state.board), armies(state.board)[1 - state.mover]
    best, most = "", 0.0
    for origin in available.movers(state):
        piece = board[origin]
        if (state.moved | state.waiting) >> origin & 1 or piece == LETTERS[state.mover][0]:
            continue
        now = max((_prize(state, piece, t) for t in targets(piece, origin, enemies, taken)), default=0)
        for square, cost in moves(piece, origin, taken, state.me.sp - _KEPT_FOR_BATTLE).items():
            if promotes(piece, square):
                return f"move {NAMES[origin]} {NAMES[square]} Q"
            seen = targets(piece, square, enemies, taken ^ 1 << origin)
            gain = max((_prize(state, piece, target) for target in seen), default=0) - now
            if gain > 0 and (score := gain / (cost + rng.random())) > most:
                best, most = f"move {NAMES[origin]} {NAMES[square]}", score
    return best


def _attack(state: State) -> str:
    attacks = [
        (_prize(state, state.board[origin], target), origin, target)
        for origin in available.attackers(state)
        for target, cost in available.attacks_from(state, origin)
        if cost <= state.me.sp or state.damage_on(target)
    ]
    prize, origin, target = max(attacks, default=(0, 0, 0))
    return f"attack {NAMES[origin]} {NAMES[target]}" if prize else ""
