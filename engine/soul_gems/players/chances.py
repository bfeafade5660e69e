"""What tells a spectator who is winning."""

from math import sqrt

from engine.core.game import Score
from engine.soul_gems.content.board import LETTERS, squares_in, squares_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.development import strength
from engine.soul_gems.players.evaluation import frailty, traits
from engine.soul_gems.rules.danger import king_assault, their_turn, threat_to
from engine.soul_gems.rules.race import turns_to_win
from engine.soul_gems.rules.state import State

_FLEETING = ("assault", "sure_assault", "takes_queen")
"""Threats, which count for more in the hands of whoever moves first."""


def score(rules: SoulGems, state: State) -> Score:
    return Score("LP", tuple(state.guardians[state.colour_of(seat)].lp for seat in (0, 1)))


def features(rules: SoulGems, state: State) -> dict[str, float]:
    """Each is the mover's less the other side's, and negated if the mover has the second seat."""
    mover = _of_mover(state, rules.settings)
    other = _of_mover(their_turn(state, rules.settings), rules.settings)
    found = {"to_move": 1.0} | {name: mover[name] - other[name] for name in mover}
    found |= {f"{name}_first": mover[name] for name in _FLEETING}
    return {name: -value for name, value in found.items()} if state.seat else found


def _of_mover(state: State, settings: Settings) -> dict[str, float]:
    board, colour, me = state.board, state.mover, state.me
    raid = king_assault(state, settings)
    queens = squares_in(squares_of(board, LETTERS[1 - colour][1]))
    means = min(1, state.funds / 200)
    return traits(state, colour, raid.chance if raid else 0, settings) | {
        "takes_queen": max((threat_to(state, settings, square).chance for square in queens), default=0),
        "queen": float(LETTERS[colour][1] in board),
        "pawns": board.count(LETTERS[colour][-1]) / 4,
        "ready": min(1, strength(state, colour, settings) / settings.numbers.king_health) ** 2 * means,
        "near_the_goal": 3 / (2 + turns_to_win(state, colour, settings)),
        "captives_at_risk": frailty(me, settings) * sqrt(len(me.captives)),
        "funds_while_broken": me.broken * means,
    }
