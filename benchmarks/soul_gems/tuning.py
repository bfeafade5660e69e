"""Rebuilding `normal` for a combination of options, by simultaneous perturbation (SPSA)."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from benchmarks.soul_gems.matches import duel, styled
from engine.soul_gems.planning.style import Style
from engine.soul_gems.rules import SoulGems

RANGES = {
    "nerve": (0.1, 0.95),
    "greed": (5, 50),
    "reluctance": (0, 16),
    "siege": (0, 60),
    "caution": (0.02, 0.4),
    "runners": (0, 3),
    "strike_reserve": (0, 120),
    "retreat": (0, 1),
    "life": (0, 1.5),
    "sabotage": (0, 7),
    "army": (0, 34),
    "plenty": (40, 300),
    "growth": (2, 16),
    "daring": (2, 26),
    "shelter": (0, 5),
    "army_first": (0, 1),
}
_PROBE, _STEP = 0.2, 0.015
"""As shares of a range."""


def _nudged(style: Style, signs: Mapping[str, int], amount: float) -> Style:
    changes = {
        name: min(high, max(low, getattr(style, name) + signs[name] * amount * (high - low)))
        for name, (low, high) in RANGES.items()
    }
    return replace(style, **changes)


def tune(rules: SoulGems, style: Style, pairs: int, seed: str) -> Style:
    """Two styles on either side of the present one play both colours, and it steps towards the winner."""
    rng = Random(seed)
    for number in range(pairs):
        signs = {name: rng.choice((-1, 1)) for name in RANGES}
        above, below = (styled(_nudged(style, signs, side * _PROBE)) for side in (1, -1))
        lead = duel(rules, above, below, f"{seed} {number}", 2) - 1
        style = _nudged(style, signs, lead * _STEP)
    return style


def as_toml(key: str, style: Style) -> str:
    return "\n".join([f"[{key}]", *(f"{name} = {getattr(style, name):.2f}" for name in RANGES), ""])
