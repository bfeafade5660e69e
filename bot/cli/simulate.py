"""`longtable simulate`: computer players against each other, on every core."""

import json
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli.output import fail
from bot.cli.pack import open_pack
from engine.core.game import Level, slug
from engine.core.packs.reading import Pack
from engine.play.players import PLAYERS, QUICK, Player
from engine.play.simulation import Plan, Played, opening, play_out, rate, summarise
from engine.play.trial.judging import judge, suspects
from engine.play.trial.playing import (
    STANDARD_MATCHES,
    Result,
    Unfinished,
    attempt,
    first_crash,
    result_of,
    standard_plan,
)
from engine.play.trial.wording import findings
from engine.registry import find_game

Each = TypeVar("Each")
Play = Callable[[Callable[..., Any], Plan, range], Iterator[Any]]
"""Calls a function that plays a match, for each of these numbers of a plan."""

_WITHOUT, _WITH_A_PACK = 100, 400
_STAGE = 20
"""The fewest matches between two choices of suspects."""


def simulate(
    game: Annotated[str, typer.Argument(help="The game to play.")],
    pack_file: Annotated[
        Path | None, typer.Option("--pack", help="A pack to play with, and to report on the balance of.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, max=1_000_000, help=f"How many matches: {_WITHOUT}, or {_WITH_A_PACK} with a pack."
        ),
    ] = None,
    seed: Annotated[str, typer.Option(help="The same seed gives the same matches.")] = "0",
    players: Annotated[
        str, typer.Option(help=f"Two of {', '.join(PLAYERS)}: easy, or quick with a pack.")
    ] = "",
    option: Annotated[
        list[str] | None, typer.Option(help="A match option, as key=value. Repeatable.")
    ] = None,
    from_recommended: Annotated[
        bool,
        typer.Option(
            "--recommended/--plain", help="Start from a lobby's options, or the designers' own rules."
        ),
    ] = True,
    decks: Annotated[str, typer.Option(help="A starter, deck code or 'any' for each player.")] = "",
    characters: Annotated[str, typer.Option(help="A character or 'any' for each seat.")] = "",
    jobs: Annotated[int, typer.Option(min=0, help="Processes to use; 0 is one for each core.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play matches between computer players, rotating who sits where."""
    try:
        pack = open_pack(pack_file, find_game(game)) if pack_file else None
        options, picks = _options(option or []), _listed(decks or characters)
        levels = _players(players or (QUICK if pack else Level.EASY))
        plan = Plan(
            game, levels, seed, options, picks, not from_recommended, pack.content_json if pack else None
        )
        opening(plan, 0)
    except ValueError as error:
        fail(error)
    games = games or (_WITH_A_PACK if pack else _WITHOUT)
    with _playing(min(games, jobs or os.cpu_count() or 1)) as play:
        if pack:
            report = _try_pack(pack, plan, games, play)
        else:
            report = summarise(plan, _shown(play(play_out, plan, range(games)), games, "Playing"))
    if as_json:
        typer.echo(json.dumps(report))
    else:
        _print_report(report)


def _try_pack(pack: Pack, plan: Plan, games: int, play: Play) -> dict[str, Any]:
    def in_stages() -> Iterator[Played | Unfinished]:
        results: list[Result | Unfinished] = []
        while (done := len(results)) < games:
            stage = replace(plan, suspects=suspects(judge(pack.game, pack.changes, results, [])))
            for each in play(attempt, stage, range(done, min(games, done + max(_STAGE, done // 10)))):
                results.append(result_of(each))
                yield each

    tried, few = _shown(in_stages(), games, "Playing"), min(games, STANDARD_MATCHES)
    standard = _shown(play(attempt, standard_plan(plan), range(few)), few, "Playing without the pack")
    trial = judge(pack.game, pack.changes, list(map(result_of, tried)), list(map(result_of, standard)))
    if crash := first_crash(tried):
        fail("\n".join([*findings(trial), "", crash]))
    report = summarise(plan, (each for each in tried if isinstance(each, Played)))
    things: dict[str, dict[str, Any]] = {}
    for thing in (each for each in trial.things if each.won.of):
        things.setdefault(thing.kind, {})[thing.label] = rate(thing.won.count, thing.won.of)
    return report | {"pack": pack.name, "findings": findings(trial), "by_lot": things}


def _listed(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in re.split("[,;]", text) if part.strip())


def _players(text: str) -> tuple[Player, Player]:
    names, known = _listed(text.lower().replace(" ", ",")), {str(player): player for player in PLAYERS}
    if len(names) not in (1, 2) or not set(names) <= set(known):
        raise ValueError(f"--players takes two of {', '.join(known)}, not {text!r}.")
    return known[names[0]], known[names[-1]]


def _options(texts: list[str]) -> dict[str, str]:
    pairs = [pair.partition("=") for text in texts for pair in _listed(text)]
    for key, equals, _ in pairs:
        if not equals:
            raise ValueError(f"--option takes key=value, not {key!r}.")
    return {slug(key): value for key, _, value in pairs}


@contextmanager
def _playing(jobs: int) -> Iterator[Play]:
    pool = ProcessPoolExecutor(jobs, get_context("spawn"))

    def play(match: Callable[..., Any], plan: Plan, numbers: range) -> Iterator[Any]:
        timed = partial(match, plan, timer=time.process_time)
        if jobs == 1:
            return map(timed, numbers)
        return pool.map(timed, numbers, chunksize=min(10, 1 + len(numbers) // 100))

    try:
        yield play
    finally:
        pool.shutdown(cancel_futures=True)


def _shown(matches: Iterable[Each], total: int, title: str) -> list[Each]:
    progress = Console(stderr=True)
    return list(track(matches, title, total, console=progress, disable=not progress.is_terminal))


def _print_report(report: dict[str, Any]) -> None:
    # A pack's names are text, whatever brackets and colons they hold.
    console = Console(highlight=False, markup=False, emoji=False)
    if "pack" in report:
        console.print(report["pack"], *report["findings"], "", sep="\n", soft_wrap=True)
    endings = ", ".join(f"{way} {count}" for way, count in report["endings"].items())
    console.print(f"{report['games']} simulated matches, {report['draws']} drawn. Endings: {endings}.")
    console.print(f"The median match took {report['median_turns']:g} turns a seat.")
    players = zip(report["players"], report["median_turn_seconds"], report["win_rates"], strict=True)
    by_player = {f"{n}. {level} ({time:g} s a turn)": won for n, (level, time, won) in enumerate(players, 1)}
    by_lot = {f"{kind}, dealt by lot": rows for kind, rows in report.get("by_lot", {}).items()}
    tables = {
        "player": by_player,
        "side": report["sides"],
        **by_lot,
        **report["usage"],
        "pairing": report["pairings"],
    }
    for title, rows in tables.items():
        table = Table(title, "uses", "matches", "won", "95% interval")
        for name, row in rows.items():
            interval = "{:.1%} to {:.1%}".format(*row["interval"])
            table.add_row(name, str(row.get("uses", "")), str(row["games"]), f"{row['rate']:.1%}", interval)
        if rows:
            console.print(table)
