"""How well win chances foretell simulated matches that no fitting used: python -m benchmarks.chances."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Annotated, Any

import msgspec
import typer
from msgspec import Struct

from engine.core.edition import Edition
from engine.core.game import Level
from engine.match import Match
from engine.play import chances
from engine.play.players import advise
from engine.play.playout import Playout
from engine.play.simulation import play_as
from engine.registry import GAMES, edition, find_game

BRIER_TARGETS = {"soul-gems": 0.16, "whisperer": 0.21, "cataclysm": 0.21}
CALIBRATION_TARGET = 0.06

_ANY_PRESET = 0.2
_TAKEN_OVER = 0.6
_SLIPS = (0, 0, 0.3, 0.3, 1, 1)
"""Each side draws one: the share of its turns that a weak player takes."""
_REPLAYS = 8

Games = Annotated[list[str] | None, typer.Argument(help="The default is all.")]
Keep = Annotated[Path | None, typer.Option(help="A folder that keeps the matches, to be used again.")]


class Sample(Struct, frozen=True):
    """A simulated match."""

    options: dict[str, str]
    starts: list[msgspec.Raw]
    """The state at the start of each turn."""
    result: float
    """The first side's: 1, 0, or a half for a draw."""

    def tables(self, game: str) -> tuple[Edition, list[Any]]:
        pinned = edition(game, self.options)
        states = (msgspec.json.decode(start, type=pinned.game.state_type) for start in self.starts)
        return pinned, [pinned.rules.table(state, None) for state in states]


def simulate(game: str, seed: str, varied: bool) -> Sample:
    """Between `normal` players, who draw their decks and characters at random.

    With `varied`, some matches take any preset, and many are taken over from weaker players. A model then
    meets the positions that blunders and idle turns lead to, and the result tells what those are worth.
    """
    rng, presets = Random(seed), find_game(game).presets
    options = rng.choice(presets).options if varied and presets and rng.random() < _ANY_PRESET else None
    match = Match.new(game, seed.encode(), options)
    if varied and rng.random() < _TAKEN_OVER:
        match = _after_weak_play(match, rng)
    starts, turn = [], 0
    while not match.outcome:
        if match.turn != turn:
            turn = match.turn
            starts.append(msgspec.Raw(msgspec.json.encode(match.state)))
        match = play_as(Level.NORMAL, match, match.waiting_on[0], rng)
    winners = match.outcome.winners
    result = float(match.edition.game.sides[0].seats[0] in winners) if winners else 0.5
    return Sample(dict(match.edition.options), starts, result)


def _after_weak_play(match: Match, rng: Random) -> Match:
    """The start of some turn, once each side has left none, some or all of its turns to a weak player."""
    game = match.edition.game
    weak = {side: rng.choice((Level.EASY, Level.RANDOM)) for side in game.sides}
    slips = dict(zip(game.sides, rng.sample(_SLIPS, len(game.sides)), strict=True))
    last, starts = rng.randint(2, game.usual_turns * len(game.seats)), list[Match]()
    levels = dict.fromkeys(game.sides, Level.NORMAL)
    while not match.outcome and match.turn < last:
        if match.turn > len(starts):
            starts.append(match)
            levels = {side: weak[side] if rng.random() < slips[side] else Level.NORMAL for side in game.sides}
        seat = match.waiting_on[0]
        match = play_as(levels[game.side_of(seat)], match, seat, rng)
    return rng.choice(starts) if match.outcome else match


def samples(game: str, seed: str, count: int, keep: Path | None, varied: bool = False) -> Iterator[Sample]:
    for number in range(count):
        kept = keep / f"{game}-{seed}-{number}.json" if keep else None
        if kept and kept.exists():
            yield msgspec.json.decode(kept.read_bytes(), type=Sample)
            continue
        sample = simulate(game, f"{seed}:{number}", varied)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(msgspec.json.encode(sample))
        yield sample


def brier(guesses: Sequence[tuple[float, float]]) -> float:
    """From each chance that was given, and the result."""
    return fmean((chance - result) ** 2 for chance, result in guesses)


def fifths(guesses: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    """For each fifth of the range that holds any: the mean chance given, and the share that were won."""
    parts = [[guess for guess in guesses if min(4, int(5 * guess[0])) == fifth] for fifth in range(5)]
    return [
        (fmean(chance for chance, _ in part), fmean(result for _, result in part)) for part in parts if part
    ]


def avoidable_error(game: str, trials: Sequence[Sample], positions: int) -> list[float]:
    """For positions drawn at random: how much of the Brier score a perfect model would save.

    Each is played to the end several times. Two results' errors are unrelated if the chance given was the
    true one, so their product is on average the square of its distance from the truth.
    """
    rng, found = Random(game), []
    for sample in rng.choices(trials, [len(each.starts) for each in trials], k=positions):
        pinned, tables = sample.tables(game)
        table = rng.choice(tables)
        chance = chances.first_sides(pinned, table)
        errors = [_played_out(pinned, table, rng) - chance for _ in range(_REPLAYS)]
        found.append(fmean(one * other for one, other in combinations(errors, 2)))
    return found


def _played_out(pinned: Edition, table: Any, rng: Random) -> float:
    line = Playout.imagined(pinned, table, rng)
    while waiting := line.status.waiting_on:
        advice = advise(pinned, Level.NORMAL, waiting[0], pinned.rules.table(line.state, waiting[0]), rng)
        line.play(waiting[0], (advice.words, *advice.then))
    return line.result(pinned.game.sides[0].seats[0])


def main(
    games: Games = None,
    matches: Annotated[int, typer.Option(min=1)] = 1000,
    keep: Keep = None,
    replayed: Annotated[
        int, typer.Option(min=0, help="Positions to play out, to see what any model could do.")
    ] = 0,
    seed: str = "unseen",
) -> None:
    """Judge the start of every turn. Exits with 1 if a target is missed."""
    missed = False
    for game in [find_game(name).id for name in games or GAMES]:
        thirds: list[list[tuple[float, float]]] = [[], [], []]
        spent = 0.0
        trials = list(samples(game, seed, matches, keep))
        for sample in trials:
            pinned, tables = sample.tables(game)
            began = process_time()
            for place, table in enumerate(tables):
                thirds[3 * place // len(tables)].append((chances.first_sides(pinned, table), sample.result))
            spent += process_time() - began
        guesses = [guess for third in thirds for guess in third]
        gap = max(abs(given - won) for given, won in fifths(guesses))
        missed |= brier(guesses) > BRIER_TARGETS[game] or gap > CALIBRATION_TARGET
        print(f"{game}: {len(guesses)} positions, {1000 * spent / len(guesses):.2f} ms each")
        by_third = ", ".join(f"{brier(third):.3f}" for third in thirds)
        print(f"  Brier {brier(guesses):.3f} (target {BRIER_TARGETS[game]}); by thirds of a match {by_third}")
        by_fifth = ", ".join(f"{given:.0%} → {won:.0%}" for given, won in fifths(guesses))
        print(f"  said → won: {by_fifth}; widest gap {100 * gap:.1f} points")
        if replayed > 1:
            saved = avoidable_error(game, trials, replayed)
            best, error = brier(guesses) - fmean(saved), stdev(saved) / sqrt(replayed)
            print(f"  a perfect model would score {best:.3f} ± {error:.3f}")
    raise typer.Exit(missed)


if __name__ == "__main__":
    typer.run(main)
