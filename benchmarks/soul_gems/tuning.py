"""Rebuilding `normal` for a combination of options, by simultaneous perturbation (SPSA)."""

from collections.abc import Mapping
from math import sqrt
from random import Random

from msgspec.structs import replace

from benchmarks.soul_gems.matches import duel, play, styled
from benchmarks.soul_gems.rivals import HABITS, hoarder
from engine.soul_gems.planning.style import Style
from engine.soul_gems.rules import SoulGems

RANGES = {
    "nerve": (0.1, 0.95),
    "greed": (5, 50),
    "reluctance": (0, 16),
    "siege": (0, 60),
    "caution": (0.02, 0.4),
    "strike_reserve": (0, 120),
    "retreat": (0, 1),
    "life": (0, 1.5),
    "sabotage": (0, 7),
    "army": (0, 34),
    "plenty": (40, 300),
    "pressure": (0, 30),
    "abandon": (0, 1.5),
    "rivalry": (0, 250),
    "growth": (2, 30),
    "delay": (0, 6),
    "daring": (2, 26),
    "shelter": (0, 5),
    "shelter_delay": (0, 4),
    "army_first": (0, 1),
}
_PROBE, _STEP = 0.2, 0.015
"""As shares of a range."""
_QUEEN_FIRST = Style(
    nerve=0.42,
    greed=25,
    rivalry=80,
    reluctance=2,
    caution=0.08,
    strike_reserve=40,
    retreat=0.42,
    life=0.6,
    sabotage=3.3,
    army=5,
    plenty=195,
    pressure=8,
    abandon=0.55,
    growth=8,
    daring=4.5,
    shelter=1.5,
)
"""Where tuning starts if new pieces wait. Starts that field a whole army early ended up losing to it."""
_SHELTERED = {"shelter": 4.0, "shelter_delay": 2.0}
"""Four pieces around the King, summoned from the third turn."""


def nudged(style: Style, signs: Mapping[str, int], amount: float) -> Style:
    changes = {
        name: min(high, max(low, getattr(style, name) + signs[name] * amount * (high - low)))
        for name, (low, high) in RANGES.items()
    }
    return replace(style, **changes)


def tune(rules: SoulGems, style: Style, pairs: int, seed: str, fixed: Mapping[str, float]) -> Style:
    """Two styles on either side of the present one play each other, or a hoarder; it steps to the better."""
    rng, style = Random(seed), replace(style, **fixed)
    for number in range(pairs):
        signs = {name: rng.choice((-1, 1)) * (name not in fixed) for name in RANGES}
        above, below = (styled(nudged(style, signs, side * _PROBE)) for side in (1, -1))
        dice = f"{seed} {number}"
        if number % 3:
            lead = duel(rules, above, below, dice, 2) - 1
        else:
            rival, colour = hoarder(style, *rng.choice(HABITS)), number % 2
            first, second = (
                play(rules, *((rival, each) if colour else (each, rival)), dice).winner == colour
                for each in (above, below)
            )
            lead = first - second
        style = nudged(style, signs, lead * _STEP)
    return style


def rebuild(rules: SoulGems, pairs: int, seed: str) -> Style:
    """Tune one style freely and one that must shelter its King. The free one is kept if it clearly wins."""
    start = _QUEEN_FIRST if rules.variant.waits else Style()
    free, sheltered = (tune(rules, start, pairs, seed, fixed) for fixed in ({}, _SHELTERED))
    wins = duel(rules, styled(free), styled(sheltered), f"play-off {seed}", pairs)
    print(f"# The free style won {wins} of {pairs} against the sheltered one.")
    return free if wins > pairs / 2 + sqrt(pairs) else sheltered


def as_toml(key: str, style: Style) -> str:
    return "\n".join([f"[{key}]", *(f"{name} = {getattr(style, name):.2f}" for name in RANGES), ""])
