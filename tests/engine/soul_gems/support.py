"""Positions made by hand, and actions played on them with loaded dice. White is seat 0."""

import pytest

from engine import IllegalAction
from engine.registry import edition
from engine.soul_gems.content.board import NAMES, SQUARES, put
from engine.soul_gems.rules.state import UPKEEP, Guardian, State
from tests.support import loaded, match_at

HIT = (1, 10)
"""A percentile roll of 10, which lands anything that needs 10 or more."""
MISS = (9, 9)
RICH = Guardian(lp=100, sp=200)


def rules(options=None):
    return edition("soul-gems", options).rules


def position(pieces="", white=RICH, black=RICH, **fields):
    """Pieces read "Qd1 pe7", in upper case for White. A King left out stands on h1 or h8."""
    board = "." * 64
    for piece in pieces.split():
        board = put(board, SQUARES[piece[1:]], piece[0])
    for king, home in (("K", "h1"), ("k", "h8")):
        if king not in board:
            assert board[SQUARES[home]] == "."
            board = put(board, SQUARES[home], king)
    turn = 5 + fields.get("mover", 0)
    return State(0, board=board, guardians=(white, black), **{"phase": UPKEEP, "turn": turn} | fields)


def perform(state, action, dice, options):
    act, seat = loaded(*dice), state.seat_of(state.mover)
    after = rules(options).apply(state, seat, rules(options).parse(state, seat, action), act)
    with pytest.raises(IndexError):
        act.roll(10)  # Every loaded die has been used.
    return after, act.events


def play(state, action, *dice, options=None):
    return perform(state, action, dice, options)[0]


def play_all(state, *actions, options=None):
    for action in actions:
        state = play(state, action, options=options)
    return state


def told(state, action, *dice, options=None):
    return [rules().word(event) for event in perform(state, action, dice, options)[1]]


def refusal(state, action, options=None):
    with pytest.raises(IllegalAction) as refused:
        match_at("soul-gems", state, options).play(state.seat_of(state.mover), action)
    return str(refused.value)


def step(state, words="", options=None):
    return match_at("soul-gems", state, options).choices(state.seat_of(state.mover), words.split())


def forecast(state, words, token="", options=None):
    """For the option with this token, or for the commit."""
    option = offered(state, words, options)[token] if token else step(state, words, options).commit
    return rules(options).forecast(state, state.seat, tuple(words.split()), option)


def offered(state, words="", options=None):
    return {option.token: option for option in step(state, words, options).options}


def prices(state, words):
    return {token: option.cost for token, option in offered(state, words).items()}


def paid(state, action, *dice):
    after = play(state, action, *dice).guardians[state.mover]
    return state.funds - after.lp - after.sp


def pools(guardian):
    return guardian.lp, guardian.sp


def pieces(state):
    """Everything on the board but the Kings."""
    return {piece + NAMES[square] for square, piece in enumerate(state.board) if piece not in ".Kk"}


def damage(state):
    return {NAMES[square]: amount for square, amount in state.damage}


def successes(state, action, landed):
    """Of the 100 ways that two d10 can fall, how many give a position that is `landed`."""
    return sum(landed(play(state, action, tens, ones)) for tens in range(1, 11) for ones in range(1, 11))
