"""What computer players of every level do alike."""

from random import Random

from engine.cataclysm.content.grid import NAMES
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.rules.board import AIMED_AT_TILES, UNAIMED, Board
from engine.cataclysm.rules.state import Table
from engine.cataclysm.tree.preparing import characters
from engine.core.contract import Words
from engine.core.game import Advice


def routine(board: Board, table: Table, rng: Random) -> Advice | None:
    """The pick, taking an open turn and the answer to a reaction, none of which needs thought."""
    if table.battle.phase == "open":
        return Advice(("start",), "Starting your turn now keeps the match moving.")
    if table.secrets.asked:
        return Advice(("react", table.secrets.asked[0]), "Unspent Will is lost at your next Pray, so use it.")
    if table.battle.phase == "pick" and table.seat is not None:
        option = rng.choice(characters(board, table.seat).options)
        return Advice(("pick", option.token), f"{board.settings.characters[option.token].style}.")
    return None


def cast_words(board: Board, ability: Ability, aim: int) -> Words:
    if ability.target in UNAIMED:
        return (ability.id,)
    return (ability.id, NAMES[aim] if ability.target in AIMED_AT_TILES else board.fighters[aim].character)
