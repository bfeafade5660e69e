"""Each side's chance of winning, from what a spectator knows. The models are fitted to simulated play."""

import tomllib
from functools import cache
from math import tanh
from typing import Any

from engine.core.contract import Status
from engine.core.data import read_text
from engine.core.edition import Edition

EVEN = 0.5
WEIGHTS_FILE = "chances.toml"


def of_state(edition: Edition, state: Any, status: Status | None = None) -> tuple[float, ...]:
    """For each seat, its side's chance; () if the game has no model. A draw counts as half a win.

    `status` is the match's, which knows of endings that the rules do not, such as a resignation.
    """
    return prospects(edition, state, status) if edition.has_model else ()


def prospects(edition: Edition, state: Any, status: Status | None = None) -> tuple[float, ...]:
    """The same, but without a model a match is even until it is over."""
    game = edition.game
    status, first = status or edition.rules.status(state), game.sides[0].seats
    if status.outcome:
        chance = float(first[0] in status.outcome.winners) if status.outcome.winners else EVEN
    else:
        can_be_told = status.turn and edition.has_model
        chance = first_sides(edition, edition.rules.table(state, None)) if can_be_told else EVEN
    return tuple(chance if seat in first else 1 - chance for seat in game.seats)


def first_sides(edition: Edition, table: Any) -> float:
    """The first side's chance, from a spectator's table in the course of play."""
    model = edition.game.model
    if model is None:
        raise LookupError(f"{edition.game.name} has no model of its chances.")
    weights = _weights(model.package)
    log_odds = sum([weights[name] * value for name, value in model.features(edition.rules, table).items()])
    # The logistic function, in a form that cannot overflow.
    return (1 + tanh(log_odds / 2)) / 2


@cache
def _weights(package: str) -> dict[str, float]:
    return tomllib.loads(read_text(package, WEIGHTS_FILE))
