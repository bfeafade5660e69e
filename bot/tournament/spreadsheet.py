"""Rows as a CSV file that opens properly in a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

Cell = str | int | float | datetime | None

_LONGEST_EXACT = 10**15
"""A spreadsheet rounds longer numbers, such as Discord's ids."""
LARGEST_FILE = 8 * 2**20
_WHERE_CELLS_BEGIN = re.compile(r"(?<=[;\t\r\n])")
_FORMULA = re.compile(r'[\s"]*[=+\-@]')


def as_file(stem: str, rows: Iterable[Iterable[Cell]]) -> dict[str, bytes]:
    """By its name: a CSV file, zipped if it would be too large to attach."""
    data, packed = to_csv(rows), BytesIO()
    if len(data) <= LARGEST_FILE:
        return {f"{stem}.csv": data}
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(f"{stem}.csv", data)
    return {f"{stem}.zip": packed.getvalue()}


def to_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """UTF-8 with the mark that Excel looks for, and CRLF. The first row is the headings. Times are UTC."""
    text = StringIO(newline="")
    csv.writer(text, lineterminator="\r\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _cell(value: Cell) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC) if value.tzinfo else value:%Y-%m-%d %H:%M:%S}"
    if isinstance(value, str):
        return _as_text(value)
    return f"'{value}" if abs(value) >= _LONGEST_EXACT else f"{value:.15g}"


def _as_text(value: str) -> str:
    """A leading apostrophe is how a spreadsheet is told that what follows is not a formula.

    One that splits on semicolons or tabs ignores our quotes, so a cell may begin after any of those too.
    """
    pieces = [f"'{piece}" if _is_formula(piece) else piece for piece in _WHERE_CELLS_BEGIN.split(value)]
    return ("'" if value[:1] in ("\t", "\r", "\n") else "") + "".join(pieces)


def _is_formula(text: str) -> bool:
    return _FORMULA.match(unicodedata.normalize("NFKC", text)) is not None
