"""Several summons, several pawns' steps, and the usual ways to finish a turn, each as one action."""

import re
from collections.abc import Iterable
from random import Random

from engine.core.act import Act
from engine.core.contract import IllegalAction, Words
from engine.core.words import quoted
from engine.soul_gems.content.board import LETTERS, NAMES, promotes
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import actions, available, costs
from engine.soul_gems.rules.effects.turn import carry_out
from engine.soul_gems.rules.state import State

FINISHES = ("convert-end", "break-convert-end")
_SUMMON = re.compile("([QRBNP])([a-h][1-8])")
_NO_CHANCE = Random(0)


def perform(state: State, words: Words, settings: Settings, act: Act) -> State:
    """Check and play one simple action."""
    actions.check_verb(state, words[0], settings)
    return carry_out(state, actions.read_action(state, words, settings), settings, act)


def unseen() -> Act:
    """For trying out actions that roll no dice."""
    return Act.imagined(_NO_CHANCE)


def move_words(state: State, origin: int, target: int) -> Words:
    """A move in which a pawn that promotes becomes a queen."""
    words = ("move", NAMES[origin], NAMES[target])
    return (*words, "Q") if promotes(state.board[origin], target) else words


def muster(state: State, tokens: Iterable[str], settings: Settings, act: Act) -> State:
    if not available.can_muster(state, settings):
        raise IllegalAction("You cannot summon several pieces now; summon them one at a time.")
    for token in tokens:
        found = _SUMMON.fullmatch(token)
        if not found:
            raise IllegalAction(f"{quoted(token)} is not a piece and a square, as in muster Qd1 Ra1.")
        state = perform(state, ("summon", *found.groups()), settings, act)
    return state


def march(state: State, tokens: Iterable[str], settings: Settings, act: Act) -> State:
    if not available.can_march(state, settings):
        each = costs.pawn_step(settings)
        raise IllegalAction(f"A march takes two pawns that can step forward, and {each} points for each.")
    for token in tokens:
        origin = actions.square_named(token)
        if state.board[origin] != LETTERS[state.mover][-1]:
            raise IllegalAction(f"You have no pawn on {token}.")
        state = perform(state, move_words(state, origin, origin + (-8 if state.mover else 8)), settings, act)
    return state


def check_finish(state: State, words: Words, settings: Settings) -> None:
    if len(words) > 1:
        raise IllegalAction(f"{quoted(words[1])} does not belong here. For example: {words[0]}.")
    for verb in words[0].split("-"):
        actions.check_verb(state, verb, settings)
        actions.read_action(state, (verb,), settings)
    if words[0].startswith("break") and state.me.sp < (
        both := costs.break_cost(state, settings) + settings.numbers.convert_price
    ):
        raise IllegalAction(f"A strike and converting cost {both} SP; you have {state.me.sp} SP.")


def finish(state: State, words: Words, settings: Settings, act: Act) -> State:
    """It stops short at a win, or at a Gem that breaks, since there is then more to decide."""
    check_finish(state, words, settings)
    for verb in words[0].split("-"):
        state = perform(state, (verb,), settings, act)
        if state.winner is not None or (verb == "break" and state.foe.broken):
            break
    return state
