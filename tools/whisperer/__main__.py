"""python -m tools.whisperer COMMAND: see docs/balance/whisperer.md."""

from itertools import combinations
from random import Random
from typing import Annotated

import typer

from benchmarks.whisperer import field
from benchmarks.whisperer.field import CONTENT, decoded, figure, name, series, stored
from engine.core.game import Level
from engine.whisperer.content.cards import ELEMENTS
from engine.whisperer.content.decks import encode_deck
from tools.whisperer.champions import survivors
from tools.whisperer.evolution import evolve

app = typer.Typer(no_args_is_help=True, add_completion=False)


@app.command()
def search(
    mixes: Annotated[list[str] | None, typer.Argument(help="Such as water+wind. The default is all.")] = None,
    matches: Annotated[int, typer.Option(help="For each mix.")] = 10_000,
    trials: Annotated[int, typer.Option(min=1, help="New matches that measure what it found.")] = 800,
    start: Annotated[str, typer.Option(help="The code of a deck to begin from.")] = "",
    seed: str = "search",
) -> None:
    """Evolve a deck of each mix of elements against the champions."""
    champions, first = stored("champions"), decoded([start])[0] if start else None
    for mix in mixes or [*ELEMENTS, *map("+".join, combinations(ELEMENTS, 2)), "+".join(ELEMENTS)]:
        elements = mix.lower().split("+")
        if not set(elements) <= set(ELEMENTS):
            raise typer.BadParameter(f"{mix!r} is not a mix of {', '.join(ELEMENTS)}.")
        deck = evolve(
            [card.id for card in CONTENT.cards if card.element in elements],
            lambda deck, number: field.wins(deck, champions, seed, number, Level.NORMAL),
            matches,
            Random(f"{seed}:{mix}"),
            first,
        )
        won = series(deck, champions, f"{seed}:trial", trials, Level.NORMAL)
        print(f"{name(deck)}: {figure(won, trials)} {encode_deck(CONTENT, deck)}", flush=True)


@app.command()
def admit(codes: list[str], matches: int = 250, seed: str = "admit") -> None:
    """Play new decks in a round robin with the champions, and print the next champions for decks.toml."""
    decks = [*stored("champions"), *decoded(codes)]
    for deck in survivors(decks, field.round_robin(decks, seed, matches, Level.NORMAL)):
        print(f'    "{encode_deck(CONTENT, deck)}",  # {name(deck)}')


app()
