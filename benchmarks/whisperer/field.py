"""The decks that searches have found, and how a deck fares against them."""

import tomllib
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import typer

from engine.core.game import Level
from engine.play.simulation import Plan, Played, play_out, rate
from engine.whisperer.content.decks import Deck, DeckError, deck_elements, decode_deck, encode_deck
from engine.whisperer.content.loading import current_content

CONTENT = current_content()
KINDS = ("champions", "challengers", "homes")


def stored(kind: str) -> list[Deck]:
    """The starters, or the decks of one of the `KINDS` in decks.toml."""
    if kind == "starters":
        return [starter.cards for starter in CONTENT.starters]
    codes = tomllib.loads(Path(__file__).with_name("decks.toml").read_text(encoding="utf-8"))[kind]
    return decoded(codes)


def decoded(codes: Sequence[str]) -> list[Deck]:
    try:
        return [decode_deck(CONTENT, code) for code in codes]
    except DeckError as error:
        raise typer.BadParameter(str(error)) from None


def name(deck: Deck) -> str:
    return ", ".join(f"{element.title()} {count}" for element, count in deck_elements(CONTENT, deck).items())


def _play(deck: Deck, field: Sequence[Deck], seed: str, number: int, level: Level) -> Played:
    """Match `number` of a series that goes round the field, with both seats for each opponent."""
    codes = (encode_deck(CONTENT, deck), encode_deck(CONTENT, field[number // 2 % len(field)]))
    return play_out(Plan("whisperer", (level, level), seed, picks=codes), number)


def wins(deck: Deck, field: Sequence[Deck], seed: str, number: int, level: Level) -> bool:
    played = _play(deck, field, seed, number, level)
    return [played.owners[seat] for seat in played.outcome.winners] == [0]


def drawn_plan(decks: Sequence[Deck], seed: str, number: int, level: Level) -> Plan:
    """For a match between two of these decks, each drawn at random."""
    drawn = Random(f"decks:{seed}:{number}").choices(decks, k=2)
    return Plan("whisperer", (level, level), seed, picks=tuple(encode_deck(CONTENT, deck) for deck in drawn))


def first_seat(played: Played) -> int:
    return next(
        tally.seat for tally in played.tallies if (tally.category, tally.subject) == ("order", "first")
    )


def series(deck: Deck, field: Sequence[Deck], seed: str, matches: int, level: Level) -> int:
    return sum(wins(deck, field, seed, number, level) for number in range(matches))


def figure(won: int, matches: int) -> str:
    low, high = rate(won, matches)["interval"]
    return f"{won / matches:.1%} of {matches} ({100 * low:.1f}–{100 * high:.1f})"


def round_robin(decks: Sequence[Deck], seed: str, matches: int, level: Level) -> list[list[int]]:
    """How many of `matches` each deck won against each other. A draw, which is rare, goes to the later."""
    table = [[0] * len(decks) for _ in decks]
    for one, other in combinations(range(len(decks)), 2):
        table[one][other] = series(decks[one], [decks[other]], f"{seed}:{one}:{other}", matches, level)
        table[other][one] = matches - table[one][other]
    return table
