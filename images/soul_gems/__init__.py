"""Pictures of Soul Gems."""

from images.painter import Painter
from images.soul_gems.board import board as _board
from images.soul_gems.board import panel
from images.soul_gems.pack import pack as _pack

PAINTER = Painter(_board, panel=panel, pack=_pack)
