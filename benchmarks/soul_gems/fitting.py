"""Fitting the weights by which `hard` judges a position, to matches between varied styles."""

from random import Random

import numpy as np
from msgspec.structs import asdict, replace

from benchmarks.soul_gems.matches import play, styled
from benchmarks.soul_gems.tuning import RANGES, nudged
from engine.soul_gems.planning.style import Style
from engine.soul_gems.players.evaluation import both_traits
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules import SoulGems
from engine.soul_gems.state import State

_VARIETY = 0.3
_RIDGE = 3.0
_SYMMETRY = 100.0
_FLEETING = ("assault", "sure_assault", "prey")
_NEWTON_STEPS = 8


def _varied(style: Style, rng: Random) -> Style:
    return replace(style, **nudged(asdict(style), {name: rng.randint(-1, 1) for name in RANGES}, _VARIETY))


def fit(rules: SoulGems, games: int, seed: str) -> str:
    """A logistic regression of who won on the traits at the start of each turn, as TOML."""
    rng, rows, won, names = Random(seed), [], [], list[str]()
    for number in range(games):
        white, black = (styled(_varied(style_for(rules.variant), rng)) for _ in range(2))
        starts: list[State] = []
        winner = play(rules, white, black, f"{seed} {number}", starts.append).winner
        for state in rng.sample(starts, min(len(starts), 10)):
            mover, other = both_traits(state, rules.variant)
            names = list(mover)
            rows.append([1, *mover.values(), *other.values()])
            won.append(winner == state.mover)
    traits, results = np.array(rows, float), np.array(won, float)
    weights, penalty = np.zeros(traits.shape[1]), _RIDGE * np.eye(traits.shape[1])
    # Whose turn it is matters little to a lasting trait, so its two weights are drawn to equal and opposite.
    for place, name in enumerate(names, 1):
        both = [place, place + len(names)]
        penalty[np.ix_(both, both)] += _SYMMETRY * (name not in _FLEETING)
    for _ in range(_NEWTON_STEPS):
        guess = 1 / (1 + np.exp(-traits @ weights))
        curvature = (traits.T * guess * (1 - guess)) @ traits + penalty
        weights += np.linalg.solve(curvature, traits.T @ (results - guess) - penalty @ weights)
    pairs = zip(names, weights[1:], weights[1 + len(names) :], strict=False)
    return "\n".join(
        [f"bias = [{weights[0]:.2f}, 0]", *(f"{name} = [{a:.2f}, {b:.2f}]" for name, a, b in pairs)]
    )
