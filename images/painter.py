"""What a game's pictures must provide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from engine.core.contract import Step, T, Words
from engine.core.packs.schema import Change
from engine.core.view import View
from images.canvas import Picture


@dataclass(frozen=True)
class Focus:
    """Where the viewer is in the tree of choices, so that the picture can mark what may be chosen."""

    words: Words
    step: Step
    warns: bool = True
    """Mark next turn's danger. A puzzle has no next turn."""


@dataclass(frozen=True)
class Scene(Generic[T]):
    view: View[T]
    names: tuple[str, ...]
    """One for each seat. The body and bold faces can draw them, but they may be too wide."""
    focus: Focus | None = None
    """Set in the viewer's panel, while there is something to choose."""
    subject: str = ""
    """The key of what is being inspected, whose reach the board marks."""
    zoomed: bool = False
    """Crop the board to the action."""
    pins: tuple[str, ...] = ()
    """The squares or tiles that the viewer's notes mark."""


@dataclass(frozen=True)
class Painter:
    board: Callable[[Scene[Any]], Picture]
    hand: Callable[[Scene[Any]], Picture] | None = None
    """A seat's private picture."""
    card: Callable[[Any, str], Picture | None] | None = None
    """From content and the key of one of the game's cards; None for a card that has no picture."""
    panel: Callable[[Scene[Any]], Picture | None] | None = None
    """The panel's one picture, where that is not just the board; it gives None if there is nothing to see."""
    detail: Callable[[Scene[Any]], Picture | None] | None = None
    """The scene's subject on its own, such as a character's sheet; None where the board shows it all."""
    pack: Callable[[Any, Sequence[Change]], Picture | None] | None = None
    """From a pack's content and its changes: what is new or changed, or None if there is nothing to see."""
    zooms: bool = False
    """The board can be cropped, so the panel offers the whole of it as well."""
    panel_has_hand: bool = False
    """The panel's picture shows the hand with the board, until the match is over."""
