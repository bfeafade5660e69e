"""Deck lists as people write them, and as we write them back.

>>> read_deck(content, "3x cinder imp\\nSpark,2", unfinished=True).deck
{'cinder-imp': 3, 'spark': 2}
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice

from engine.core.decoding import decode_text
from engine.core.packs.names import key_of
from engine.core.words import counted, did_you_mean, listed, quoted
from engine.whisperer.content import decks
from engine.whisperer.content.cards import Content
from engine.whisperer.content.codes import Code, looks_like_code
from engine.whisperer.content.decks import DECK_SIZE, MAX_COPIES, Deck, DeckError
from engine.whisperer.content.list_lines import Line, is_section, read_lines

MAX_BYTES = 64 * 1024
TOO_LARGE = "That is over 64 KB, far too large for a deck list."
NOT_A_LIST = (
    "No deck was found in that. What is read is a share code, or plain text or CSV with a card on each "
    "line, such as “3 Cinder Imp”."
)

_PACK_LINE = re.compile(r'^[ #"]*pack: *(.*)$', re.IGNORECASE | re.MULTILINE)
_MAX_LINES = 2000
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
    text = _as_text(source)
    decks.check_pack(content, _pack_of_list(text))
    text = _PACK_LINE.sub("", text)
    codes = _codes(text)
    lines = list(islice(read_lines(content, text), _MAX_LINES + 1))
    if len(lines) > _MAX_LINES:
        raise DeckError(f"That has over {_MAX_LINES:,} lines, far too many for a deck list.")
    # A title may well be a card's name, but one card is no list.
    if codes and sum(bool(line.card) for line in lines) <= 1:
        return _read_code(content, codes, lines, unfinished)
    try:
        read = _read_list(content, lines, unfinished)
    except DeckError as error:
        hint = ["There is a share code in that too. To use the code, give it alone."] if codes else []
        raise DeckError(*error.problems, *hint) from None
    if codes - {decks.encode_deck(content, read.deck)}:
        return replace(read, remarks=(*read.remarks, "The share code differs from the list, and is ignored."))
    return read


def write_list(content: Content, deck: Deck) -> str:
    """The clean list: `3 Name` on each line, sorted by name, under the name of its pack."""
    held = sorted(decks.deck_cards(content, deck), key=lambda pair: pair[0].name.casefold())
    lines = [f"{count} {card.name}" for card, count in held]
    return "\n".join([f"Pack: {content.pack}", *lines] if content.pack else lines)


def pack_named(source: str | bytes) -> str:
    """The pack that a list or share code says it is for, or ""."""
    text = _as_text(source)
    named = (code.pack for word in sorted(_codes(text)) if (code := _sound(word)))
    return _pack_of_list(text) or next(named, "")


def _sound(word: str) -> Code | None:
    try:
        return decks.read_code(word)
    except DeckError:
        return None


def _pack_of_list(text: str) -> str:
    found = _PACK_LINE.search(text)
    return found[1].strip(' \t,;"') if found else ""


def _codes(text: str) -> set[str]:
    return {word.upper() for word in re.findall(r"\w+", text) if looks_like_code(word)}


def _as_text(source: str | bytes) -> str:
    """With plain line ends, and no invisible characters."""
    if len(source.encode(errors="replace") if isinstance(source, str) else source) > MAX_BYTES:
        raise DeckError(TOO_LARGE)
    try:
        text = source if isinstance(source, str) else decode_text(source)
    except ValueError:
        raise DeckError(NOT_A_LIST) from None
    # Normalising would turn an acute accent used as an apostrophe into a space.
    text = unicodedata.normalize("NFKC", re.sub(r"\r*\n|[\r\u2028\u2029\x85]", "\n", text).replace("´", "'"))
    return "".join(each for each in text if each in "\n\t" or unicodedata.category(each)[0] != "C")


def _read_code(content: Content, codes: set[str], lines: list[Line], unfinished: bool) -> DeckList:
    if len(codes) > 1:
        raise DeckError(f"There are {len(codes)} share codes in that; give one.")
    (code,) = codes
    deck = decks.decode_deck(content, code)
    if not unfinished and (problems := decks.deck_problems(content, deck)):
        raise DeckError(*problems)
    remarks = [
        f"The share code is the whole deck, so line {line.number} adds no card."
        for line in lines
        if line.card and line.count is not None
    ]
    return DeckList(
        deck, _title([line for line in lines[:1] if code not in line.text.upper()]), tuple(remarks)
    )


def _read_list(content: Content, lines: list[Line], unfinished: bool) -> DeckList:
    spare = [line for line in lines if line.in_sideboard and (line.card or line.count)]
    entries = _entries(content, [line for line in lines if not line.in_sideboard])
    size = sum(line.copies for line in entries if not line.problem)
    read = {id(line) for line in (*entries, *spare)}
    passed = [line for line in lines if id(line) not in read]
    remarks = [
        f"Line {line.number} was passed over: {quoted(line.text)}." for line in passed if size < DECK_SIZE
    ]
    if spare:
        left_out = counted(sum(line.copies for line in spare), "card")
        remarks.append(f"Left out {left_out} in the sideboard ({_places(spare)}): Whisperer has none.")
    if problems := _line_problems(content, entries) + ([] if unfinished else _size_problems(size, entries)):
        raise DeckError(*problems, *remarks)
    deck: Counter[str] = Counter()
    for line in entries:
        if line.card and line.copies:
            deck[line.card.id] += line.copies
    above = [line for line in passed if line.number <= entries[0].number]
    return DeckList(dict(deck), _title(above), tuple(remarks))


def _entries(content: Content, lines: list[Line]) -> list[Line]:
    """The lines that are meant as cards. One that could be either a card or a heading is kept."""
    names = [card.name for card in content.cards]
    cards = [line for line in lines if line.card]
    if not cards:
        if not any(_could_be_misspelt(line, names) for line in lines):
            raise DeckError(NOT_A_LIST)
        return [line for line in lines if line.name or line.problem]
    size = sum(line.copies for line in cards)
    gives_counts = 2 * sum(line.count is not None for line in cards) > len(cards)
    is_bare = cards[0] is lines[0] and cards[0].count is None and not cards[0].problem
    if is_bare and size == DECK_SIZE + 1 and gives_counts:
        return _entries(content, lines[1:])  # The deck is named after one of its cards.

    def is_entry(line: Line) -> bool:
        if line.card or not line.name:
            return bool(line.card or line.problem)
        is_above = line.number < cards[0].number
        if line.count is not None or line.problem:
            could_be_card = line.copies <= MAX_COPIES and size != DECK_SIZE and not line.problem
            return not is_above or (
                "deck" not in line.name.lower() and (line.leads_with_count or could_be_card)
            )
        is_near = bool(did_you_mean(line.name, names))
        return is_near and not is_above if size == DECK_SIZE else is_near or not (is_above or gives_counts)

    return list(filter(is_entry, lines))


def _could_be_misspelt(line: Line, names: list[str]) -> bool:
    return bool(re.fullmatch(r"[A-Za-z '’]+", line.name) and did_you_mean(line.name, names))


def _title(above: list[Line]) -> str:
    texts = (
        line.text
        for line in above
        if not is_section(line.text) and not re.search("[,;\t]", line.text.strip(",;\t"))
    )
    title = re.sub(r"^(?:deck|deck ?name|name|title)\s*:", "", next(texts, ""), flags=re.I)
    return title.strip(' \t#/=*-_[]:,;"')[:_MAX_TITLE]


def _places(lines: list[Line]) -> str:
    """Such as "lines 2 and 7"."""
    numbers = list(map(str, sorted({line.number for line in lines})))
    more = len(numbers) - _MAX_LINES_NAMED
    named = [*numbers[:_MAX_LINES_NAMED], f"{more} more"] if more > 0 else numbers
    return f"{'lines' if len(numbers) > 1 else 'line'} {listed(named)}"


def _size_problems(size: int, entries: list[Line]) -> list[str]:
    unread = [line for line in entries if line.problem]
    if size <= DECK_SIZE <= size + MAX_COPIES * len(unread):
        return []
    if unread:
        return [f"A deck is exactly {DECK_SIZE} cards and this has {size}, not counting {_places(unread)}."]
    return [decks.size_problem(size)]


def _line_problems(content: Content, entries: list[Line]) -> list[str]:
    names = [card.name for card in content.cards]
    left_out = {key_of(name): name for _, name in content.left_out}
    problems: list[tuple[int, str]] = []
    places: dict[str, list[Line]] = {}
    for line in entries:
        if line.problem:
            problems.append((line.number, line.problem))
        if line.card:
            places.setdefault(line.card.id, []).extend([] if line.problem else [line])
        elif token := content.tokens_by_name.get(key_of(line.name)):
            problems.append((line.number, f"{token.name} is a token, which no deck can hold."))
        elif gone := left_out.get(key_of(line.name)):
            problems.append((line.number, f"The pack {quoted(content.pack)} leaves out {gone}."))
        elif not line.problem or any(map(str.isalpha, line.name)):
            hint = did_you_mean(line.name, names) if len(problems) < _MAX_SUGGESTIONS else ""
            problems.append((line.number, f"There is no card called {quoted(line.name)}.{hint}"))
    for card_id, lines in places.items():
        copies = sum(line.copies for line in lines)
        if copies > MAX_COPIES:
            others = [line for line in lines if line.number != lines[-1].number]
            also = f" It is also on {_places(others)}." if others else ""
            problems.append((lines[-1].number, decks.copies_problem(content.by_id[card_id], copies) + also))
    in_order = sorted(dict.fromkeys(problems), key=lambda pair: pair[0])
    return [f"Line {number}: {problem}" for number, problem in in_order]
