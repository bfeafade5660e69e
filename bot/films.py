"""The animated replay of a match. It is made in the workshop, since it takes seconds."""

from collections.abc import Sequence

import images
from engine import Match
from engine.edition import Edition
from images.animation import animate

MAX_FRAMES = 200


def film(edition: Edition, snapshots: Sequence[str], names: Sequence[str]) -> bytes:
    """A GIF of what a spectator saw."""
    views = (Match.restore(edition, b"", snapshot).view(None) for snapshot in snapshots)
    return animate([images.board(view, names) for view in views])
