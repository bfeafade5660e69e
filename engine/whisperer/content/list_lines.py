"""Reading one line of a deck list: a card with its count, a spreadsheet's row, or a heading."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from engine.core.packs.names import key_of
from engine.core.words import quoted
from engine.whisperer.content.cards import ELEMENTS, Card, Content
from engine.whisperer.content.codes import looks_like_code
from engine.whisperer.content.decks import DECK_SIZE, MAX_COPIES, MAX_COUNT

_MAX_LINE = 2000
_MAX_PHRASE = 200
_NAME_COLUMNS = ("name", "cardname", "card", "cards", "title")
_COUNT_COLUMNS = ("count", "quantity", "qty", "copies", "amount", "number", "no", "")
_SECTION_WORDS = {*ELEMENTS, "soul", "swift", "constant", "card", "deck", "main", "total", "and", "in"}

_SIDEBOARD = r"(?:side|maybe)[ -]?(?:board|deck)|sb"
_SIDEBOARD_HEADING = re.compile(rf"\W*(?:{_SIDEBOARD}|side)\W*(?:[0-9]+(?: cards?)?\W*)?", re.I)
_MAIN_HEADING = re.compile(r"\W*(?:main[ -]?(?:deck|board)?|deck)\W*[0-9]*\W*", re.I)
_SIDEBOARD_MARK = re.compile(rf'(?:^|[,;\t(\[]) *"?(?:{_SIDEBOARD})"? *(?:$|[:,;\t)\]])', re.I)
_SIDEBOARD_PREFIX = re.compile(rf"^(?:{_SIDEBOARD}): *(?=\S)", re.I)
_COMMENT = re.compile(r'("[^"]*")|(?:^|\s)(?:#(?![A-Z/0]+[!?]|N/A)|//|--\s).*|^(?:```[a-z]*$|sep=).*')
_ORDINAL = re.compile(r"^ *([0-9]{1,3})(?:[.):](?![0-9])|(?=[\s,;]))")
_BULLET = re.compile(r"^(?:[*•·>]|[-–+](?![0-9]))\s*(?:\[[ xX]\])?|\*\*|`")
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]|(?<=[^\W\d])\s[-–—]\s\D*$")
_NUMBER = r"(?P<count>[-+−]?[0-9]+(?:[.,][0-9]+)?(?:e\+00?)?)"
_TIMES = r"(?:\s?[x×*]|\s(?:copy|copies))?"
_ONLY_COUNT = re.compile(rf"'?[x×]?\s?{_NUMBER}{_TIMES}", re.I)
_COUNT_FIRST = re.compile(rf"[x×(]?{_NUMBER}{_TIMES}(?: of )?[\s.):=–—-]*(?P<name>.+)", re.I)
_COUNT_LAST = re.compile(rf"(?P<name>.+?)(?:[\s:=–—(\[-]+(?:[x×*]\s?)?|[x×*]){_NUMBER}{_TIMES}[)\]]?", re.I)
_RUN_COUNT = r"[x×]?[0-9]+(?: ?[x×]\b)?"
_RUN_HEADING = re.compile(
    rf"(\b(?:souls|swifts|constants|{_SIDEBOARD})\b(?: ?\([0-9]+\))?:?|\btotal\b.*)", re.I
)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    name: str = ""
    """Empty for what is plainly a heading or a comment."""
    card: Card | None = None
    count: int | None = None
    problem: str = ""
    in_sideboard: bool = False

    @property
    def copies(self) -> int:
        return 1 if self.count is None else self.count

    @property
    def leads_with_count(self) -> bool:
        """Or ends with one in a way that no title like "Burn 2" does."""
        return bool(_COUNT_FIRST.fullmatch(self.text) or re.search(r"[x×,;\t] ?[0-9]+$", self.text))


def read_lines(content: Content, text: str) -> Iterator[Line]:
    """Every line that says something, numbered from 1. A line that holds many cards gives one for each."""
    columns, in_sideboard = None, False
    for number, row in _rows(text):
        if len(row) > _MAX_LINE:
            yield Line(number, row, count=1, problem="This line is too long. Write one card a line.")
            continue
        if plain := _as_we_write_it(content, number, row):
            yield replace(plain, in_sideboard=in_sideboard)
            continue
        for phrase in [row] if columns else _split_run(content, row):
            said = _COMMENT.sub(lambda found: found[1] or "", phrase).strip(" ")
            if _SIDEBOARD_HEADING.fullmatch(phrase) or _MAIN_HEADING.fullmatch(phrase):
                in_sideboard = not _MAIN_HEADING.fullmatch(phrase)
                line = Line(number, phrase)
            elif header := _header(_cells(said)):
                columns, line = header, Line(number, phrase)
            elif not key_of(said) or looks_like_code(said.split()[-1].strip("`.")):
                line = Line(number, phrase)
            else:
                line = _read_row(content, number, _SIDEBOARD_PREFIX.sub("", said), columns)
            if key_of(phrase):
                yield replace(line, in_sideboard=in_sideboard or bool(_SIDEBOARD_MARK.search(said)))


def _as_we_write_it(content: Content, number: int, row: str) -> Line | None:
    """A count and a card's very name, which in a pack may hold digits, commas or another card's name."""
    count, _, name = row.strip().partition(" ")
    card = content.by_name.get(key_of(name))
    if card is None or card.name.casefold() != name.casefold() or not re.fullmatch("[0-9]x?", count):
        return None
    return Line(number, row.strip(), name, card, int(count[0]))


def is_section(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    return bool(words) and all(word.removesuffix("s") in _SECTION_WORDS for word in words)


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Without the numbers of a numbered list. A spreadsheet's quoted note may run over several lines."""
    rows, number = [], 1
    for found in re.finditer(r'((?:(?<=[,;\t])"[^"]{0,500}"(?=[,;\t\n]|\Z)|[^\n])*)\n?', text):
        rows.append((number, found[1].replace("\n", " ")))
        number += found[0].count("\n")
    leading = [int(first[1]) for _, row in rows if (first := _ORDINAL.match(row))]
    in_turn = all(after in (1, before + 1) for before, after in pairwise([0, *leading]))
    is_numbered = in_turn and max(leading, default=0) > MAX_COPIES + 1
    return ((number, _ORDINAL.sub("", row) if is_numbered else row) for number, row in rows)


