"""`hard`: weighs many ways to play a turn by its chance of winning after each."""

from random import Random

from engine.core.game import Advice
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.advice import advice
from engine.soul_gems.players.hard.ambush.lookahead import best_line
from engine.soul_gems.players.hard.judge import Judge
from engine.soul_gems.players.hard.network import trained
from engine.soul_gems.players.hard.turn import plan_turn
from engine.soul_gems.players.normal import normal
from engine.soul_gems.rules.state import UPKEEP, State


def hard(rules: SoulGems, state: State, rng: Random) -> Advice:
    settings = rules.settings
    if state.phase < UPKEEP:
        return normal(rules, state, rng)
    if not settings.waits:
        return advice(best_line(state, settings))
    return advice(plan_turn(state, Judge(settings, trained())))
