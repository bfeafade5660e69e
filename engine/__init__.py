"""The rules of every game: pure functions of immutable state, with no I/O, clock or Discord."""

from engine.core.contract import IllegalAction
from engine.match import Match
from engine.registry import recommended

__all__ = ["IllegalAction", "Match", "recommended"]
