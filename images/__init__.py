"""A view in, picture bytes out."""

from images.canvas import Picture
from images.registry import board, hand

__all__ = ["Picture", "board", "hand"]
