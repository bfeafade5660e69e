"""Fitting the weights by which `hard` judges a position in Ambush, to simulated matches."""

from random import Random

import numpy as np
from msgspec.structs import replace

from benchmarks.soul_gems.matches import Player, play, play_styled
from engine.core.game import Advice
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.draft import Draft
from engine.soul_gems.players.hard.ambush.evaluation import both_traits, fitted_weights
from engine.soul_gems.players.hard.ambush.lookahead import STYLES, TACTICS
from engine.soul_gems.players.normal import plan
from engine.soul_gems.players.styles import style_for
from engine.soul_gems.rules.state import UPKEEP, State

_STRAYS, _STRAYS_EARLY = 0.2, 0.4
"""The share of turns that are played in one of `hard`'s other ways."""
_BY_A_TACTIC = 0.35
_POSITIONS = 12
"""From each match."""
_STALLED = 90
_RIDGE, _NEW_RIDGE = 20.0, 1.0
"""How strongly a weight is drawn to its present value; and one that is still 0."""
_SYMMETRY = 30.0
_FLEETING = ("assault", "sure_assault")
_NEWTON_STEPS = 8


def _explorer(seed: str) -> Player:
    """`normal`, but for some turns; so it reaches the positions that `hard` will have to judge."""

    def player(rules: SoulGems, state: State, rng: Random) -> Advice:
        whim, style = Random(f"{seed} {state.turn}"), style_for(rules.settings)
        if state.phase < UPKEEP or whim.random() > (_STRAYS_EARLY if state.turn < 5 else _STRAYS):
            return play_styled(style, rules, state, rng)
        if whim.random() > _BY_A_TACTIC:
            changes = whim.choice(STYLES)
            return play_styled(replace(style, **changes), rules, state, rng)
        draft = Draft(state, rules.settings)
        if state.phase == UPKEEP and not state.summoned:
            whim.choice(TACTICS)[0](draft)
        first, *rest = plan(draft, style).actions
        return Advice(first, "", tuple(rest))

    return player


def fit(rules: SoulGems, games: int, seed: str) -> str:
    """A logistic regression of who won on the traits at the start of each turn, as TOML.

    It starts from the present weights, so that a few hundred matches are enough to add a trait.
    """
    rng, rows, won, names = Random(seed), [], [], list[str]()
    for number in range(games):
        player, starts = _explorer(f"{seed} {number}"), list[State]()
        winner = play(rules, player, player, f"{seed} {number}", starts.append).winner
        positions = starts[2:] if len(starts) <= _STALLED else []
        for state in rng.sample(positions, min(len(positions), _POSITIONS)):
            mover, other = both_traits(state, rules.settings)
            names = list(mover)
            rows.append([1, *mover.values(), *other.values()])
            won.append(winner == state.mover)
    traits, results = np.array(rows, float), np.array(won, float)
    known = fitted_weights()
    present = np.array([known["bias"][0], *(known[name][side] for side in (0, 1) for name in names)])
    weights, penalty = present.copy(), np.diag(np.where(present, _RIDGE, _NEW_RIDGE))
    # Whose turn it is matters little to a lasting trait, so its two weights are drawn to equal and opposite.
    for place, name in enumerate(names, 1):
        both = [place, place + len(names)]
        penalty[np.ix_(both, both)] += _SYMMETRY * (name not in _FLEETING)
    for _ in range(_NEWTON_STEPS):
        guess = 1 / (1 + np.exp(-traits @ weights))
        curvature = (traits.T * guess * (1 - guess)) @ traits + penalty
        weights += np.linalg.solve(curvature, traits.T @ (results - guess) - penalty @ (weights - present))
    pairs = zip(names, weights[1:], weights[1 + len(names) :], strict=False)
    return "\n".join(
        [f"bias = [{weights[0]:.2f}, 0]", *(f"{name} = [{a:.2f}, {b:.2f}]" for name, a, b in pairs)]
    )
