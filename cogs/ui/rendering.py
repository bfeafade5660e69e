"""A screen as the arguments of a Discord call.

Private screens use layout components. Public ones are classic messages, since only those put text in a
phone's notification.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import discord
from discord import ui

from cogs.ui.controls import distinct
from cogs.ui.screen import MAX_CONTENT, MAX_LAYOUT_TEXT, Beside, Button, Menu, Screen, Text, clip, length
from images import Picture

Commands = Mapping[str, int]
"""Ids by qualified name."""

_COMMAND = re.compile(r"(?<![^\s(])(`?)/([a-z]+)( [a-z]+\b(?!:))?(`?)(?![\w/])")
_ATTACHED = "\n-# The whole of it is in the file."


@dataclass(frozen=True)
class Kept:
    """An attachment that a message already has, and keeps through an edit."""

    id: int
    filename: str

    def to_dict(self) -> dict[str, object]:
        return {"id": self.id, "filename": self.filename}


def pictures_in(message: discord.Message) -> dict[str, Kept]:
    """A private screen's pictures, by fingerprint."""
    galleries = (part for part in message.components if isinstance(part, discord.MediaGalleryComponent))
    found = (
        (item.media.attachment_id, urlsplit(item.media.url).path.rpartition("/")[2])
        for each in galleries
        for item in each.items
    )
    return {name.partition(".")[0]: Kept(number, name) for number, name in found if number}


def to_send(screen: Screen, commands: Commands, *, private: bool) -> dict[str, Any]:
    """Arguments for a new message."""
    # Words alone are never edited, so they need no layout.
    bare = not (any(screen.rows) or screen.pictures or screen.files or screen.long_text)
    arguments = to_edit(
        screen, commands, private=private and not (bare and length(screen.text) <= MAX_CONTENT)
    )
    arguments["files"] = arguments.pop("attachments")
    return {key: value for key, value in arguments.items() if value}


def to_edit(
    screen: Screen, commands: Commands, *, private: bool, on_show: Mapping[str, Kept] | None = None
) -> dict[str, Any]:
    """Arguments that replace the whole of a message."""
    pictures = [
        (on_show or {}).get(picture.fingerprint) or _picture_file(picture, number, private)
        for number, picture in enumerate(screen.pictures)
    ]
    files = [discord.File(BytesIO(data), name) for name, data in screen.files.items()]
    view: ui.LayoutView | ui.View
    if private:
        content, view = None, _layout(screen, commands, pictures, files)
    else:
        content, view = _fitted([screen.text], commands, MAX_CONTENT)[0], _classic(screen)
    # Presses are routed by their ids, so discord.py need not keep the view.
    view.stop()
    people, roles = ([discord.Object(each) for each in ids] or False for ids in (screen.pings, screen.roles))
    return {
        "content": content,
        "embeds": [],
        "attachments": [*pictures, *files],
        "view": view if view.children else None,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=people, roles=roles, replied_user=False
        ),
    }


def with_mentions(text: str, commands: Commands) -> str:
    """Make the commands that the text names clickable."""

    def mention(found: re.Match[str]) -> str:
        opened, first, second, closed = found[1], found[2], found[3] or "", found[4]
        name, rest = (first + second, "") if first + second in commands else (first, second)
        if name not in commands or opened != closed or (opened and rest):
            return found[0]
        return f"</{name}:{commands[name]}>{rest}"

    return _COMMAND.sub(mention, text)


def _fitted(texts: Sequence[str], commands: Commands, room: int) -> list[str]:
    """With mentions if there is room for them; and if there is none even without, the longest cut short."""
    linked = [with_mentions(text, commands) for text in texts]
    if sum(map(length, linked)) <= room:
        return linked
    fitted = list(texts)
    while (excess := sum(map(length, fitted)) - room) > 0:
        longest = max(range(len(fitted)), key=lambda place: length(fitted[place]))
        size = length(fitted[longest])
        fitted[longest] = clip(fitted[longest], max(size - excess, size // 2))
    return fitted


def _picture_file(picture: Picture, number: int, private: bool) -> discord.File:
    stem = picture.fingerprint if private else f"picture-{number + 1}"
    name = f"{stem}.{'gif' if picture.data.startswith(b'GIF') else 'png'}"
    return discord.File(BytesIO(picture.data), name, description=picture.alt)


def _classic(screen: Screen) -> ui.View:
    view, taken = ui.View(timeout=None), set[str]()
    for number, row in enumerate(row for row in screen.rows if row):
        if isinstance(row, Text | Beside):
            raise TypeError("A public message has no words among its controls.")
        for item in _controls(row, taken):
            item.row = number
            view.add_item(item)
    return view


def _layout(
    screen: Screen, commands: Commands, pictures: list[discord.File | Kept], files: list[discord.File]
) -> ui.LayoutView:
    texts = [screen.text, *(row.text for row in screen.rows if isinstance(row, Text | Beside))]
    long_text, room = screen.long_text, max(MAX_LAYOUT_TEXT - sum(map(length, texts)), 500)
    if length(long_text) > room:
        files.append(discord.File(BytesIO(long_text.replace("\\", "").encode()), "whole.txt"))
        long_text = clip(long_text, room - len(_ATTACHED)) + _ATTACHED
    head, long_text, *others = _fitted([texts[0], long_text, *texts[1:]], commands, MAX_LAYOUT_TEXT)
    items: list[ui.Item[Any]] = [ui.TextDisplay(head)] if head else []
    # A gallery each, since one gallery would tile them too small to read.
    for file, picture in zip(pictures, screen.pictures, strict=True):
        items.append(
            ui.MediaGallery(
                discord.MediaGalleryItem(f"attachment://{file.filename}", description=picture.alt)
            )
        )
    items += [ui.TextDisplay(long_text)] if long_text else []
    items += [ui.File(file) for file in files]
    view = ui.LayoutView(timeout=None)
    for item in (*items, *_layout_rows(screen, iter(others))):
        view.add_item(item)
    return view


def _layout_rows(screen: Screen, texts: Iterator[str]) -> Iterator[ui.Item[Any]]:
    taken: set[str] = set()
    for row in screen.rows:
        if isinstance(row, Beside):
            yield ui.Section(next(texts), accessory=_button(row.button, taken))
        elif isinstance(row, Text):
            if text := next(texts):
                yield ui.TextDisplay(text)
        elif row:
            yield ui.ActionRow(*_controls(row, taken))


def _controls(row: Menu | Sequence[Button], taken: set[str]) -> list[ui.Item[Any]]:
    if not isinstance(row, Menu):
        return [_button(button, taken) for button in row]
    options = [
        discord.SelectOption(label=clip(c.label, 100), value=c.value, description=clip(c.detail, 100) or None)
        for c in row.choices
    ]
    custom_id, most = distinct(row.control.id, taken), min(row.most, len(options))
    return [
        ui.Select(
            custom_id=custom_id, placeholder=clip(row.placeholder, 150), options=options, max_values=most
        )
    ]


def _button(button: Button, taken: set[str]) -> ui.Button[Any]:
    custom_id = distinct(button.control.id, taken)
    return ui.Button(
        label=clip(button.label, 80), custom_id=custom_id, style=button.style, disabled=button.disabled
    )
