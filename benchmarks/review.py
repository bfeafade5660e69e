"""Whether reviews tell weak play from strong, and their mistakes hold: python -m benchmarks.review."""

import time
from collections import defaultdict
from itertools import pairwise, product
from math import sqrt
from random import Random
from statistics import fmean, median, stdev
from typing import Annotated

import typer

from engine.core.game import Game, Level
from engine.match import Match
from engine.play.review.forks import Fork
from engine.play.review.judging import judge
from engine.play.review.turns import played_turns
from engine.play.simulation import play_as
from engine.registry import GAMES, find_game

_WEAKEST_FIRST = (Level.RANDOM, Level.EASY, Level.NORMAL)
_FRESH_GUESSES = 24
_PLAYED_OUT = 4
_TO_THE_END = 1000
"""In turns."""


def simulated(game: Game, level: Level, number: int, seed: str) -> tuple[Match, tuple[Level, Level]]:
    """The level against `normal`, from each side in turn. Decks and characters are drawn at random."""
    levels = (level, Level.NORMAL) if number % 2 else (Level.NORMAL, level)
    match, rng = Match.new(game.id, f"{seed} {number}".encode()), Random(f"{seed} {number}")
    while not match.outcome:
        seat = match.waiting_on[0]
        picking = (
            any(option.token == game.pick_verb for option in match.choices(seat).options)
            if not match.turn
            else False
        )
        level = Level.RANDOM if picking else levels[game.sides.index(game.side_of(seat))]
        match = play_as(level, match, seat, rng)
    return match, levels


def real_loss(fork: Fork) -> float:
    """With both lines played to the end of the match, so that the model of chances has no say."""
    return fmean(fork.losses(_TO_THE_END, f"whole {n}")[-1] for n in range(_PLAYED_OUT))


def holds(fork: Fork, threshold: float) -> bool:
    """Under guesses that the review never used, it still loses half of the threshold."""
    return fmean(fork.loss(f"fresh {n}") for n in range(_FRESH_GUESSES)) >= threshold / 2


def measure(game: Game, matches: int, checked: int, threshold: float, seed: str) -> None:
    print(f"{game.name}. Points are of the chance of winning, ± one standard error.")
    lost: defaultdict[Level, list[float]] = defaultdict(list)
    plain: defaultdict[Level, list[float]] = defaultdict(list)
    luck: defaultdict[Level, list[float]] = defaultdict(list)
    mistakes: defaultdict[Level, int] = defaultdict(int)
    seconds: list[float] = []
    found: list[tuple[Fork, float]] = []
    for number, weaker in product(range(matches), _WEAKEST_FIRST[:-1]):
        match, levels = simulated(game, weaker, number, seed)
        began = time.process_time()
        review, forks = judge(played_turns(match.edition, match.seed, match.log), threshold)
        seconds.append(time.process_time() - began)
        for side, level in zip(game.sides, levels, strict=True):
            lost[level].append(review.squandered(side.seats))
            plain[level].append(fmean(turn.lost for turn in review.turns if turn.seat in side.seats))
            luck[level].append(review.luck(side.seats))
            mistakes[level] += sum(mistake.seat in side.seats for mistake in review.mistakes)
        found += [(fork, shown.lost or 0) for fork, shown in zip(forks, review.mistakes, strict=True)]

    _rank("per cent of its chances lost a turn, as a review shows it", lost)
    _rank("points lost a turn", plain)
    for level in _WEAKEST_FIRST:
        made = f"{mistakes[level]} mistakes in {len(lost[level])} matches"
        print(f"  {level:7} luck {_points(luck[level])} a match, {made}")
    print(f"  CPU a match: median {median(seconds):.1f} s, most {max(seconds):.1f} s (target 10)", flush=True)
    drawn = Random(seed).sample(found, min(checked, len(found)))
    held = sum(holds(fork, threshold) for fork, _ in drawn)
    print(f"  {held} of {len(drawn)} mistakes hold on fresh seeds (target nine in ten)")
    if len(drawn) > 1:
        said, real = [loss for _, loss in drawn], [real_loss(fork) for fork, _ in drawn]
        print(f"  they were said to lose {_points(said)}, and played to the end they lose {_points(real)}")


def _rank(measured: str, lost: dict[Level, list[float]]) -> None:
    print(f"  {measured}:", ", ".join(f"{level} {_points(lost[level])}" for level in _WEAKEST_FIRST))
    for weaker, stronger in pairwise(_WEAKEST_FIRST):
        gap = fmean(lost[weaker]) - fmean(lost[stronger])
        error = sqrt(_error(lost[weaker]) ** 2 + _error(lost[stronger]) ** 2)
        print(f"    {weaker} is below {stronger} by {gap / error:.1f} standard errors (target 2)")


def _error(values: list[float]) -> float:
    return stdev(values) / sqrt(len(values))


def _points(values: list[float]) -> str:
    return f"{100 * fmean(values):5.2f} ± {100 * _error(values):.2f}"


def main(
    games: Annotated[list[str] | None, typer.Argument()] = None,
    matches: Annotated[int, typer.Option(min=2, help="For each level below normal.")] = 50,
    checked: Annotated[int, typer.Option(min=0, help="How many mistakes to try on fresh seeds.")] = 50,
    threshold: Annotated[float, typer.Option(help="For a game that has none of its own yet.")] = 0.1,
    seed: str = "review",
) -> None:
    for game in map(find_game, games or GAMES):
        measure(game, matches, checked, game.least_mistake or threshold, seed)


if __name__ == "__main__":
    typer.run(main)
