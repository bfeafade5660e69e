"""Whisperer's puzzles: win this turn."""

from engine.core.puzzles import Puzzles
from engine.whisperer.rules.state import State

PUZZLES = Puzzles[State](
    package="engine.whisperer.content",
    goal=lambda rules, state, target: "Win this turn.",
    left=lambda state, target: state.sides[target].life,
    unit="life",
)
