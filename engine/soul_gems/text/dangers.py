"""What could be lost or won soon, in words."""

from engine.core.contract import Words
from engine.core.words import percent
from engine.soul_gems.content.board import NAMES, WORD, named
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.danger import (
    WORTH_TELLING,
    foreseen,
    king_assault,
    king_threat,
    piece_threats,
    race_threat,
    their_turn,
)
from engine.soul_gems.rules.search.offer import Offer
from engine.soul_gems.rules.state import State

_GRAVE = 0.05
"""A smaller chance of losing the match gives way to a threat to a queen or rook."""
LIKELY_LOSS = 0.25
"""Above what one try between equal pieces, or one thief, has: those are everywhere."""


def alarm(state: State, settings: Settings, words: Words) -> str:
    """The worst that the mover faces next turn, if they stop after these words."""
    if not state.in_play:
        return ""
    after = foreseen(state, words, settings)
    king, race = king_threat(after, settings), race_threat(after, settings)
    chance, fatal = race[1], _race(*race, settings)
    if king and king.chance > chance:
        chance, fatal = king.chance, f"Your King can fall next turn: {percent(king.chance)}."
    for threat in piece_threats(after, settings) if chance < _GRAVE else ():
        if threat.chance >= LIKELY_LOSS:
            fate = "fall" if threat.assault else "be stolen"
            return f"Your {named(after.board, threat.square)} can {fate}: {percent(threat.chance)}."
    return fatal


def dangers(state: State, settings: Settings, words: Words) -> list[str]:
    if not state.in_play:
        return []
    after, lines = foreseen(state, words, settings), []
    theirs, when = their_turn(after, settings), "" if after is state else " after this"
    if king := king_threat(after, settings):
        lines.append(
            f"Your King{when}: {_fall(king, 'next turn')}, with the {_purse(theirs)} they will have."
        )
    if chance := king_assault(after, settings):
        lines.append(f"Their King{when}: {_fall(chance, 'this turn')}, with the {_purse(after)} you have.")
    if race := _race(*race_threat(after, settings), settings):
        lines.append(race)
    for threat in piece_threats(after, settings):
        piece = f"{WORD[after.board[threat.square]]} {NAMES[threat.square]}"
        stolen = f"{percent(threat.chance)} to be stolen next turn"
        lines.append(
            f"Your {piece}{when}: {_fall(threat.assault, 'next turn') if threat.assault else stolen}."
        )
    return lines


def _race(verb: str, chance: float, settings: Settings) -> str:
    if verb == "pass":
        return f"They reach {settings.numbers.winning_lp} LP next turn by passing."
    if chance < WORTH_TELLING:
        return ""
    return f"They could reach {settings.numbers.winning_lp} LP next turn by converting: {percent(chance)}."


def _purse(state: State) -> str:
    return costs.price(state.me.sp, state.me.lp)


def _fall(offer: Offer, when: str) -> str:
    board = offer.assault.ready.board
    squares = dict.fromkeys(attacker.square for stage in offer.assault.stages for attacker in stage.attackers)
    posts = " ".join(board[square].upper() + NAMES[square] for square in squares)
    return f"{percent(offer.chance)} to fall {when} ({posts})"
