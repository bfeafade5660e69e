"""What an ability would do. It is resolved on a copy of the board, so a forecast leaves nothing out."""

from engine.cataclysm.board import Board
from engine.cataclysm.card_text import side_effects
from engine.cataclysm.content import HOSTILE, Ability
from engine.cataclysm.effects import Defences, resolve
from engine.cataclysm.mutable_board import MutableBoard
from engine.cataclysm.reactions import openings
from engine.cataclysm.state import ENEMIES, Cast, State
from engine.cataclysm.wording import changes_text
from engine.core.act import Act
from engine.core.events import Event
from engine.core.words import listed


class _Unlucky:
    def roll(self, sides: int) -> int:
        return 1


def results(board: Board, seat: int, ability: Ability, aim: int) -> list[Event]:
    """Without a lucky critical or a reaction."""
    trial = MutableBoard(board.book, State(board.battle), Act(_Unlucky()))
    resolve(trial, Cast(seat, ability.id, board.occupied[seat], aim), Defences())
    return trial.act.events


def forecast(board: Board, seat: int, ability: Ability, aim: int) -> str:
    if ability.effect("focus"):
        return ", ".join(side_effects(board.book, board.fighters[seat], ability)).capitalize()
    text = changes_text(board.book, results(board, seat, ability, aim)) or "It would change nothing"
    unseen = hidden(board, seat, ability, aim)
    return f"{text}; {listed(map(board.name, unseen))} hidden from you" if unseen else text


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


def reactions_text(board: Board, seat: int, ability: Ability, aim: int) -> str:
    """The REACTs that it could draw. That is public, while the orders for them are not."""
    if ability.target not in HOSTILE:
        return ""
    declared = Cast(seat, ability.id, board.occupied[seat], aim)
    names = [each.ability.name for enemy in ENEMIES[seat] for each in openings(board, declared, enemy)]
    return f"; may draw {listed(dict.fromkeys(names), 'or')}" if names else ""
