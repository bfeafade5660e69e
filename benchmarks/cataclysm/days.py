"""How many days a match takes when each of four people visits once a day, at a time of their own."""

from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import quantiles

from benchmarks.cataclysm.playing import rules_for
from engine.cataclysm.content.schema import Content
from engine.cataclysm.game import Cataclysm
from engine.cataclysm.players.normal import normal
from engine.cataclysm.rules.state import SEATS
from engine.core.act import Act

_LATENESS = 1 / 24
"""A visit comes up to an hour either side of the usual time."""


def days_taken(rules: Cataclysm, seed: str) -> float:
    rng = Random(seed)
    habits, state = [rng.random() for _ in SEATS], rules.start(Act.imagined(rng))
    for day in count():
        for time, seat in sorted((habits[seat] + rng.uniform(-_LATENESS, _LATENESS), seat) for seat in SEATS):
            while seat in rules.status(state).waiting_on:
                words = normal(rules, rules.table(state, seat), rng).words
                state = rules.apply(state, seat, words, Act.imagined(rng))
            if state.battle.phase == "over":
                return day + time
    raise AssertionError


def days(content: Content, seed: str, matches: int) -> Iterator[str]:
    for order in ("rolled", "free"):
        rules = rules_for(content, {"order": order})
        low, middle, high = quantiles(days_taken(rules, f"{seed}:{number}") for number in range(matches))
        yield f"order={order}: a median of {middle:.1f} days (quartiles {low:.1f} and {high:.1f})."
