"""Reading one line of a deck list: a card with its count, a spreadsheet row, or a heading."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.core.words import quoted
from engine.whisperer.cards import ELEMENTS, Card, Content, name_key
from engine.whisperer.decklist.exports import by_board, without_set_marks
from engine.whisperer.decklist.one_line import read_run
from engine.whisperer.decks import DECK_SIZE, MAX_COPIES, MAX_COUNT, looks_like_code

_MAX_LINE = 2000
_TOO_LONG = "This line is too long. Write one card a line."
_MAX_CELL_LINES = 6
_MAX_CARDS_IN_NOTE = 4
_COUNT_COLUMNS = (
    "count",
    "quantity",
    "qty",
    "copies",
    "amount",
    "cardcount",
    "howmany",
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
        "in",
    ),
}
_SPREADSHEET_ERROR = r"(?:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|ERROR!)"
_COMMENT = re.compile(rf"(?:^|\s)(?:#(?!{_SPREADSHEET_ERROR})|//|--\s).*|^(?:```[a-z]*$|sep=|%).*")
_BULLET = re.compile(r"^(?:[*•·>◦▪‣●○]|[-–+](?![0-9]))\s*(?:\[[ xX]\])?")
_ORDINAL = re.compile(r"^ *([0-9]{1,3})(?:[.):](?![0-9])| [-–]|(?=[\s,;]))")
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_ALL_ASIDES = re.compile(r"\s*[(\[][^()\[\]]*[)\]]|(?<=[^\W\d])\s[-–—]\s\D*$")
_TALLIED_HEADING = re.compile(r"\D+\((?:[4-9]|[1-3][0-9])\)")
_LABEL = re.compile(r"(?:deck|deck ?name|name|title)\s*:\s*(?=\S)", re.IGNORECASE)
_NUMBER = r"([-+−]?[0-9]+(?:[.,][0-9]+)?(?:[Ee]\+00?)?)"
_TIMES = r"\s?(?:[x×]|copy|copies)?"
_ONLY_COUNT = re.compile(rf"'?[x×]?\s?{_NUMBER}{_TIMES}", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"[x×(]?{_NUMBER}(?:\s?[x×*]|\s(?:copy|copies))?(?: of )?[\s.):=–—-]*(.+)", re.IGNORECASE
)
_COUNT_LAST = re.compile(
    rf"(.+?)(?:[\s:=–—(\[-]*[x×*]\s?|[\s:=–—(\[-]+){_NUMBER}{_TIMES}[)\]]?", re.IGNORECASE
)
# The x of "Phoenix 3" is no multiplication sign.
_BARE_COUNT_LAST = re.compile(rf"(.+?)\s{_NUMBER}{_TIMES}", re.IGNORECASE)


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
    board: str = ""
    """What puts it outside the main deck, such as "Sideboard"."""

    @property
    def copies(self) -> int:
        return 1 if self.count is None else self.count

    def claims_copies(self, deck_is_full: bool) -> bool:
        """It has a count as a card would, and so is no title like "Fire deck 2"."""
        if self.count is None or "deck" in self.name.lower():
            return False
        if _COUNT_FIRST.fullmatch(self.text) or re.search(r"[x×,;\t] ?[0-9]+$", self.text):
            return True
        return self.count <= MAX_COPIES and not deck_is_full

    @property
    def title(self) -> str:
        return "" if _is_section(self.text) else _LABEL.sub("", self.text).strip(' \t#=*-_[]:,;"')


def read_lines(content: Content, text: str) -> list[Line]:
    """The lines that say something, numbered from 1. Comments and a spreadsheet's header are left out."""
    columns: tuple[int, int] | None = None
    rows = re.split(r"\r*\n|[\r\u2028\u2029\x85]", text)
    numbered, whole = _is_numbered(rows), list(_whole_rows(rows))
    lines = [Line(n, "", "", count=1, problem=_TOO_LONG) for n, row in whole if len(row) > _MAX_LINE]
    for number, raw, board in by_board(row for row in whole if len(row[1]) <= _MAX_LINE):
        if header := _header(_cells(raw)):
            columns = (header[0], -1) if numbered and header[1] == 0 else header
            continue
        said = _uncommented(_ORDINAL.sub("", raw) if numbered else raw).strip(" ")
        said = without_set_marks(_without_code(said))
        if not name_key(said):
            continue
        found = _read_row(content, number, said, _cells(said), columns)
        run = _read_run(content, number, said)
        is_sound = all(line.card and not line.problem for line in found)
        if run and (not is_sound or (not columns and len(run) > len(found) + _MAX_CARDS_IN_NOTE)):
            found = run
        if said.count('"') % 2 and found[0].card:
            found = [
                replace(found[0], problem="A quotation mark has no partner. Keep each card on one line.")
            ]
        is_remark = said.startswith(";") and not found[0].card and found[0].count is None
        lines += [] if is_remark else [replace(line, board=board) for line in found]
    return sorted(lines, key=lambda line: line.number)


