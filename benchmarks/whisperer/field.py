"""The decks that searches have found, and how a deck fares against them."""

import tomllib
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random

import engine
from engine.play.players import Player
from engine.play.simulation import Plan, Played, play_out, rate
from engine.whisperer.content import current_content
from engine.whisperer.decks import Deck, deck_elements, decode_deck, encode_deck

CONTENT = current_content()
KINDS = ("champions", "challengers", "homes")
CHAMPIONS = 8
_ALIKE = 28
"""Decks that share more cards than this are versions of one deck."""


def stored(kind: str) -> list[Deck]:
    """The decks of one of the `KINDS` in decks.toml."""
    codes = tomllib.loads(Path(__file__).with_name("decks.toml").read_text(encoding="utf-8"))[kind]
    return [decode_deck(CONTENT, code) for code in codes]


def starters() -> list[Deck]:
    return [starter.cards for starter in CONTENT.starters]


def name(deck: Deck) -> str:
    return ", ".join(f"{element.title()} {count}" for element, count in deck_elements(CONTENT, deck).items())


def _play(deck: Deck, field: Sequence[Deck], seed: str, number: int, level: Player) -> Played:
    """Match `number` of a series that goes round the field, with both seats for each opponent."""
    codes = (encode_deck(CONTENT, deck), encode_deck(CONTENT, field[number // 2 % len(field)]))
    return play_out(Plan("whisperer", (level, level), seed, engine.recommended("whisperer"), codes), number)


def wins(deck: Deck, field: Sequence[Deck], seed: str, number: int, level: Player) -> bool:
    played = _play(deck, field, seed, number, level)
    return [played.owners[seat] for seat in played.outcome.winners] == [0]


def first_wins(decks: Sequence[Deck], seed: str, matches: int, level: Player) -> int:
    """How many of the matches between these decks are won by whoever goes first."""
    rng = Random(seed)
    games = (_play(rng.choice(decks), decks, seed, number, level) for number in range(matches))
    return sum(
        tally.seat in played.outcome.winners
        for played in games
        for tally in played.tallies
        if (tally.category, tally.subject) == ("order", "first")
    )


def series(deck: Deck, field: Sequence[Deck], seed: str, matches: int, level: Player) -> int:
    return sum(wins(deck, field, seed, number, level) for number in range(matches))


def figure(won: int, matches: int) -> str:
    low, high = rate(won, matches)["interval"]
    return f"{won / matches:.1%} of {matches} ({100 * low:.1f}–{100 * high:.1f})"


def round_robin(decks: Sequence[Deck], seed: str, matches: int, level: Player) -> list[list[int]]:
    """How many of `matches` each deck won against each other. A draw, which is rare, goes to the later."""
    table = [[0] * len(decks) for _ in decks]
    for one, other in combinations(range(len(decks)), 2):
        table[one][other] = series(decks[one], [decks[other]], f"{seed}:{one}:{other}", matches, level)
        table[other][one] = matches - table[one][other]
    return table


def survivors(decks: Sequence[Deck], table: Sequence[Sequence[int]]) -> list[Deck]:
    """The next champions. The weakest deck leaves, a version of another first, until eight are left."""
    left = list(range(len(decks)))
    while len(left) > CHAMPIONS:
        twins = [
            one for one in left if any(one != other and _alike(decks[one], decks[other]) for other in left)
        ]
        left.remove(min(twins or left, key=lambda one: sum(table[one][other] for other in left)))
    return [decks[one] for one in left]


def _alike(one: Deck, other: Deck) -> bool:
    return sum(min(count, other.get(card, 0)) for card, count in one.items()) > _ALIKE
