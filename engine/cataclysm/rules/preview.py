"""What an ability would do. It is resolved on a copy of the board, so nothing is left out."""

from engine.cataclysm.content.schema import Ability
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.effects import Defences, resolve
from engine.cataclysm.rules.mutable_board import MutableBoard
from engine.cataclysm.rules.state import Cast, State
from engine.core.act import Act
from engine.core.dice import ScriptedDice
from engine.core.events import Event


def results(board: Board, declared: Cast) -> list[Event]:
    """Without a lucky critical or a reaction."""
    trial = MutableBoard(board.settings, State(board.battle), Act(ScriptedDice()))
    resolve(trial, declared, Defences())
    return trial.act.events


def felled_by_a_critical(board: Board, declared: Cast) -> list[int]:
    """Those whom an ability defeats only if it is lucky."""
    seat, ability = declared.seat, board.settings.abilities[declared.ability]
    return [
        victim
        for victim in board.affected(seat, ability, declared.origin, declared.aim)
        if board.is_fatal(ability, victim, board.forecast(seat, ability, victim, critical=True))
        and not board.is_fatal(ability, victim, board.forecast(seat, ability, victim))
    ]


def hidden(board: Board, seat: int, ability: Ability, aim: int) -> list[int]:
    """Those whom an area or a burst covers, and spares because its user cannot see them."""
    if ability.target not in ("area", "enemies", "allies"):
        return []
    origin, tiles = board.occupied[seat], board.occupied
    return [
        other
        for other in board.candidates(seat, ability)
        if board.covers(ability, origin, aim, tiles[other]) and not board.sees(origin, tiles[other])
    ]
