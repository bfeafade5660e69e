"""`easy`: takes whatever pays off at once, and never asks what the other side could do."""

from math import sqrt
from random import Random

from engine.core.game import Advice
from engine.soul_gems.content.board import (
    LETTERS,
    NAMES,
    armies,
    coloured,
    occupied,
    promotes,
    targets,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.costs import moves, worth_on_board
from engine.soul_gems.rules.state import BATTLE, COLOUR, KINGS, MAIN_1, MAIN_2, UPKEEP, State

_SPARE = 2
"""How much more it fields than the damage that captures the King."""
_KEPT_FOR_BATTLE = 25
_WORTH_CONVERTING = 35
"""SP, once the price is paid."""


def easy(rules: SoulGems, state: State, rng: Random) -> Advice:
    if state.phase == COLOUR:
        return Advice(("colour", rng.choice(("white", "black"))))
    if state.phase == KINGS:
        return Advice(("king", rng.choice("bcefg") + "18"[state.mover]))
    words = (
        (state.phase == UPKEEP and _upkeep(state, rules.settings, rng))
        or (state.phase <= MAIN_1 and _move(state, rng, rules.settings))
        or (state.phase <= BATTLE and _attack(state, rules.settings))
        or (
            state.phase <= MAIN_2
            and "convert" not in state.used
            and state.me.sp - rules.settings.numbers.convert_price >= _WORTH_CONVERTING
            and "convert"
        )
    )
    return Advice(tuple(words.split()) if words else rules.default_action(state, state.seat_of(state.mover)))


def _upkeep(state: State, settings: Settings, rng: Random) -> str:
    if state.me.broken and state.me.lp >= settings.numbers.repair_price and "repair" not in state.used:
        return "repair"
    kind = next(available.summonable(state, settings), None)
    if (
        kind is None
        or worth_on_board(state.board, state.mover, settings) >= settings.numbers.king_health + _SPARE
    ):
        return ""
    taken = occupied(state.board)
    prices = costs.summon_costs(coloured(kind, state.mover), taken, settings)
    most = min(state.me.sp - _KEPT_FOR_BATTLE, costs.least_summon(kind, settings) + 2)
    squares = [square for square, cost in prices.items() if cost <= most and not taken >> square & 1]
    return f"summon {kind} {NAMES[rng.choice(squares)]}" if squares else ""


def _prize(state: State, piece: str, target: int, settings: Settings) -> float:
    """What one attack is worth: nothing, unless it could capture or it is on the King."""
    victim = state.board[target]
    if victim in "Kk":
        fielded = worth_on_board(state.board, state.mover, settings)
        worth = 12 if fielded >= settings.numbers.king_health - state.damage_on(target) else 0
    else:
        worth = (
            settings.value[victim]
            if state.damage_on(target) + settings.value[piece] >= settings.value[victim]
            else 0
        )
    return worth * sqrt(sqrt(settings.hit[piece][victim]))


def _move(state: State, rng: Random, settings: Settings) -> str:
    board, taken, enemies = state.board, occupied(state.board), armies(state.board)[1 - state.mover]
    best, most = "", 0.0
    for origin in available.movers(state, settings):
        piece = board[origin]
        if (state.moved | state.waiting) >> origin & 1 or piece == LETTERS[state.mover][0]:
            continue
        now = max(
            (_prize(state, piece, t, settings) for t in targets(piece, origin, enemies, taken)), default=0
        )
        for square, cost in moves(piece, origin, taken, settings, state.me.sp - _KEPT_FOR_BATTLE).items():
            if promotes(piece, square):
                return f"move {NAMES[origin]} {NAMES[square]} Q"
            seen = targets(piece, square, enemies, taken ^ 1 << origin)
            gain = max((_prize(state, piece, target, settings) for target in seen), default=0) - now
            if gain > 0 and (score := gain / (cost + rng.random())) > most:
                best, most = f"move {NAMES[origin]} {NAMES[square]}", score
    return best


def _attack(state: State, settings: Settings) -> str:
    attacks = [
        (_prize(state, state.board[origin], target, settings), origin, target)
        for origin in available.attackers(state, settings)
        for target, cost in available.attacks_from(state, origin, settings)
        if cost <= state.me.sp or state.damage_on(target)
    ]
    prize, origin, target = max(attacks, default=(0, 0, 0))
    return f"attack {NAMES[origin]} {NAMES[target]}" if prize else ""
