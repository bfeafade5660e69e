"""The animated replay of a match. It is made in another process, since it takes seconds."""

from collections.abc import Sequence

import images
from engine import Match
from engine.core.edition import Edition
from engine.core.log import Entry
from images.animation import animate

MAX_FRAMES = 200


def animate_match(edition: Edition, frames: Sequence[tuple[str, Sequence[Entry], Sequence[str]]]) -> bytes:
    """A GIF of what a spectator saw, from each frame's snapshot, recent entries and names."""
    return animate(
        [
            images.board(Match.restore(edition, b"", snapshot, recent).view(None), names)
            for snapshot, recent, names in frames
        ]
    )