def _without_code(text: str) -> str:
    """A line that ends in a share code only introduces it."""
    return "" if text.split() and looks_like_code(text.split()[-1].strip("`.")) else text


def _is_numbered(rows: list[str]) -> bool:
    """Whether the rows begin 1, 2, 3, 4, 5 and so on, perhaps afresh under each heading."""
    numbers = [int(found[1]) for row in rows if (found := _ORDINAL.match(row))]
    in_turn = all(after in (1, before + 1) for before, after in zip([0, *numbers], numbers, strict=False))
    return in_turn and max(numbers, default=0) > MAX_COPIES + 1


def _whole_rows(rows: list[str]) -> Iterator[tuple[int, str]]:
    """Each row with its line number. A spreadsheet's quoted note may run over several lines."""
    at = 0
    while at < len(rows):
        end = at
        if rows[at].count('"') % 2 and re.search(r'[,;\t]"[^"]*$', rows[at]):
            later = range(at + 1, min(at + _MAX_CELL_LINES, len(rows)))
            end = next((n for n in later if re.match(r'[^"]*"(?:[,;\t]|$)', rows[n])), at)
        yield at + 1, " ".join(rows[at : end + 1])
        at = end + 1


def _uncommented(text: str) -> str:
    found = _COMMENT.search(_masked(text))
    return text[: found.start()] if found else text


def _masked(text: str) -> str:
    """With whatever is quoted blanked out, letter for letter."""
    return re.sub(r'"[^"]*"', lambda found: "_" * len(found[0]), text)


def _cells(text: str) -> list[str]:
    delimiter = next((mark for mark in "\t;|," if mark in _masked(text).strip()), ",")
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
        if len(counts) == 1 and counts[0] == str(DECK_SIZE):
            return [Line(number, "Total", "", heading=True)]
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
    if len(counts) == 2 and line.card and str(line.card.cost) in counts:
        counts.remove(str(line.card.cost))
    if len(counts) > 1 and line.card:
        return [replace(line, problem="There are several numbers here. Head the right column “Count”.")]
    if counts and line.count is None:
        return [_with_count(line, counts[0])]
    return [line if line.card or len(named) == 1 else replace(line, text=text)]


def _read_run(content: Content, number: int, text: str) -> list[Line]:
    lines = []
    for entry in read_run(content, text):
        line = Line(
            number, f"{entry.count or 1} {entry.name}", entry.name, content.by_name.get(name_key(entry.name))
        )
        unclear = replace(line, problem="It is unclear whose counts these are. Write one card a line.")
        lines.append(unclear if entry.doubtful else _with_count(line, entry.count or "1"))
    return lines


def _read_phrase(content: Content, number: int, text: str) -> Line:
    """A name with perhaps a count before or after it."""
    plain = " ".join(_BULLET.sub("", text).replace("**", "").replace("`", "").split())
    readings: list[tuple[str, str | None]] = []
    for phrase in _phrasings(plain) if len(plain) <= 200 else ():
        if found := _COUNT_FIRST.fullmatch(phrase):
            readings.append((found[2], found[1]))
        for pattern in (_COUNT_LAST, _BARE_COUNT_LAST):
            if found := pattern.fullmatch(phrase):
                readings.append((found[1], found[2]))
        readings.append((phrase, None))
    decorated = text.endswith(":") or text[0] in "[=" or bool(_LABEL.match(text))
    for name, count in readings:
        key = name_key(name)
        card = content.by_name.get(key) or (content.by_name.get(key.removesuffix("s")) if count else None)
        if card and (count or not decorated):
            return _with_count(Line(number, text, name, card), count)
    name, count = readings[0] if readings else (plain, None)
    remark = count is None and text.endswith(("!", "?")) and " " in plain
    heading = decorated or remark or _is_section(text) or bool(_TALLIED_HEADING.fullmatch(plain))
    return _with_count(Line(number, text, name, heading=heading), count)


def _phrasings(text: str) -> list[str]:
    """As it is written, and then without what may be a line number or an aside."""
    phrases = [text, _ASIDE.sub("", text), _ALL_ASIDES.sub("", text).strip()]
    rest = re.sub(r"^[0-9]+[.)]\s+", "", text)
    return [rest, *phrases] if rest != text and re.search("[0-9]", rest) else phrases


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
