"""Reading one line of a deck list: a card with its count, a spreadsheet row, or a heading."""

import csv
import re
from dataclasses import dataclass, replace

from engine.whisperer.cards import ELEMENTS, Card, Content, name_key
from engine.whisperer.decks import MAX_COPIES, MAX_COUNT, looks_like_code
from engine.words import quoted

_MAX_LINE = 2000
_COUNT_COLUMNS = (
    "count",
    "quantity",
    "qty",
    "copies",
    "amount",
    "cardcount",
    "number",
    "num",
    "no",
    "n",
    "x",
)
_NAME_COLUMNS = ("name", "cardname", "card", "cards", "title")
_SECTION_WORDS = {
    *ELEMENTS,
    *("soul", "swift", "constant", "creature", "spell", "card", "cost", "drop", "other"),
    *(
        "deck",
        "decklist",
        "list",
        "main",
        "maindeck",
        "mainboard",
        "total",
        "subtotal",
        "grand",
        "sum",
        "and",
    ),
}
_SPREADSHEET_ERROR = r"(?:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|ERROR!)"
_COMMENT = re.compile(rf"(?:^|\s)(?:#(?!{_SPREADSHEET_ERROR})|//|--\s).*|^(?:```|sep=|%).*")
_BULLET = re.compile(r"^(?:[*•·>]|[-–](?![0-9]))\s*|^[0-9]+[.)]\s+(?=[0-9])")
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_LABEL = re.compile(r"(?:deck|deck ?name|name|title)\s*:\s*(?=\S)", re.IGNORECASE)
_NUMBER = r"([-+−]?[0-9]+(?:[.,][0-9]+)?(?:[Ee]\+00?)?)"
_ONLY_COUNT = re.compile(rf"'?[x×]?\s?{_NUMBER}\s?[x×]?", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"[x×(]?{_NUMBER}(?:\s?[x×*]|\s(?:copy|copies)(?: of)?)?[\s.):=–—-]*(.+)", re.IGNORECASE
)
_COUNT_LAST = re.compile(
    rf"(.+?)(?:[\s:=–—(\[-]*[x×*]\s?|[\s:=–—(\[-]+){_NUMBER}\s?[x×]?[)\]]?", re.IGNORECASE
)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    name: str
    card: Card | None = None
    count: int | None = None
    problem: str = ""
    heading: bool = False
    """It is plainly a title or a section heading."""

    @property
    def copies(self) -> int:
        return 1 if self.count is None else self.count

    @property
    def claims_copies(self) -> bool:
        """It has a count that a card could have, and so is no title like "Fire deck 2"."""
        return self.count is not None and self.count <= MAX_COPIES and "deck" not in self.name.lower()

    @property
    def title(self) -> str:
        return "" if _is_section(self.text) else _LABEL.sub("", self.text).strip(' \t#=*-_[]:,;"')


def read_lines(content: Content, text: str) -> list[Line]:
    """The lines that say something, numbered from 1. Comments and a spreadsheet's header are left out."""
    lines = []
    columns: tuple[int, int] | None = None
    for number, raw in enumerate(re.split(r"\r*\n|[\r\u2028\u2029\x85]", text), 1):
        if len(raw) > _MAX_LINE:
            lines.append(
                Line(number, "", "", count=1, problem="This line is too long. Write one card a line.")
            )
            continue
        if header := _header(_cells(raw)):
            columns = header
            continue
        said = _COMMENT.sub("", raw).strip(" ")
        if not name_key(said) or looks_like_code(said.split()[-1]):
            continue
        found = _read_row(content, number, said, _cells(said), columns)
        if said.count('"') % 2 and found[0].card:
            found = [
                replace(found[0], problem="A quotation mark has no partner. Keep each card on one line.")
            ]
        is_remark = said.startswith(";") and not found[0].card and found[0].count is None
        lines += [] if is_remark else found
    return lines


