"""`easy`: builds an army, takes what it can and saves for the King. It never retreats, or guards its own."""

from math import sqrt
from random import Random

from msgspec.structs import replace

from engine.core.game import Advice
from engine.soul_gems.content.board import (
    EMPTY,
    HOMES,
    LETTERS,
    NAMES,
    armies,
    coloured,
    occupied,
    promotes,
    put,
    squares_in,
    targets,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.development import strength
from engine.soul_gems.rules import available, costs
from engine.soul_gems.rules.costs import moves
from engine.soul_gems.rules.danger import king_assault, their_turn, threat_to
from engine.soul_gems.rules.state import BATTLE, COLOUR, KINGS, MAIN_1, MAIN_2, UPKEEP, State

_SPARE = 2
"""How much more it fields than the damage that captures the King."""
_FULL_ARMY = 22
"""The turn, counting both sides', by which it has all that. A beginner then has time to shelter the King."""
_KEPT_FOR_BATTLE = 25
_WORTH_CONVERTING = 35
"""SP, once the price is paid."""
_RISK = 0.5
"""It moves its queen, and summons other pieces, only to where capture is no likelier than this."""
_NERVE = 0.9
"""The least chance of capturing the King for which it spends all that it has."""
_WORTH_A_JOURNEY = 0.3
"""The least prize that a piece leaves its square for, as a share of its own value."""


def easy(rules: SoulGems, state: State, rng: Random) -> Advice:
    if state.phase == COLOUR:
        return Advice(("colour", rng.choice(("white", "black"))))
    if state.phase == KINGS:
        return Advice(("king", rng.choice("bcefg") + "18"[state.mover]))
    words = (
        (state.phase <= MAIN_1 and _assault(state, rules.settings))
        or (state.phase == UPKEEP and _upkeep(state, rules.settings, rng))
        or (state.phase <= MAIN_1 and _move(state, rng, rules.settings))
        or (state.phase <= BATTLE and _attack(state, rules.settings))
        or (
            UPKEEP < state.phase <= MAIN_2
            and "convert" not in state.used
            and state.me.sp - rules.settings.numbers.convert_price >= _WORTH_CONVERTING
            and "convert"
        )
    )
    return Advice(tuple(words.split()) if words else rules.default_action(state, state.seat_of(state.mover)))


def _assault(state: State, settings: Settings) -> str:
    offer = king_assault(state, settings)
    if offer is None or offer.chance < _NERVE:
        return ""
    return " ".join((*offer.words, f"max={offer.caps(state.me.sp)[-1]}"))


def _upkeep(state: State, settings: Settings, rng: Random) -> str:
    """A repair, or a pawn in front of its queen, or the strongest piece to a starting square."""
    if state.me.broken and state.me.lp >= settings.numbers.repair_price and "repair" not in state.used:
        return "repair"
    board, taken, queen = state.board, occupied(state.board), coloured("Q", state.mover)
    purse, home = state.me.sp - _KEPT_FOR_BATTLE, HOMES[queen].bit_length() - 1
    kinds = [
        kind for kind in available.summonable(state, settings) if costs.least_summon(kind, settings) <= purse
    ]
    front = home + (-8 if state.mover else 8)
    if "P" in kinds and board[home] == queen and not taken >> front & 1:
        return f"summon P {NAMES[front]}"
    wanted = (settings.numbers.king_health + _SPARE) * min(1, state.turn / _FULL_ARMY)
    for kind in kinds if strength(state, state.mover, settings) < wanted else ():
        piece = coloured(kind, state.mover)
        square = rng.choice(squares_in(HOMES[piece] & ~taken))
        if kind == "Q" or (kind != "P" and _is_safe(state, piece, square, settings)):
            return f"summon {kind} {NAMES[square]}"
    return ""


def _is_safe(state: State, piece: str, square: int, settings: Settings) -> bool:
    placed = replace(state, board=put(state.board, square, piece))
    return threat_to(their_turn(placed, settings), settings, square).chance <= _RISK


def _prize(state: State, piece: str, target: int, settings: Settings) -> float:
    """What one attack is worth: nothing, unless it could capture."""
    victim = state.board[target]
    captures = state.damage_on(target) + settings.value[piece] >= settings.health[victim]
    return settings.health[victim] * sqrt(sqrt(settings.hit[piece][victim])) if captures else 0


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
            is_worth_it = gain > settings.value[piece] * _WORTH_A_JOURNEY
            if is_worth_it and (score := gain / (cost + rng.random())) > most:
                left = replace(state, board=put(board, origin, EMPTY))
                if piece not in "Qq" or _is_safe(left, piece, square, settings):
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
