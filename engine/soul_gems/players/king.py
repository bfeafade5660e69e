"""Plans for capturing the King within a turn."""

from functools import lru_cache
from random import Random

from engine.soul_gems.content.board import SIGHT, VALUE, king_of
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.players.captures import Approach, Capture, clear_and_strike, weighed
from engine.soul_gems.players.forces import Forces
from engine.soul_gems.players.style import Style
from engine.soul_gems.rules.state import KING_HEALTH, State

ALL_OUT = Style(reluctance=0)
"""Income that an assault gives up does not matter, as it ends the match."""
THOROUGH = 30
"""The most second looks."""
_GOOD_ENOUGH = 0.9

_bits = Random(0).getrandbits
_HANDICAPS = ((0, 0), (0, 0), *((_bits(64) & _bits(64), _bits(64) & _bits(64)) for _ in range(THOROUGH)))
"""Squares to keep off, and enemies to leave alone. Squads are picked greedily, so these turn up others."""


@lru_cache(maxsize=256)
def best_assault(state: State, settings: Settings, second_looks: int, moving: bool = True) -> Capture | None:
    """The likeliest way found to capture the King now, clearing what screens it first."""
    forces = Forces(state, settings, ALL_OUT, moving)
    king = king_of(state.board, 1 - state.mover)
    needed = KING_HEALTH - state.damage_on(king)
    strength = sum(VALUE[unit.piece] for unit in forces.units if unit.armed and unit.piece not in "Pp")
    if state.funds < 2 * needed or (strength < needed and not settings.unlimited):
        return None
    best, removable = None, forces.enemies & ~state.resisted
    for attempt, (avoided, spared) in enumerate(_HANDICAPS[: 2 + second_looks]):
        trial = forces.fork()
        trial.lines |= avoided
        # A queen that takes a file or rank may leave none for a rook, so at times she is kept to diagonals.
        approach = Approach(True, 0, removable & ~spared, 0 if attempt % 2 else SIGHT["R"][king])
        if blows := clear_and_strike(trial, settings, king, approach):
            raid = weighed(state, settings, king, blows, state.funds)
            if best is None or raid.chance > best.chance:
                best = raid
            if raid.chance > _GOOD_ENOUGH or (attempt and blows[0].target == king):
                break
    return best
