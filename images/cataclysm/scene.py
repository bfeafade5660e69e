"""Reading a scene."""

from engine.cataclysm.game import Cataclysm
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import Table
from images.painter import Scene


def board_of(scene: Scene[Table]) -> Board:
    rules = scene.view.rules
    assert isinstance(rules, Cataclysm)
    return Board(rules.settings, scene.view.table.battle)