def _cells(text: str) -> list[str]:
    delimiter = next((mark for mark in "\t;|," if mark in text.strip()), ",")
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def _header(cells: list[str]) -> tuple[int, int] | None:
    """The places of the name and count columns, if these cells are a header. -1 is no such column."""
    keys = [
        "n" if cell == "#" else name_key(cell)
        for cell in (cells if len(cells) > 1 else "".join(cells).split())
    ]
    name = next((keys.index(key) for key in _NAME_COLUMNS if key in keys), -1)
    count = next((keys.index(key) for key in _COUNT_COLUMNS if key in keys), -1)
    is_prose = len(cells) == 1 and not set(keys) <= {*_NAME_COLUMNS, *_COUNT_COLUMNS}
    return None if name < 0 or is_prose or any(map(str.isdigit, keys)) else (name, count)


def _read_row(
    content: Content, number: int, text: str, cells: list[str], columns: tuple[int, int] | None
) -> list[Line]:
    counts = [found[1] for cell in cells if (found := _ONLY_COUNT.fullmatch(cell))]
    named = [
        _read_phrase(content, number, cell) for cell in cells if cell and not _ONLY_COUNT.fullmatch(cell)
    ]
    cards = [line for line in named if line.card]
    if not named:
        return [Line(number, text, text, count=1, problem=f"{quoted(text)} has no card name.")]
    if columns and min(columns) >= 0 and max(columns) < len(cells) and cells[columns[0]]:
        line, count = _read_phrase(content, number, cells[columns[0]]), cells[columns[1]]
        found = _ONLY_COUNT.fullmatch(count)
        if line.card and not count and line.count is None:
            return [
                replace(line, problem=f"{line.card.name} has no count. Give one, from 0 to {MAX_COPIES}.")
            ]
        if line.card or found:
            return [_with_count(line, found[1] if found else count) if count else line]
    if not counts and len(named) > 1 and all(line.count is not None for line in named):
        return named
    if len(cards) > 1:
        crowded = replace(cards[0], problem="There are several cards on this line. Write one a line.")
        return [crowded] if counts else named
    line = cards[0] if cards else named[0]
    if len(counts) > 1 and line.card:
        return [replace(line, problem="There are several numbers here. Head the right column “Count”.")]
    if counts and line.count is None:
        return [_with_count(line, counts[0])]
    return [line if line.card or len(named) == 1 else replace(line, text=text)]


def _read_phrase(content: Content, number: int, text: str) -> Line:
    """A name with perhaps a count before or after it."""
    plain = " ".join(_BULLET.sub("", text).replace("**", "").replace("`", "").split())
    readings: list[tuple[str, str | None]] = []
    for phrase in (plain, _ASIDE.sub("", plain)) if len(plain) <= 200 else ():
        if found := _COUNT_FIRST.fullmatch(phrase):
            readings.append((found[2], found[1]))
        if found := _COUNT_LAST.fullmatch(phrase):
            readings.append((found[1], found[2]))
        readings.append((phrase, None))
    decorated = text.endswith(":") or text[0] in "[=" or bool(_LABEL.match(text))
    for name, count in readings:
        key = name_key(name)
        card = content.by_name.get(key) or (content.by_name.get(key.removesuffix("s")) if count else None)
        if card and (count or not decorated):
            return _with_count(Line(number, text, name, card), count)
    name, count = readings[0] if readings else (plain, None)
    return _with_count(Line(number, text, name, heading=decorated or _is_section(text)), count)


def _with_count(line: Line, count: str | None) -> Line:
    if count is None:
        return line
    whole = re.fullmatch(r"\+?([0-9]{1,4})(?:[.,]0{1,2})?(?:[Ee]\+00?)?", count)
    if whole and int(whole[1]) <= MAX_COUNT:
        return replace(line, count=int(whole[1]))
    return replace(
        line, problem=f"{quoted(count)} is not a count. Give a whole number from 0 to {MAX_COPIES}."
    )


def _is_section(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    return bool(words) and all(word.removesuffix("s") in _SECTION_WORDS for word in words)
