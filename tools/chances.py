"""Fit each game's model of its win chances to simulated matches: python -m tools.chances."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from benchmarks.chances import Games, Keep, Sample, samples
from engine.core.game import Model
from engine.play.chances import WEIGHTS_FILE
from engine.registry import GAMES, find_game

_RIDGE = 10.0
_NEWTON_STEPS = 10
_MOST_POSITIONS = 60
"""A longer match is thinned, so that one which stalls does not outweigh the rest."""


def fit(game: str, model: Model, matches: Iterable[Sample]) -> dict[str, float]:
    """A logistic regression of the first side's result on the features at the start of each turn."""
    rows, won = [], []
    for sample in matches:
        pinned, tables = sample.tables(game)
        for table in tables[:: 1 + len(tables) // _MOST_POSITIONS]:
            rows.append(model.features(pinned.rules, table))
            won.append(sample.result)
    names = sorted({name for row in rows for name in row})
    values, results = np.array([[row.get(name, 0) for name in names] for row in rows], float), np.array(won)
    weights, penalty = np.zeros(len(names)), _RIDGE * np.eye(len(names))
    for _ in range(_NEWTON_STEPS):
        guess = 1 / (1 + np.exp(-values @ weights))
        curvature = (values.T * guess * (1 - guess)) @ values + penalty
        weights += np.linalg.solve(curvature, values.T @ (results - guess) - penalty @ weights)
    return dict(zip(names, map(float, weights), strict=True))


def main(games: Games = None, matches: Annotated[int, typer.Option(min=1)] = 1000, keep: Keep = None) -> None:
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
