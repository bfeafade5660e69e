"""A message as plain data, so that it can be made off the event loop and checked against Discord's limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ButtonStyle

from images import Picture

MAX_CONTENT = 2000
MAX_EMBED = 4000
MAX_ID = 100
MAX_ROWS = 5
ROW_WIDTH = 5
MAX_CHOICES = 25

PLAIN, MAIN, GOOD, RISKY = ButtonStyle.secondary, ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger


Item = TypeVar("Item")


def length(text: str) -> int:
    """Discord counts in UTF-16, where an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def batches(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


@dataclass(frozen=True)
class Button:
    label: str
    id: str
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
    id: str
    choices: Sequence[Choice]
    most: int = 1


Row = Menu | Sequence[Button]


def button_rows(buttons: Iterable[Button]) -> list[Row]:
    return [*batches(list(buttons), ROW_WIDTH)]


@dataclass
class Screen:
    text: str
    rows: list[Row] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    long_text: str = ""
    """Shown under the text, in embeds, which hold more than a message does."""
    files: dict[str, bytes] = field(default_factory=dict)
    pings: Sequence[int] = ()

    def to_send(self) -> dict[str, Any]:
        """Arguments for a new message."""
        arguments = self.to_edit()
        arguments["files"] = arguments.pop("attachments")
        return {key: value for key, value in arguments.items() if value}

    def to_edit(self) -> dict[str, Any]:
        """Arguments that replace the whole of a message."""
        files = [
            discord.File(BytesIO(picture.data), _file_name(number, picture), description=picture.alt)
            for number, picture in enumerate(self.pictures)
        ]
        # Discord tiles attachments side by side, too small to read; an embed puts one under the other.
        embeds = [discord.Embed().set_image(url=f"attachment://{file.filename}") for file in files[1:]]
        embeds += [discord.Embed(description=part) for part in _embed_parts(self.long_text)]
        files += [discord.File(BytesIO(data), name) for name, data in self.files.items()]
        people = [discord.Object(user_id) for user_id in self.pings]
        return {
            "content": clip(self.text, MAX_CONTENT),
            "embeds": embeds,
            "attachments": files,
            "view": self._view(),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, users=people or False, roles=False, replied_user=False
            ),
        }

    def _view(self) -> discord.ui.View | None:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(row for row in self.rows if row):
            for item in _items(row, number):
                view.add_item(item)
        # Presses are routed by their ids, so discord.py need not keep the view.
        view.stop()
        return view if view.children else None


def _file_name(number: int, picture: Picture) -> str:
    return f"picture-{number + 1}.{'gif' if picture.data.startswith(b'GIF') else 'png'}"


def _embed_parts(text: str) -> list[str]:
    """A message's embeds hold 6000 characters between them."""
    if len(text) <= MAX_EMBED:
        return [text] if text else []
    cut = text.rfind("\n", 1, MAX_EMBED) + 1 or MAX_EMBED
    return [text[:cut], clip(text[cut:], 5900 - cut)]


def _items(row: Row, number: int) -> list[discord.ui.Item[discord.ui.View]]:
    if isinstance(row, Menu):
        options = [
            discord.SelectOption(
                label=clip(c.label, 100), value=c.value, description=clip(c.detail, 100) or None
            )
            for c in row.choices
        ]
        placeholder, most = clip(row.placeholder, 150), min(row.most, len(options))
        return [
            discord.ui.Select(
                custom_id=row.id, placeholder=placeholder, options=options, max_values=most, row=number
            )
        ]
    return [
        discord.ui.Button(
            label=clip(b.label, 80), custom_id=b.id, style=b.style, disabled=b.disabled, row=number
        )
        for b in row
    ]
