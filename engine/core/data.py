"""Reading the files that ship inside a game's folder."""

import tomllib
from collections.abc import Callable
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

Item = TypeVar("Item")


class ContentError(ValueError):
    """A mistake in a data file. The message names the file, the item and the field."""


def read_text(package: str, name: str) -> str:
    return files(package).joinpath(name).read_text(encoding="utf-8")


def parse_items(
    text: str, source: str, table: str, kind: type[Item], check: Callable[[Item], Any] | None = None
) -> list[Item]:
    """Every `[[table]]` of a TOML text as a `kind`. `check` raises ValueError, naming the field."""
    try:
        rows = tomllib.loads(text).get(table)
    except tomllib.TOMLDecodeError as error:
        raise ContentError(f"{source}: {error}") from error
    if not isinstance(rows, list):
        raise ContentError(f"{source}: there is no [[{table}]] in it")
    items = []
    for number, row in enumerate(rows, 1):
        try:
            items.append(msgspec.convert(row, kind))
            if check:
                check(items[-1])
        except (msgspec.ValidationError, ValueError) as error:
            name = row.get("name") or row.get("id") if isinstance(row, dict) else None
            raise ContentError(f"{source}: {table} {name or number!r}: {error}") from error
    return items
