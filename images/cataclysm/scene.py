"""Reading a scene."""

from engine.cataclysm.board import Board
from engine.cataclysm.rules import Cataclysm
from engine.cataclysm.state import Table
from images.painter import Scene


def board_of(scene: Scene[Table]) -> Board:
    rules = scene.view.rules
    assert isinstance(rules, Cataclysm)
    return Board(rules.book, scene.view.table.battle)
