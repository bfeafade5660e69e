"""What a game's pictures must provide."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from engine.contract import Step, T, Words
from engine.view import View
from images.canvas import Picture


@dataclass(frozen=True)
class Focus:
    """Where the viewer is in the tree of choices, so that the picture can mark what may be chosen."""

    words: Words
    step: Step


@dataclass(frozen=True)
class Scene(Generic[T]):
    view: View[T]
    names: tuple[str, ...]
    """One for each seat. The body and bold faces can draw them, but they may be too wide."""
    focus: Focus | None = None


@dataclass(frozen=True)
class Painter:
    board: Callable[[Scene[Any]], Picture]
    hand: Callable[[Scene[Any]], Picture] | None = None
    """A seat's private picture."""
    card: Callable[[Any, str], Picture | None] | None = None
    """From content and the key of one of the game's cards; None for a card that has no picture."""
    wants_hand: Callable[[Scene[Any]], bool] = lambda scene: False
    """Whether the panel should show the hand as well as the board at this step."""
