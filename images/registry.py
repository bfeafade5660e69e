"""Finds the painter for a view's game."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from engine.core.contract import player
from engine.core.packs.schema import Change
from engine.core.view import View
from images.canvas import Picture
from images.painter import Focus, Painter, Scene
from images.text import legible

PAINTERS = {
    "soul-gems": "images.soul_gems",
    "whisperer": "images.whisperer",
    "cataclysm": "images.cataclysm",
}


def painter(game_id: str) -> Painter:
    found: Painter = import_module(PAINTERS[game_id]).PAINTER
    return found


def scene(view: View[Any], names: Sequence[str] = (), focus: Focus | None = None) -> Scene[Any]:
    seats = range(len(view.roles))
    shown = tuple(legible(names[seat] if seat < len(names) else "", player(seat)) for seat in seats)
    return Scene(view, shown, focus)


def board(view: View[Any], names: Sequence[str] = (), focus: Focus | None = None) -> Picture:
    """The position as the view's seat sees it."""
    return painter(view.game).board(scene(view, names, focus))


def hand(view: View[Any], names: Sequence[str] = (), focus: Focus | None = None) -> Picture:
    """The view's seat's private picture, or ValueError where there is none."""
    draw = painter(view.game).hand
    if draw is None:
        raise ValueError("This game has no hands.")
    if view.seat is None:
        raise ValueError("A spectator has no hand.")
    return draw(scene(view, names, focus))


def pack(game_id: str, content: Any, changes: Sequence[Change]) -> Picture | None:
    """What a pack adds or changes, or None where there is nothing to see."""
    draw = painter(game_id).pack
    return draw(content, changes) if draw else None
