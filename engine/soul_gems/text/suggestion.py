"""Which button is blue, where it takes a search to tell."""

from engine.core.contract import Step
from engine.soul_gems.content.board import LETTERS, squares_in, squares_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.search.offers import best_offer
from engine.soul_gems.rules.state import UPKEEP, State

_STRONG = (1 / 2, 2 / 3)
"""The chance of capturing the King, or a queen, for which an assault comes before the rest of Upkeep."""


def likely(state: State, root: Step, settings: Settings) -> str:
    if state.phase == UPKEEP and any(option.token == "assault" for option in root.options):
        for piece, strong in zip(LETTERS[1 - state.mover], _STRONG, strict=False):
            for square in squares_in(squares_of(state.board, piece)):
                if (offer := best_offer(state, settings, square)) and offer.chance >= strong:
                    return "assault"
    return root.likely
