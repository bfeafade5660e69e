"""Judging a position in any game: a regression on the numbers in its state, learned from imagined matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import tanh
from random import Random
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from engine.core.act import Act
from engine.core.edition import Edition
from engine.play.playout import Guide, Playout

TRAINING_WORK = 20_000
"""Decisions, in all the imagined matches together."""
_LONGEST_MATCH = 1000
_WANDERING = 0.04
"""The share of actions that are random, so that the judge also sees what a mistake costs."""
_FORESIGHT = 0.2
"""The λ of TD(λ): how far a position is judged by its match's result, rather than by the next position."""
_SPARSENESS = 6.0
"""The strength of the lasso, which drops the many numbers that have no bearing on who wins."""
_STEPS = 30
_LARGEST = 5000
"""A larger number is taken for a bit mask, which measures nothing."""

Features = defaultdict[str, float]
Array = NDArray[np.float64]


class _Measure:
    """Turns a state into named numbers, such as "sides.0.life" or "pieces@1.card.attack"."""

    def __init__(self, edition: Edition) -> None:
        self._seats, self._status = len(edition.game.seats), edition.rules.status
        self._cards = dict(_numbers_by_id(edition.rules.content))
        self._lists: set[str] = set()
        """The tuples that have been seen not to hold one item for each seat. Their items are added up."""

    def __call__(self, state: Any) -> Features:
        features: Features = defaultdict(float)
        features[f"awaited {self._status(state).waiting_on}"] = 1
        self._add(state, "", features)
        return features

    def _add(self, value: Any, path: str, features: Features) -> None:
        if isinstance(value, int):
            features[path] += value if abs(value) < _LARGEST else 0
        elif isinstance(value, str):
            for name, number in self._cards.get(value) or Counter(value).items():
                features[f"{path}.{name}"] += number
        elif isinstance(value, Struct):
            path += f"@{value.seat}" if hasattr(value, "seat") else ""
            features[path] += 1
            for name in value.__struct_fields__:
                self._add(getattr(value, name), f"{path}.{name}", features)
        elif isinstance(value, tuple):
            if len(value) != self._seats:
                self._lists.add(path)
            is_list = path in self._lists
            for place, item in enumerate(value):
                self._add(item, path if is_list else f"{path}.{place}", features)


def _numbers_by_id(content: Any) -> Iterator[tuple[str, list[tuple[str, int]]]]:
    """Whatever has an id in the content, such as a card, stands for its numbers."""
    if isinstance(content, Struct):
        fields = asdict(content)
        if isinstance(fields.get("id"), str):
            numbers = [(name, value) for name, value in fields.items() if isinstance(value, int)]
            yield fields["id"], [("count", 1), *numbers]
        content = tuple(fields.values())
    for part in content if isinstance(content, tuple) else ():
        yield from _numbers_by_id(part)


class Judge:
    """Estimates who will win, from the start of a turn."""

    def __init__(self, edition: Edition, guide: Guide) -> None:
        self._edition, self._measure = edition, _Measure(edition)
        matches = list(_imagined_matches(edition, guide))
        states = [state for turns, _ in matches for state in turns]
        self.turns_a_match = len(states) / len(matches)
        for state in states[:: 1 + len(states) // 1000]:
            self._measure(state)
        rows = [self._measure(state) for state in states]
        seen = Counter(name for row in rows for name, value in row.items() if value)
        names = sorted(name for name, count in seen.items() if count > len(rows) / 50)
        numbers = np.array([[1, *(row.get(name, 0) for name in names)] for row in rows], float)
        # A state may be laid out by seat or by role, such as colour. Whichever fits better is right.
        fits = []
        for by_role in (False, True):
            results = [
                1 - result if by_role and self._is_swapped(turns[0]) else result for turns, result in matches
            ]
            fits.append((*_fit(numbers, [len(turns) for turns, _ in matches], results), by_role))
        _, weights, self._by_role = min(fits, key=lambda fit: fit[0])
        self._base, self._weights = float(weights[0]), dict(zip(names, weights[1:].tolist(), strict=True))

    def chance(self, state: Any, seat: int) -> float:
        weights = self._weights
        lead = self._base + sum(weights.get(name, 0) * value for name, value in self._measure(state).items())
        is_first = seat in self._edition.game.sides[0].seats
        sign = 1 if is_first != (self._by_role and self._is_swapped(state)) else -1
        return (1 + tanh(sign * lead / 2)) / 2

    def _is_swapped(self, state: Any) -> bool:
        roles = self._edition.rules.roles(state)
        return len(roles) == 2 and roles[0] > roles[1]


@lru_cache(maxsize=8)
def judge_of(edition: Edition, guide: Guide) -> Judge:
    """Learning takes some seconds, once in each process, and always comes out the same."""
    # On a busy machine NumPy's threads wait for each other, and take ten times as long as one.
    with threadpool_limits(1):
        return Judge(edition, guide)


def _imagined_matches(edition: Edition, guide: Guide) -> Iterator[tuple[list[Any], float]]:
    """For each: the state at the start of every turn, and the first side's result."""
    rng, work = Random(0), 0
    while work < TRAINING_WORK:
        playout = Playout(edition, edition.rules.start(Act.imagined(rng)), rng.getrandbits(48))
        turns: dict[int, Any] = {}
        while not playout.status.outcome and playout.work < _LONGEST_MATCH:
            if playout.status.turn:
                turns.setdefault(playout.status.turn, playout.state)
            if rng.random() < _WANDERING:
                playout.wander()
            else:
                playout.follow(guide)
        work += playout.work
        if turns:
            yield list(turns.values()), playout.result(edition.game.sides[0].seats[0])


def _fit(numbers: Array, lengths: Sequence[int], results: Sequence[float]) -> tuple[float, Array]:
    """Logistic regression on TD(λ) targets, with a lasso by reweighted ridges: its error, and its weights."""
    mean, spread = numbers.mean(0), numbers.std(0) + 1e-9
    mean[0], spread[0] = 0, 1
    scaled, weights = (numbers - mean) / spread, np.zeros(len(mean))
    curve, penalty = scaled.T @ scaled / 4, np.full(len(mean), 30.0)
    for step in range(_STEPS):
        chances = (1 + np.tanh(scaled @ weights / 2)) / 2
        targets = np.array(_targets(chances.tolist(), lengths, results))
        slope = scaled.T @ (targets - chances) - penalty * weights
        weights += np.linalg.solve(curve + np.diag(penalty), slope)
        if step > _STEPS // 4:
            penalty = _SPARSENESS / (abs(weights) + 0.005)
    weights /= spread
    weights[0] -= mean @ weights
    # Rounded, because the last digits differ from one machine's linear algebra to another's.
    return float(((chances - np.repeat(results, lengths)) ** 2).mean()), weights.round(8)


def _targets(chances: list[float], lengths: Sequence[int], results: Sequence[float]) -> list[float]:
    targets = []
    for length, target in zip(reversed(lengths), reversed(results), strict=True):
        for _ in range(length):
            targets.append(target)
            target = _FORESIGHT * target + (1 - _FORESIGHT) * chances.pop()
    return targets[::-1]
