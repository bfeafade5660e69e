"""Tuning `normal` for a preset.

In each match every weight is moved up or down at random, so every match says a little about each of them.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from msgspec.structs import asdict, replace

from benchmarks.soul_gems.matches import Player, play, styled
from benchmarks.soul_gems.rivals import HABITS, hoarder
from engine.soul_gems.game import SoulGems
from engine.soul_gems.players.hard.ambush.evaluation import prospects
from engine.soul_gems.players.hard.judge import chance_to_win
from engine.soul_gems.players.hard.network import trained
from engine.soul_gems.players.style import Style
from engine.soul_gems.players.styles import SITUATIONS
from engine.soul_gems.rules.state import State

RANGES = {
    "nerve": (0.1, 0.95),
    "greed": (5, 50),
    "reluctance": (0, 16),
    "siege": (0, 100),
    "caution": (0.02, 0.4),
    "strike_reserve": (0, 120),
    "retreat": (0, 1),
    "life": (0, 1.5),
    "sabotage": (0, 7),
    "army": (0, 34),
    "plenty": (40, 300),
    "pressure": (0, 30),
    "abandon": (0, 1.5),
    "rivalry": (0, 400),
    "growth": (2, 30),
    "delay": (0, 6),
    "daring": (2, 26),
    "shelter": (0, 5),
    "shelter_delay": (0, 4),
    "army_first": (0, 1),
    "vigil": (0, 4),
    "runners": (0, 3),
}
_PROBE = 0.2
"""As a share of a range."""
_SURE = 3.0
"""An effect of this many standard errors moves a weight by a whole probe, and one of under 1 not at all."""
_JUDGED_AFTER = 24
"""Turns, of both sides. Judging a match there is twice as quick as finishing it, and less noisy."""


class _Judged(Exception):
    pass


def nudged(weights: Mapping[str, float], steps: Mapping[str, float], amount: float) -> dict[str, float]:
    """The weights that have a step, each moved by that share of `amount` of its range."""
    moved = {}
    for name, step in steps.items():
        low, high = RANGES[name]
        moved[name] = min(high, max(low, weights[name] + step * amount * (high - low)))
    return moved


def _moved(style: Style, steps: Mapping[str, Mapping[str, float]]) -> Style:
    """`steps` has those of the usual weights under "", and those of each situation under its name."""
    changes: dict[str, object] = {**nudged(asdict(style), steps[""], _PROBE)}
    for situation in steps.keys() - {""}:
        weights = dict(getattr(style, situation))
        changes[situation] = tuple((weights | nudged(weights, steps[situation], _PROBE)).items())
    return replace(style, **changes)


def _score(rules: SoulGems, player: Player, other: Player, colour: int, seed: str) -> float:
    chances = []

    def judge(state: State) -> None:
        if state.turn > _JUDGED_AFTER:
            settings, mover = rules.settings, state.mover
            chance = (
                chance_to_win(state, settings, trained())
                if settings.waits
                else prospects(state, settings, mover)
            )
            chances.append(chance if mover == colour else 1 - chance)
            raise _Judged

    with suppress(_Judged):
        white, black = (other, player) if colour else (player, other)
        return float(play(rules, white, black, seed, judge).winner == colour)
    return chances[0]


def tune(rules: SoulGems, style: Style, matches: int, seed: str, held: Collection[str]) -> Style:
    """One round against the style itself and its hoarders. `held` names weights and situations to leave."""
    rng, scores, trials = Random(seed), [], []
    free = {"": [name for name in RANGES if name not in held]} | {
        each: [name for name, _ in getattr(style, each) if name in RANGES]
        for each in SITUATIONS
        if each not in held
    }
    for number in range(matches):
        signs = {part: {name: rng.choice((-1, 1)) for name in names} for part, names in free.items()}
        other = hoarder(style, *rng.choice(HABITS)) if number // 2 % 2 else styled(style)
        scores.append(_score(rules, styled(_moved(style, signs)), other, number % 2, f"{seed} {number}"))
        trials.append(signs)
    mean, error = fmean(scores), pstdev(scores) / sqrt(matches) or 1

    def step(part: str, name: str) -> float:
        effect = fmean(
            (score - mean) * signs[part][name] for score, signs in zip(scores, trials, strict=True)
        )
        return max(-1, min(1, effect / error / _SURE)) if abs(effect) > error else 0

    return _moved(style, {part: {name: step(part, name) for name in names} for part, names in free.items()})


def as_toml(key: str, style: Style) -> str:
    """The style's table, and then those of its situations."""
    tables = {key: {name: getattr(style, name) for name in RANGES}}
    tables |= {each: dict(getattr(style, each)) for each in SITUATIONS if getattr(style, each)}
    return "\n".join(
        f"[{title}]\n" + "".join(f"{name} = {round(value, 2)}\n" for name, value in weights.items())
        for title, weights in tables.items()
    )
