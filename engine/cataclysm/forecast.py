"""What an ability would do. It is resolved on a copy of the board, so a forecast leaves nothing out."""

from engine.cataclysm import stats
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
    parts = [text]
    if doomed := felled_by_a_critical(board, Cast(seat, ability.id, board.occupied[seat], aim)):
        chance = stats.critical_chance(board.fighters[seat])
        parts.append(f"a critical ({chance}%) defeats {listed(map(board.name, doomed))}")
    if unseen := hidden(board, seat, ability, aim):
        parts.append(f"{listed(map(board.name, unseen))} hidden from you")
    return "; ".join(parts)


def felled_by_a_critical(board: Board, declared: Cast) -> list[int]:
    """Those whom an ability defeats only if it is lucky."""
    seat, ability = declared.seat, board.book.abilities[declared.ability]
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


def reactions_text(board: Board, seat: int, ability: Ability, aim: int) -> str:
    """The REACTs that it could draw. That is public, while the orders for them are not."""
    if ability.target not in HOSTILE:
        return ""
    declared = Cast(seat, ability.id, board.occupied[seat], aim)
    drawn = [(enemy, each.ability) for enemy in ENEMIES[seat] for each in openings(board, declared, enemy)]
    if not drawn:
        return ""
    me, names = board.fighters[seat], listed(dict.fromkeys(reaction.name for _, reaction in drawn), "or")
    most = sum(board.forecast(enemy, reaction, seat, critical=True) for enemy, reaction in drawn)
    return f"; may draw {names}{', which could defeat you' if most >= me.hp + me.shield else ''}"
