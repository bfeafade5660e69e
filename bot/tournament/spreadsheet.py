"""Rows as a CSV file that opens properly in a spreadsheet."""

import csv
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from io import StringIO

Cell = str | int | float | datetime | None

_LONGEST_EXACT = 10**15
"""A spreadsheet rounds longer numbers, such as Discord's ids."""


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
        # A leading apostrophe is how a spreadsheet is told that what follows is not a formula.
        start = unicodedata.normalize("NFKC", value).lstrip()[:1]
        return f"'{value}" if start in ("=", "+", "-", "@") or value[:1] in ("\t", "\r", "\n") else value
    return f"'{value}" if abs(value) >= _LONGEST_EXACT else f"{value:.15g}"
