"""Plans for capturing the King within a turn."""

from functools import lru_cache
from random import Random

from engine.soul_gems.board import SIGHT, VALUE, king_of
from engine.soul_gems.options import Variant
from engine.soul_gems.planning.captures import Approach, Capture, clear_and_strike, weighed
from engine.soul_gems.planning.forces import Forces
from engine.soul_gems.planning.style import Style
from engine.soul_gems.state import KING_HEALTH, State

ALL_OUT = Style(reluctance=0)
"""Income that an assault gives up does not matter, as it ends the match."""
THOROUGH = 30
"""The most second looks."""
_GOOD_ENOUGH = 0.9

_bits = Random(0).getrandbits
_HANDICAPS = ((0, 0), (0, 0), *((_bits(64) & _bits(64), _bits(64) & _bits(64)) for _ in range(THOROUGH)))
"""Squares to keep off, and enemies to leave alone. Squads are picked greedily, so these turn up others."""


@lru_cache(maxsize=256)
def best_assault(state: State, variant: Variant, second_looks: int, moving: bool = True) -> Capture | None:
    """The likeliest way found to capture the King now, clearing what screens it first."""
    forces = Forces(state, variant, ALL_OUT, moving)
    king = king_of(state.board, 1 - state.mover)
    needed = KING_HEALTH - state.damage_on(king)
    strength = sum(VALUE[unit.piece] for unit in forces.units if unit.armed and unit.piece not in "Pp")
    if state.funds < 2 * needed or (strength < needed and not variant.unlimited):
        return None
    best, removable = None, forces.enemies & ~state.resisted
    for attempt, (avoided, spared) in enumerate(_HANDICAPS[: 2 + second_looks]):
        trial = forces.fork()
        trial.lines |= avoided
        # A queen that takes a file or rank may leave none for a rook, so at times she is kept to diagonals.
        approach = Approach(True, 0, removable & ~spared, 0 if attempt % 2 else SIGHT["R"][king])
        if blows := clear_and_strike(trial, variant, king, approach):
            raid = weighed(state, variant, king, blows, state.funds)
            if best is None or raid.chance > best.chance:
                best = raid
            if raid.chance > _GOOD_ENOUGH or (attempt and blows[0].target == king):
                break
    return best
