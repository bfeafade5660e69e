"""python -m benchmarks.whisperer COMMAND: see docs/balance/whisperer.md."""

from itertools import combinations
from random import Random
from typing import Annotated, Literal

import typer

from benchmarks.whisperer import field
from benchmarks.whisperer.field import CONTENT, figure, name, series, stored
from benchmarks.whisperer.search import evolve
from engine.core.game import Level
from engine.play.players import PLAYERS, Player
from engine.whisperer.cards import ELEMENTS
from engine.whisperer.decks import Deck, DeckError, deck_elements, decode_deck, encode_deck

_WORST_LISTED = 12

app = typer.Typer(no_args_is_help=True, add_completion=False)


def _player(level: str) -> Player:
    for known in PLAYERS:
        if known == level:
            return known
    raise typer.BadParameter(f"There is no level {level!r}; choose from {', '.join(PLAYERS)}.")


def _decoded(codes: list[str]) -> list[Deck]:
    try:
        return [decode_deck(CONTENT, code) for code in codes]
    except DeckError as error:
        raise typer.BadParameter(str(error)) from None


@app.command()
def search(
    mixes: Annotated[list[str] | None, typer.Argument(help="Such as water+wind. The default is all.")] = None,
    matches: Annotated[int, typer.Option(help="For each mix.")] = 10_000,
    trials: Annotated[int, typer.Option(min=1, help="New matches that measure what it found.")] = 800,
    start: Annotated[str, typer.Option(help="The code of a deck to begin from.")] = "",
    seed: str = "search",
) -> None:
    """Evolve a deck of each mix of elements against the champions."""
    champions, first = stored("champions"), _decoded([start])[0] if start else None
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
    decks = [*stored("champions"), *_decoded(codes)]
    for deck in field.survivors(decks, field.round_robin(decks, seed, matches, Level.NORMAL)):
        print(f'    "{encode_deck(CONTENT, deck)}",  # {name(deck)}')


@app.command()
def table(
    decks: Literal["starters", "champions"], matches: int = 200, level: str = "normal", seed: str = "report"
) -> None:
    """A round robin, with this many matches for each pair."""
    playing = field.starters() if decks == "starters" else stored(decks)
    won = field.round_robin(playing, seed, matches, _player(level))
    for deck, row in zip(playing, won, strict=True):
        print(f"{name(deck)}: {figure(sum(row), matches * (len(playing) - 1))}")
    most, one, other = max(
        (wins, one, other) for one, row in enumerate(won) for other, wins in enumerate(row)
    )
    print(f"Most lopsided: {name(playing[one])} over {name(playing[other])}, {figure(most, matches)}")
    print("Main elements:", ", ".join(sorted({next(iter(deck_elements(CONTENT, deck))) for deck in playing})))


@app.command()
def versus(
    decks: Annotated[list[str], typer.Argument(help="Share codes, or champions, challengers or homes.")],
    against: Literal["champions", "starters"] = "champions",
    matches: int = 800,
    level: str = "normal",
    seed: str = "report",
) -> None:
    """How each deck fares against the champions or the starters."""
    playing = stored(decks[0]) if decks[0] in field.KINDS else _decoded(decks)
    opponents, total = field.starters() if against == "starters" else stored(against), 0
    for place, deck in enumerate(playing):
        won = series(deck, opponents, f"{seed}:{place}", matches, _player(level))
        total += won
        print(f"{name(deck)}: {figure(won, matches)}", flush=True)
    print(f"Together: {figure(total, matches * len(playing))}")


@app.command()
def first(
    decks: Literal["starters", "champions"], matches: int = 1000, level: str = "normal", seed: str = "report"
) -> None:
    """How often going first wins."""
    playing = field.starters() if decks == "starters" else stored(decks)
    print(figure(field.first_wins(playing, seed, matches, _player(level)), matches))


@app.command()
def cards(matches: int = 640, seed: str = "cards") -> None:
    """Play every stored deck against the champions, and list the cards whose best deck does worst."""
    champions, best = stored("champions"), {card.id: 0 for card in CONTENT.cards}
    for kind in field.KINDS:
        for place, deck in enumerate(stored(kind)):
            won = series(deck, champions, f"{seed}:{encode_deck(CONTENT, deck)}", matches, Level.NORMAL)
            best |= {card: max(best[card], won) for card in deck}
            print(f"{kind} {place + 1}, {name(deck)}: {figure(won, matches)}", flush=True)
    for card in sorted(best, key=best.__getitem__)[:_WORST_LISTED]:
        print(f"{CONTENT.by_id[card].name}: {figure(best[card], matches)}")


app()
