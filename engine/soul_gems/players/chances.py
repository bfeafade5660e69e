"""What tells a spectator who is winning."""

from math import log, sqrt

from engine.core.game import Score
from engine.soul_gems.content.board import (
    LETTERS,
    WHITE,
    armies,
    king_of,
    shelter,
    squares_in,
    squares_of,
    steps_to_promote,
)
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.captures import best_captures
from engine.soul_gems.players.development import strength
from engine.soul_gems.players.forces import Forces
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.danger import king_assault, their_turn, threat_to
from engine.soul_gems.rules.race import converts_at_least, turns_to_win
from engine.soul_gems.rules.state import State

_FLEETING = ("wins", "surely_wins", "takes_queen", "queen")
"""These are worth more, or less, in the hands of whoever moves first."""
_STYLE = Style()


def score(rules: SoulGems, state: State) -> Score:
    return Score("LP", tuple(state.guardians[state.colour_of(seat)].lp for seat in (0, 1)))


def features(rules: SoulGems, state: State) -> dict[str, float]:
    """Each is the mover's less the other side's, and negated if the mover has the second seat."""
    settings = rules.settings
    mover, other = _of_mover(state, settings), _of_mover(their_turn(state, settings), settings)
    raids = best_captures(Forces(state, settings, _STYLE), settings, _STYLE, state.funds, _STYLE.journeys)
    found = {"to_move": 1.0, "prey": sqrt(max(0, sum(raid.gain for raid in raids))) / 10}
    found |= {name: mover[name] - other[name] for name in mover}
    found |= {f"{name}_first": mover[name] for name in _FLEETING}
    return {name: -value for name, value in found.items()} if state.seat else found


def _of_mover(state: State, settings: Settings) -> dict[str, float]:
    board, colour, me, numbers = state.board, state.mover, state.me, settings.numbers
    queen, pawn, their_queen = LETTERS[colour][1], LETTERS[colour][-1], LETTERS[1 - colour][1]
    queens = squares_in(squares_of(board, their_queen))
    runners = sum(steps_to_promote(pawn, square) <= 2 for square in squares_in(squares_of(board, pawn)))
    gaps = shelter(king_of(board, 1 - colour)) & ~armies(board)[1 - colour]
    wins, fielded = _wins_now(state, settings), strength(state, colour, settings) / numbers.king_health
    funds, means = sqrt(state.funds) / 10, min(1, state.funds / 200)
    souls, their_souls = (costs.worth(each.souls, settings) / 10 for each in (me, state.foe))
    army = costs.worth_on_board(board, colour, settings) / 10
    captives = sqrt(costs.worth(me.captives, settings)) / 3
    cracks = me.cracks / max(1, numbers.cracks_to_break - 1)
    near_the_goal = 3 / (2 + turns_to_win(state, colour, settings))
    return {
        "wins": wins,
        "surely_wins": -log(1 - 0.99 * wins),
        "takes_queen": max((threat_to(state, settings, square).chance for square in queens), default=0),
        "ready": min(1, fielded) ** 2 * means,
        "means_against_gaps": means * gaps.bit_count() / 5,
        "near_the_goal": near_the_goal,
        "army_near_the_goal": army * near_the_goal,
        "funds": funds,
        "funds_with_souls": funds * souls,
        "funds_against_souls": funds * their_souls,
        "souls": souls,
        "army": army,
        "large_army": army * fielded,
        "queen": float(queen in board),
        "pawns": board.count(pawn) / 4,
        "runners": runners,
        "white": float(colour == WHITE and settings.truce),
        "captives": captives,
        "cracks": cracks,
        "captives_at_risk": cracks * captives,
        "cracks_against_queen": cracks * (their_queen in board),
        "broken": me.broken * (1 - me.mends / (numbers.mends_to_repair + 1)),
        "funds_while_broken": me.broken * means,
        "queen_while_broken": float(me.broken and queen in board),
    }


def _wins_now(state: State, settings: Settings) -> float:
    """The mover's chance this turn, by capturing the King or by reaching the goal."""
    missing, raid = settings.numbers.winning_lp - state.me.lp, king_assault(state, settings)
    if costs.pass_gain(state, state.mover, settings) >= missing:
        return 1.0
    return max(raid.chance if raid else 0, converts_at_least(state.me.sp, missing, settings))