def _split_run(content: Content, row: str) -> list[str]:
    """A list that was pasted into a one-line box, as its lines; any other row as it is."""
    said, key = _COMMENT.sub(r"\1", row), key_of(row)
    named = sum(key.count(name) for name in content.by_name)
    counts = len(re.findall("[0-9]+", said))
    if named < 2 or counts == 1 or (named == 2 and not counts and not re.search("[,;]", said)):
        return [row]
    phrases = []
    for place, part in enumerate(_RUN_HEADING.split(said)):
        part = part.strip(" ,;/|")
        if place % 2:
            phrases.append(part)
        elif not counts:
            longest_first = sorted(content.cards, key=lambda card: -len(card.name))
            names = "|".join(r"\W*".join(re.findall(r"\w+", card.name)) for card in longest_first)
            phrases += re.split(rf"\b({names})\b", part, flags=re.I)
        elif part[-1:].isdigit():
            phrases += re.findall(rf"\D+{_RUN_COUNT}", part, re.I)
        else:
            phrases += re.split(rf"(?<![\w.-])(?=-?{_RUN_COUNT})", part, flags=re.I)
    phrases = [stripped for phrase in phrases if (stripped := phrase.strip(" \t,;/|"))]
    # A name ahead of the first count leaves it unclear whose the counts are.
    is_unclear = counts and phrases and key_of(phrases[0]) in content.by_name
    is_one_row = counts and sum(bool(_read_row(content, 0, each, None).card) for each in phrases) < 2
    return [row] if is_unclear or is_one_row else phrases


