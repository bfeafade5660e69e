"""What other deck builders add to a list: sideboards, and marks for a card's set."""

import re
from collections.abc import Iterable, Iterator

from engine.whisperer.decks import MAX_COUNT

_BOARDS = r"(?:side|maybe)[ -]?board|(?:side|extra)[ -]?deck|considering|wish ?list|sb"
# These are everyday words too, so they count only as a whole heading or cell.
_LOOSE_BOARDS = r"side|maybe|extras?|spares?|reserves?|cuts|tokens?|commander|companion"
_TALLY = r"\W*(?:[0-9]+(?: cards?)?\W*)?"
_OUTSIDE_HEADING = re.compile(rf"[\W_]*({_BOARDS}|{_LOOSE_BOARDS})(?: cards)?_*{_TALLY}", re.IGNORECASE)
_MAIN_HEADING = re.compile(rf"[\W_]*(?:main[ -]?(?:deck|board)?|deck(?: ?list)?)_*{_TALLY}", re.IGNORECASE)
_OUTSIDE_CELL = re.compile(
    rf"(?:^|[,;\t|]) *\"?({_BOARDS}|side|maybe)\"? *(?:$|[,;\t|])|[(\[]({_BOARDS})\b", re.IGNORECASE
)
_OUTSIDE_FROM_HERE = re.compile(rf"\b({_BOARDS})\b(?: ?\([0-9]+\))?:?(?=.*[^\W\d])", re.IGNORECASE)
_COMMENT = re.compile(r"#|//")

_SET_MARK = re.compile(
    r"(?<=[^\W\d]) +[(\[<{](?!x ?[0-9]|[0-9]+ ?x?\W)[0-9a-z]{2,6}(?:[: -][0-9]{1,4})?[)\]>}]"
    r"(?: +(?P<number>[0-9]{1,4}[a-wyz★]?)(?![^\s,;])(?! +[^\W\d]{2}))?(?: +\*[a-z]\*)?",
    re.IGNORECASE,
)
_BARE_SET_MARK = re.compile(r"(?<=[a-z]) +[A-Z]{2,4}[0-9]{0,2}[ -][A-Z]{0,2}[0-9]{1,4}$")
_LEADING_COUNT = re.compile(r"\W*[x×]?[0-9]+ ?[x×]?\s", re.IGNORECASE)


def by_board(rows: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, str]]:
    """Each numbered row with the heading that puts it outside the main deck, or with ""."""
    board = ""
    for number, row in rows:
        uncommented = _COMMENT.split(row)[0]
        if heading := _OUTSIDE_HEADING.fullmatch(row):
            board = heading[1]
        elif board and _MAIN_HEADING.fullmatch(row):
            board = ""
        elif cell := _OUTSIDE_CELL.search(uncommented):
            yield number, row, cell[1] or cell[2]
        elif (inline := _OUTSIDE_FROM_HERE.search(uncommented)) and _leads_cards(uncommented, inline):
            yield number, row[: inline.start()], board
            yield number, row[inline.end() :], inline[1]
        else:
            yield number, row, board


def _leads_cards(row: str, heading: re.Match[str]) -> bool:
    """As in "SB: 1 Spark", or a whole list on one line; and not as in a note about the sideboard."""
    return not row[: heading.start()].strip() or len(re.findall("[0-9]+", row[: heading.start()])) > 4


def without_set_marks(row: str) -> str:
    """ "3 Ash Hound (WSP) 101" becomes "3 Ash Hound"."""
    counted = bool(_LEADING_COUNT.match(row))

    def kept(mark: re.Match[str]) -> str:
        number = mark["number"] or ""
        if not counted and not number:
            return mark[0]
        # With no count ahead of the name, a small number after the set is the count.
        is_count = not counted and number.isdigit() and number[0] != "0" and int(number) <= MAX_COUNT
        return f" {number}" if is_count else ""

    row = _SET_MARK.sub(kept, row)
    return _BARE_SET_MARK.sub("", row) if counted else row
