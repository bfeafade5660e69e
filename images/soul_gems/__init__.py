"""Pictures of Soul Gems."""

from images.painter import Painter
from images.soul_gems.board import board as _board
from images.soul_gems.board import panel

PAINTER = Painter(_board, panel=panel)
