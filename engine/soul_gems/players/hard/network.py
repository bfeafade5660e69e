"""A small neural network that turns a position's features into the mover's log-odds of winning."""

from collections.abc import Sequence
from functools import cache
from operator import mul

import msgspec

from engine.core.data import read_text


class Network(msgspec.Struct, frozen=True):
    """A linear model, plus one layer of rectified units. `python -m tools.soul_gems train` makes it."""

    inputs: list[str]
    bias: float
    linear: list[float]
    """A weight for each input."""
    units: list[tuple[float, float, list[float]]]
    """Each as (its weight in the result, its bias, a weight for each input)."""

    def log_odds(self, inputs: Sequence[float]) -> float:
        total = self.bias + sum(map(mul, self.linear, inputs))
        for share, bias, weights in self.units:
            if (level := sum(map(mul, weights, inputs), bias)) > 0:
                total += share * level
        return total


@cache
def trained() -> Network:
    return msgspec.json.decode(read_text("engine.soul_gems.players.hard", "network.json"), type=Network)
