"""Fit each game's model of its win chances to simulated matches: python -m tools.chances."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray

from benchmarks.chances import Games, Keep, Sample, samples
from engine.core.game import Model
from engine.play.chances import WEIGHTS_FILE
from engine.registry import GAMES, find_game

_RIDGE = 5.0
_NEWTON_STEPS = 6
_REFITS = 6
_TRUST_IN_LATER = 0.6
"""The λ of temporal-difference learning."""
_MOST_POSITIONS = 90
"""Of a longer match only the end is used, so that one which stalls does not outweigh the rest."""

Array = NDArray[np.float64]


def fit(game: str, model: Model[Any, Any], matches: Iterable[Sample]) -> dict[str, float]:
    """A logistic regression of the first side's result on the features at the start of each turn.

    A result says little of a position long before it. So the weights are then fitted again, a few times, to
    what they themselves make of the turns that followed.
    """
    rows: list[Mapping[str, float]] = []
    results: dict[int, float] = {}
    for sample in matches:
        pinned, tables = sample.tables(game)
        rows += [model.features(pinned.rules, table) for table in tables[-_MOST_POSITIONS:]]
        results[len(rows) - 1] = sample.result
    names = sorted(rows[0])
    values = np.array([[row[name] for name in names] for row in rows], float)
    weights = np.zeros(len(names))
    for trust in (1, *[_TRUST_IN_LATER] * _REFITS):
        weights = _regress(values, _targets(_chances(values, weights), results, trust), weights)
    return dict(zip(names, map(float, weights), strict=True))


def _targets(chances: Array, results: Mapping[int, float], trust: float) -> Array:
    """For each position, a blend of the later chances and the result. `results` is by each match's last."""
    targets = np.empty(len(chances))
    for place in reversed(range(len(chances))):
        if place in results:
            targets[place] = results[place]
        else:
            targets[place] = (1 - trust) * chances[place + 1] + trust * targets[place + 1]
    return targets


def _regress(values: Array, targets: Array, weights: Array) -> Array:
    penalty = _RIDGE * np.eye(len(weights))
    for _ in range(_NEWTON_STEPS):
        guess = _chances(values, weights)
        curvature = (values.T * guess * (1 - guess)) @ values + penalty
        weights = weights + np.linalg.solve(curvature, values.T @ (targets - guess) - penalty @ weights)
    return weights


def _chances(values: Array, weights: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-values @ weights))
    return chances


def main(games: Games = None, matches: Annotated[int, typer.Option(min=1)] = 1500, keep: Keep = None) -> None:
    """Write each game's weights. `python -m benchmarks.chances` then tries them on other matches."""
    for game in map(find_game, games or GAMES):
        if game.model is None:
            print(f"{game.name} has no model.")
            continue
        weights = fit(game.id, game.model, samples(game.id, "fit", matches, keep, varied=True))
        heading = f"# Fitted to simulated play: python -m tools.chances {game.id} --matches {matches}"
        lines = [heading, *(f"{name} = {weight:.3f}" for name, weight in weights.items())]
        path = Path(str(files(game.model.package) / WEIGHTS_FILE))
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        print(f"Wrote {path}.")


if __name__ == "__main__":
    typer.run(main)
