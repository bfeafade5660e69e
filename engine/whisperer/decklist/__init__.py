"""Deck lists as people write them, and as we write them back.

>>> read_deck(content, "3x cinder imp\\nSpark,2", unfinished=True).deck
{'cinder-imp': 3, 'spark': 2}
"""

import codecs
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from engine.whisperer.cards import Content, name_key
from engine.whisperer.decklist.lines import Line, read_lines
from engine.whisperer.decks import (
    DECK_SIZE,
    MAX_COPIES,
    Deck,
    DeckError,
    copies_problem,
    deck_cards,
    deck_problems,
    decode_deck,
    looks_like_code,
    size_problem,
)
from engine.words import did_you_mean, quoted

MAX_BYTES = 64 * 1024
TOO_LARGE = "That is over 64 KB, far too large for a deck list."
_MAX_TITLE = 60
_MAX_SUGGESTIONS = 200
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class DeckList:
    deck: dict[str, int]
    title: str = ""
    """The list's own title, if it had one. It is a player's text."""


def read_deck(content: Content, source: str | bytes, *, unfinished: bool = False) -> DeckList:
    """The deck in a list or share code, or DeckError with every problem, by line.

    With `unfinished`, any number of cards will do, though still at most 3 of a name.
    """
    text = _decoded(source)
    codes = {word.upper() for word in re.findall(r"\w+", text) if looks_like_code(word)}
    lines = read_lines(content, text)
    if codes and not any(line.card for line in lines):
        return DeckList(_read_code(content, codes, unfinished))
    title, entries = _without_headings(content, lines)
    if not entries:
        raise DeckError("There are no cards in that. Write one a line, such as “3 Cinder Imp”.")

    problems = _line_problems(content, entries)
    size = sum(line.copies for line in entries)
    if size != DECK_SIZE and not unfinished and not any(line.problem for line in entries):
        problems.append(size_problem(size))
    if problems:
        raise DeckError(*problems)
    deck: Counter[str] = Counter()
    for line in entries:
        if line.card and line.copies:
            deck[line.card.id] += line.copies
    return DeckList(dict(deck), title)


def write_list(content: Content, deck: Deck) -> str:
    """The clean list: `3 Name` on each line, sorted by name."""
    held = sorted(deck_cards(content, deck), key=lambda pair: pair[0].name.casefold())
    return "\n".join(f"{count} {card.name}" for card, count in held)


def _decoded(source: str | bytes) -> str:
    if len(source) > MAX_BYTES:
        raise DeckError(TOO_LARGE)
    if isinstance(source, str):
        if len(source.encode(errors="replace")) > MAX_BYTES:
            raise DeckError(TOO_LARGE)
        text = source
    else:
        try:
            text = source.decode(_encoding(source))
        except UnicodeDecodeError:
            text = source.decode("cp1252", errors="replace")
    text = _TERMINAL_COLOUR.sub("", text.rstrip("\0\x1a"))
    if "\0" in text:
        raise DeckError("That is not plain text. Save the list as .txt or .csv, or paste it.")
    # Normalising would turn an acute accent used as an apostrophe into a space.
    text = unicodedata.normalize("NFKC", text.replace("´", "'"))
    return "".join(letter for letter in text if unicodedata.category(letter) not in ("Cf", "Cs"))


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if data[1::2].count(0) > len(data) / 3:
        return "utf-16-le"
    return "utf-16-be" if data[::2].count(0) > len(data) / 3 else "utf-8"


def _read_code(content: Content, codes: set[str], unfinished: bool) -> dict[str, int]:
    if len(codes) > 1:
        raise DeckError(f"There are {len(codes)} share codes in that; give one.")
    deck = decode_deck(content, next(iter(codes)))
    problems = deck_problems(content, deck)
    if unfinished:
        problems = [problem for problem in problems if problem != size_problem(sum(deck.values()))]
    if problems:
        raise DeckError(*problems)
    return deck


def _without_headings(content: Content, lines: list[Line]) -> tuple[str, list[Line]]:
    """The title, and the lines that are meant as cards. A line that could be either is kept."""
    cards = [line for line in lines if line.card]
    if not cards:
        return "", [line for line in lines if not line.heading]
    size = sum(line.copies for line in cards)
    bare = cards[0] is lines[0] and cards[0].count is None and not cards[0].problem
    if bare and size == DECK_SIZE + 1 and _counted(cards[1:]):
        # A deck that is named after one of its cards.
        return lines[0].text, _without_headings(content, lines[1:])[1]

    counted, first, last = _counted(cards), cards[0].number, cards[-1].number
    names = [card.name for card in content.cards]
    title, entries = "", []
    for line in lines:
        if line.card:
            prose = False
        elif line.heading:
            prose = True
        elif line.number < first:
            misspelt = size != DECK_SIZE and did_you_mean(line.name, names)
            prose = not line.claims_copies(size == DECK_SIZE) and not misspelt
        else:
            heads_cards = line.number < last and line.count is None and (counted or size == DECK_SIZE)
            prose = heads_cards and not line.problem and not did_you_mean(line.name, names)
        if not prose:
            entries.append(line)
        elif line.number < first and not title:
            title = line.title[:_MAX_TITLE]
    return title, entries


def _counted(cards: list[Line]) -> bool:
    """Whether this writer gives counts, rather than repeating names."""
    return 2 * sum(line.count is not None for line in cards) > len(cards)


def _line_problems(content: Content, entries: list[Line]) -> list[str]:
    names = [card.name for card in content.cards]
    tokens = {name_key(token.name): token for token in content.tokens}
    problems: list[tuple[int, str]] = []
    places: dict[str, list[Line]] = {}
    for line in entries:
        if line.problem:
            problems.append((line.number, line.problem))
        elif line.card:
            places.setdefault(line.card.id, []).append(line)
        elif token := tokens.get(name_key(line.name)):
            problems.append((line.number, f"{token.name} is a token, which no deck can hold."))
        else:
            hint = did_you_mean(line.name, names) if len(problems) < _MAX_SUGGESTIONS else ""
            problems.append((line.number, f"There is no card called {quoted(line.name)}.{hint}"))
    for card_id, lines in places.items():
        copies = sum(line.copies for line in lines)
        if copies > MAX_COPIES:
            others = sorted({line.number for line in lines} - {lines[-1].number})
            listed = ", ".join(map(str, others[:5])) + "…" * (len(others) > 5)
            also = f" It is also on line{'s' * (len(others) > 1)} {listed}." if others else ""
            problems.append((lines[-1].number, copies_problem(content.by_id[card_id], copies) + also))
    return [f"Line {number}: {problem}" for number, problem in sorted(problems, key=lambda pair: pair[0])]