def _cells(text: str) -> list[str]:
    unquoted = re.sub(r'"[^"]*"', "_", text).strip()
    delimiter = next((mark for mark in "\t;|," if mark in unquoted), ",")
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def _header(cells: list[str]) -> tuple[int, int] | None:
    """The places of the name and count columns, if these cells are a header. -1 is no such column."""
    keys = [key_of(cell) if cell else "-" for cell in cells]
    name = next((keys.index(key) for key in _NAME_COLUMNS if key in keys), -1)
    count = next((keys.index(key) for key in _COUNT_COLUMNS if key in keys), -1)
    return (name, count) if name >= 0 and len(keys) > 1 and not any(map(str.isdigit, keys)) else None


def _read_row(content: Content, number: int, text: str, columns: tuple[int, int] | None) -> Line:
    cells = _cells(text)
    is_headed = columns and 0 <= min(columns) <= max(columns) < len(cells) and all(cells[n] for n in columns)
    if columns and is_headed:
        cells = [cells[place] for place in columns]
    counts = [found["count"] for cell in cells if (found := _ONLY_COUNT.fullmatch(cell))]
    named = [
        _read_phrase(content, number, cell) for cell in cells if cell and not _ONLY_COUNT.fullmatch(cell)
    ]
    if not named:
        problem = "" if counts == [str(DECK_SIZE)] else f"{quoted(text)} has no card name."
        return Line(number, text, problem=problem)
    cards = [line for line in named if line.card]
    line = replace((cards or named)[0], text=text)
    if not line.card:
        return _with_count(line, counts[0]) if counts and line.name else line
    if len(counts) == 2 and str(line.card.cost) in counts:
        counts.remove(str(line.card.cost))
    doubts = {
        "A quotation mark has no partner. Keep each card on one line.": text.count('"') % 2,
        "There are several cards on this line. Write one a line.": len(cards) > 1,
        "There are several numbers here. Head the right column “Count”.": len(counts) > 1,
    }
    if doubt := next((problem for problem, holds in doubts.items() if holds), ""):
        return replace(line, problem=doubt)
    if is_headed:
        return _with_count(line, counts[0] if counts else cells[1])
    if columns and columns[1] > 0 and line.count is None and not (counts and len(cells) == 2):
        return replace(line, problem=f"{line.card.name} has no count. Give one, from 0 to {MAX_COPIES}.")
    return _with_count(line, counts[0]) if counts and line.count is None else line


def _read_phrase(content: Content, number: int, text: str) -> Line:
    """A name with perhaps a count before or after it."""
    plain = " ".join(_BULLET.sub("", text[:_MAX_PHRASE]).split())
    readings: list[tuple[str, str | None]] = []
    # As it is written, and then without what may be an item's number or an aside.
    for phrase in (re.sub(r"^[0-9]+[.)]\s+(?=.*[0-9])", "", plain), _ASIDE.sub("", plain).strip()):
        matches = (pattern.fullmatch(phrase) for pattern in (_COUNT_FIRST, _COUNT_LAST))
        readings += [*((found["name"], found["count"]) for found in matches if found), (phrase, None)]
    is_decorated = text.endswith(":") or text[0] in "[="
    for name, count in readings:
        key = key_of(name)
        card = content.by_name.get(key) or (content.by_name.get(key.removesuffix("s")) if count else None)
        if card and (count or not is_decorated):
            return _with_count(Line(number, text, name, card), count)
    name, count = readings[0]
    if is_decorated or is_section(text) or re.fullmatch(r"\D+\((?:[4-9]|[1-3][0-9])\)", plain):
        return Line(number, text)
    return _with_count(Line(number, text, name), count)


def _with_count(line: Line, count: str | None) -> Line:
    if count is None:
        return line
    whole = re.fullmatch(r"\+?([0-9]{1,4})(?:[.,]0{1,2})?(?:[Ee]\+00?)?", count)
    if whole and int(whole[1]) <= MAX_COUNT:
        return replace(line, count=int(whole[1]))
    return replace(
        line, problem=f"{quoted(count)} is not a count. Give a whole number from 0 to {MAX_COPIES}."
    )
