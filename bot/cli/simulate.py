"""`longtable simulate`: computer players against each other, on every core."""

import json
import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli.output import fail
from engine.core.game import slug
from engine.play.players import PLAYERS, Player
from engine.play.simulation import Plan, Played, opening, play_out, summarise


def simulate(
    game: Annotated[str, typer.Argument(help="The game to play.")],
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many matches.")] = 100,
    seed: Annotated[str, typer.Option(help="The same seed gives the same matches.")] = "0",
    players: Annotated[str, typer.Option(help=f"Two of {', '.join(PLAYERS)}.")] = "easy,easy",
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
        options, picks = _options(option or []), _listed(decks or characters)
        plan = Plan(game, _players(players), seed, options, picks, plain=not from_recommended)
        opening(plan, 0)
    except ValueError as error:
        fail(error)
    progress = Console(stderr=True)
    results = _play(plan, games, min(games, jobs or os.cpu_count() or 1))
    report = summarise(
        plan, track(results, "Playing", games, console=progress, disable=not progress.is_terminal)
    )
    if as_json:
        typer.echo(json.dumps(report))
    else:
        _print_report(report)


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


def _play(plan: Plan, games: int, jobs: int) -> Iterator[Played]:
    play = partial(play_out, plan, timer=time.process_time)
    if jobs == 1:
        yield from map(play, range(games))
        return
    pool = ProcessPoolExecutor(jobs, get_context("spawn"))
    try:
        yield from pool.map(play, range(games), chunksize=min(10, 1 + games // 100))
    finally:
        pool.shutdown(cancel_futures=True)


def _print_report(report: dict[str, Any]) -> None:
    console = Console(highlight=False)
    endings = ", ".join(f"{way} {count}" for way, count in report["endings"].items())
    console.print(f"{report['games']} simulated matches, {report['draws']} drawn. Endings: {endings}.")
    console.print(f"The median match took {report['median_turns']:g} turns a seat.")
    players = zip(report["players"], report["median_turn_seconds"], report["win_rates"], strict=True)
    by_player = {f"{n}. {level} ({time:g} s a turn)": won for n, (level, time, won) in enumerate(players, 1)}
    tables = {"player": by_player, "side": report["sides"], **report["usage"], "pairing": report["pairings"]}
    for title, rows in tables.items():
        table = Table(title, "uses", "matches", "won", "95% interval")
        for name, row in rows.items():
            interval = "{:.1%} to {:.1%}".format(*row["interval"])
            table.add_row(name, str(row.get("uses", "")), str(row["games"]), f"{row['rate']:.1%}", interval)
        if rows:
            console.print(table)
