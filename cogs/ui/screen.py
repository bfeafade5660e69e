"""A message as plain data, so that it can be made off the event loop; and Discord's limits on one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from discord import ButtonStyle

from cogs.ui.controls import Control
from cogs.ui.links import Link
from images import Picture

MAX_CONTENT = 2000
MAX_LAYOUT_TEXT = 4000
MAX_LABEL = 38
"""Discord takes 80 characters on a button, but a phone shows about this many."""
ROW_WIDTH = 5
MAX_CHOICES = 25
_PHONE_WIDTH, _BUTTON_PADDING = 42, 5
"""In characters."""

PLAIN, MAIN, GOOD, RISKY = ButtonStyle.secondary, ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger

Item = TypeVar("Item")


def length(text: str) -> int:
    """Discord counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * max(limit - 1, 0)].decode("utf-16-le", "ignore") + "…"


def batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


@dataclass(frozen=True)
class Button:
    label: str
    control: Control
    style: ButtonStyle = PLAIN
    disabled: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class Menu:
    placeholder: str
    control: Control
    choices: Sequence[Choice]
    most: int = 1


@dataclass(frozen=True)
class Text:
    """Words among the controls of a private screen."""

    text: str


@dataclass(frozen=True)
class Beside:
    """On a private screen: words, with a button beside them."""

    text: str
    button: Button


Row = Menu | Text | Beside | Sequence[Button]


def button_rows(buttons: Iterable[Button]) -> list[Row]:
    return [*batches(list(buttons), ROW_WIDTH)]


def phone_rows(buttons: Iterable[Button]) -> list[list[Button]]:
    """Rows that a phone need not wrap, which would leave a ragged edge."""
    rows: list[list[Button]] = []
    for button in buttons:
        row = [*rows[-1], button] if rows else []
        if (
            0 < len(row) <= ROW_WIDTH
            and sum(len(each.label) + _BUTTON_PADDING for each in row) <= _PHONE_WIDTH
        ):
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def link(label: str, control: Control, detail: str = "") -> Choice:
    return Choice(label, control.id, detail)


def link_menus(placeholder: str, links: Sequence[Choice]) -> list[Row]:
    parts = batches(links, MAX_CHOICES)
    return [
        Menu(placeholder if len(parts) == 1 else f"{placeholder} ({number} of {len(parts)})", Link(), part)
        for number, part in enumerate(parts, 1)
    ]


def pager(page: int, count: int, to_page: Callable[[int], Control]) -> list[Button]:
    """Buttons to the first, previous, next and last page."""
    targets = {"⏮": 0, "◀": page - 1, "▶": page + 1, "⏭": count - 1}
    return [
        Button(label, to_page(max(target, 0)), disabled=not (0 <= target < count) or target == page)
        for label, target in targets.items()
        if count > 2 or (count == 2 and label in "◀▶")
    ]


@dataclass
class Screen:
    """From the top: text, pictures, long text, files and rows."""

    text: str
    rows: list[Row] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    long_text: str = ""
    """On a private screen. If it does not fit, the whole of it is attached."""
    files: dict[str, bytes] = field(default_factory=dict)
    pings: Sequence[int] = ()
    roles: Sequence[int] = ()
    """Roles to ping."""
