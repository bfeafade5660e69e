"""What tells a spectator who is winning."""

from math import log, sqrt

from engine.core.game import Gauge, Score
from engine.soul_gems.content.board import (
    HOMES,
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
from engine.soul_gems.players.styles import style_for, suited
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.danger import king_assault, their_turn, threat_to
from engine.soul_gems.rules.race import converts_at_least, turns_to_win
from engine.soul_gems.rules.state import State

_FLEETING = (
    "surely_wins",
    "takes_queen",
    "lone_queen",
    "queen_in_gem",
    "queen_shut_in",
    "pieces_against_queen",
    "late_funds",
)
"""These are worth more, or less, in the hands of whoever moves first."""
_OPENING, _LONG_MATCH = 20, 40
"""In turns, counting both sides'."""


def score(rules: SoulGems, state: State) -> Score:
    return Score("LP", tuple(state.guardians[state.colour_of(seat)].lp for seat in (0, 1)))


def gauges(rules: SoulGems, state: State, seat: int) -> list[Gauge]:
    settings, colour = rules.settings, state.colour_of(seat)
    me, foe = state.guardians[colour], state.guardians[1 - colour]
    return [
        Gauge(me.sp + me.lp, "leaves you {} more SP and LP", 10),
        Gauge(costs.income(me, settings), "earns {} more SP a turn", 3),
        Gauge(-costs.income(foe, settings), "keeps their income {} SP lower", 3),
        Gauge(-costs.worth(foe.captives, settings), "saves pieces worth {}", 1.4),
        Gauge(costs.worth(me.captives, settings), "takes pieces worth {} more", 1.4),
    ]


def features(rules: SoulGems, state: State) -> dict[str, float]:
    """Each is the mover's less the other side's, and negated if the mover has the second seat."""
    settings = rules.settings
    mover, other = _of_mover(state, settings), _of_mover(their_turn(state, settings), settings)
    found = {"to_move": 1.0} | _raids(state, settings)
    found |= {name: mover[name] - other[name] for name in mover}
    found |= {f"{name}_first": mover[name] for name in _FLEETING}
    return {name: -value for name, value in found.items()} if state.seat else found


def _raids(state: State, settings: Settings) -> dict[str, float]:
    """What the mover can expect to capture this turn."""
    style, held = suited(state, style_for(settings)), costs.worth(state.me.captives, settings)
    raids = best_captures(Forces(state, settings, style), settings, style, state.funds, style.journeys)
    haul = sum(raid.chance * settings.value[state.board[raid.target]] for raid in raids)
    return {
        "prey": sqrt(max(0, sum(raid.gain for raid in raids))) / 10,
        "haul": haul / 10,
        "new_captives": (sqrt(held + haul) - sqrt(held)) / 3,
    }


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
    has_queen, faces_queen, queen_in_gem = queen in board, their_queen in board, "Q" in me.souls
    theirs_is_abroad = bool(squares_of(board, their_queen) & ~HOMES[their_queen])
    pieces = (strength(state, colour, settings) - settings.value[queen] * board.count(queen)) / 10
    return {
        "surely_wins": -log(1 - 0.99 * wins),
        "takes_queen": max((threat_to(state, settings, square).chance for square in queens), default=0),
        "king_file": (king_of(board, colour) % 8 - 3.5) / 3.5,
        "means_against_gaps": means * gaps.bit_count() / 5,
        "near_the_goal": near_the_goal,
        "army_near_the_goal": army * near_the_goal,
        "funds": funds,
        "late_funds": funds * min(1, state.turn / _LONG_MATCH),
        "funds_with_souls": funds * souls,
        "funds_against_souls": funds * their_souls,
        "souls": souls,
        "army": army,
        "large_army": army * fielded,
        "queen": float(has_queen),
        "lone_queen": float(has_queen and not faces_queen),
        "queen_in_gem": float(queen_in_gem),
        "queen_shut_in": float(queen_in_gem and not has_queen and theirs_is_abroad),
        "pieces_against_queen": pieces * faces_queen,
        "pieces_without_queen": pieces * (faces_queen and not has_queen),
        "pawns": board.count(pawn) / 4,
        "pawns_in_gem": me.souls.count("P") / 4,
        "runners": runners,
        "white": (colour == WHITE and settings.truce) * max(0, 1 - state.turn / _OPENING),
        "captives": captives,
        "any_captive": float(bool(me.captives)),
        "cracks": cracks,
        "captives_at_risk": cracks * captives,
        "captive_queen_at_risk": cracks * ("Q" in me.captives),
        "income_at_risk": cracks * costs.full_income(me, settings) / 50,
        "broken": me.broken * (1 - me.mends / (numbers.mends_to_repair + 1)),
        "funds_while_broken": me.broken * means,
        "queen_while_broken": float(me.broken and has_queen),
    }


def _wins_now(state: State, settings: Settings) -> float:
    """The mover's chance this turn, by capturing the King or by reaching the goal."""
    missing, raid = settings.numbers.winning_lp - state.me.lp, king_assault(state, settings)
    if costs.pass_gain(state, state.mover, settings) >= missing:
        return 1.0
    return max(raid.chance if raid else 0, converts_at_least(state.me.sp, missing, settings))
