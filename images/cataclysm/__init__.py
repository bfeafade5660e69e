"""Pictures of Cataclysm."""

from images.cataclysm import board, cards, sheet
from images.painter import Painter

PAINTER = Painter(board.draw, sheet.draw, cards.draw, detail=sheet.detail, zooms=True)
