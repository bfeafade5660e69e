"""Cataclysm's puzzles: defeat one enemy this turn."""

from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules.state import State
from engine.core.contract import AnyRules
from engine.core.puzzles import Puzzles


def _goal(rules: AnyRules, state: State, target: int) -> str:
    name = Settings(rules.content, rules.options, rules.version).name
    fighters = state.battle.fighters
    return f"As {name(fighters[state.battle.mover])}, defeat {name(fighters[target])} this turn."


PUZZLES = Puzzles[State](
    package="engine.cataclysm.content",
    goal=_goal,
    left=lambda state, target: state.battle.fighters[target].hp,
    unit="HP",
    fine_print="No roll is a critical, and nobody reacts.",
)
