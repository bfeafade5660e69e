"""Deck lists as people write them, and as we write them back.

>>> read_deck(content, "3x cinder imp\\nSpark,2", unfinished=True).deck
{'cinder-imp': 3, 'spark': 2}
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

from engine.core.words import counted, did_you_mean, listed, quoted
from engine.whisperer.cards import Content, name_key
from engine.whisperer.decklist.formats import MAX_BYTES, TOO_LARGE, as_text, other_format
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
    encode_deck,
    looks_like_code,
    size_problem,
)

__all__ = ["MAX_BYTES", "TOO_LARGE", "DeckList", "read_deck", "write_list"]

_MAX_TITLE = 60
_MAX_SUGGESTIONS = 200
_MAX_LINES_NAMED = 5


@dataclass(frozen=True)
class DeckList:
    deck: dict[str, int]
    title: str = ""
    """The list's own title, if it had one. It is a player's text."""
    remarks: tuple[str, ...] = ()
    """What was left out in reading it, a sentence each."""


def read_deck(content: Content, source: str | bytes, *, unfinished: bool = False) -> DeckList:
    """The deck in a list or share code, or DeckError with every problem, by line.

    With `unfinished`, any share code will do, and a list of any size with at most 3 of a name.
    """
    text = as_text(source)
    codes = {word.upper() for word in re.findall(r"\w+", text) if looks_like_code(word)}
    lines = read_lines(content, text)
    # A title may well be a card's name, but one card is no list.
    if codes and sum(bool(line.card) for line in lines) <= 1:
        return _read_code(content, codes, lines, unfinished)
    try:
        read = _read_list(content, lines, unfinished)
    except DeckError as error:
        hint = ["There is a share code in that too. To use the code, give it alone."] if codes else []
        raise other_format(text) or DeckError(*error.problems, *hint) from None
    if codes - {encode_deck(content, read.deck)}:
        return replace(read, remarks=(*read.remarks, "The share code differs from the list, and is ignored."))
    return read


def write_list(content: Content, deck: Deck) -> str:
    """The clean list: `3 Name` on each line, sorted by name."""
    held = sorted(deck_cards(content, deck), key=lambda pair: pair[0].name.casefold())
    return "\n".join(f"{count} {card.name}" for card, count in held)


def _read_code(content: Content, codes: set[str], lines: list[Line], unfinished: bool) -> DeckList:
    if len(codes) > 1:
        raise DeckError(f"There are {len(codes)} share codes in that; give one.")
    deck = decode_deck(content, next(iter(codes)))
    if not unfinished and (problems := deck_problems(content, deck)):
        raise DeckError(*problems)
    remarks = [
        f"The share code is the whole deck, so line {line.number} adds no card."
        for line in lines
        if line.card and line.count is not None
    ]
    return DeckList(deck, lines[0].title[:_MAX_TITLE] if lines else "", tuple(remarks))


def _read_list(content: Content, lines: list[Line], unfinished: bool) -> DeckList:
    title, entries = _without_headings(content, [line for line in lines if not line.board])
    remarks = _left_out([line for line in lines if line.board and (line.card or not line.heading)])
    if not entries:
        raise DeckError("There are no cards in that. Write one a line, such as “3 Cinder Imp”.", *remarks)
    problems = _line_problems(content, entries) + ([] if unfinished else _size_problems(entries))
    if problems:
        raise DeckError(*problems, *remarks)
    deck: Counter[str] = Counter()
    for line in entries:
        if line.card and line.copies:
            deck[line.card.id] += line.copies
    return DeckList(dict(deck), title, remarks)


def _left_out(lines: list[Line]) -> tuple[str, ...]:
    boards: dict[str, list[Line]] = {}
    for line in lines:
        if line.card or line.count:
            boards.setdefault(line.board.capitalize() if len(line.board) > 2 else "Sideboard", []).append(
                line
            )
    return tuple(
        f"Left out {counted(sum(line.copies for line in held), 'card')} under {quoted(board)} "
        f"({_places(held)}): Whisperer has only a main deck."
        for board, held in boards.items()
    )


def _places(lines: list[Line]) -> str:
    """Such as "lines 2 and 7"."""
    numbers = list(map(str, sorted({line.number for line in lines})))
    more = len(numbers) - _MAX_LINES_NAMED
    named = [*numbers[:_MAX_LINES_NAMED], f"{more} more"] if more > 0 else numbers
    return f"line{'s' * (len(numbers) > 1)} {listed(named)}"


def _size_problems(entries: list[Line]) -> list[str]:
    unread = [line for line in entries if line.problem]
    size = sum(line.copies for line in entries if not line.problem)
    if size <= DECK_SIZE <= size + MAX_COPIES * len(unread):
        return []
    if unread:
        return [f"A deck is exactly {DECK_SIZE} cards and this has {size}, not counting {_places(unread)}."]
    return [size_problem(size)]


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

    has_counts, first, last = _counted(cards), cards[0].number, cards[-1].number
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
            heads_cards = line.number < last and line.count is None and (has_counts or size == DECK_SIZE)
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
        if line.card:
            places.setdefault(line.card.id, []).extend([] if line.problem else [line])
        elif line.problem and not any(map(str.isalpha, line.name)):
            continue
        elif token := tokens.get(name_key(line.name)):
            problems.append((line.number, f"{token.name} is a token, which no deck can hold."))
        else:
            hint = did_you_mean(line.name, names) if len(problems) < _MAX_SUGGESTIONS else ""
            problems.append((line.number, f"There is no card called {quoted(line.name)}.{hint}"))
    for card_id, lines in places.items():
        copies = sum(line.copies for line in lines)
        if copies > MAX_COPIES:
            others = [line for line in lines if line.number != lines[-1].number]
            also = f" It is also on {_places(others)}." if others else ""
            problems.append((lines[-1].number, copies_problem(content.by_id[card_id], copies) + also))
    in_order = sorted(dict.fromkeys(problems), key=lambda pair: pair[0])
    return [f"Line {number}: {problem}" for number, problem in in_order]
