"""Pictures of Whisperer."""

from images.painter import Painter
from images.whisperer.board import board as _board
from images.whisperer.board import panel
from images.whisperer.card import card_picture, detail
from images.whisperer.deck import deck_picture
from images.whisperer.hand import hand as _hand
from images.whisperer.pack import pack_picture

PAINTER = Painter(
    _board, _hand, card_picture, pack=pack_picture, panel=panel, detail=detail, panel_has_hand=True
)

__all__ = ["PAINTER", "deck_picture"]
