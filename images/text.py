"""Measuring, fitting and rendering text. Rendered words are cached, as FreeType is slow."""

import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

Face = Literal["body", "bold", "title"]

_FILES: dict[Face, str] = {"body": "Inter-Medium.otf", "bold": "Inter-Bold.otf", "title": "Vollkorn-Bold.ttf"}


@cache
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout draws the same on every machine, whichever shaping libraries it has.
    path = str(files("images") / "fonts" / _FILES[face])
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def width(text: str, size: int, face: Face = "body") -> float:
    text, face = _drawable(text, face)
    return font(face, size).getlength(text)


@lru_cache(maxsize=4096)
def word_mask(word: str, size: int, face: Face) -> tuple[Image.Image, int, int]:
    """A word's coverage, and where its corner lies from the start of its baseline."""
    word, face = _drawable(word, face)
    left, top, right, bottom = map(int, font(face, size).getbbox(word, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), word, 255, font(face, size), anchor="ls")
    return mask, left, top


@lru_cache(maxsize=4096)
def line_width(text: str, size: int, face: Face = "body") -> float:
    words = text.split(" ")
    return sum(width(word, size, face) for word in words) + (len(words) - 1) * width(" ", size, face)


def fit(text: str, size: int, room: float, face: Face = "body") -> str:
    """The text, cut short with an ellipsis if it is wider than `room`."""
    if line_width(text, size, face) <= room:
        return text

    def cut(length: int) -> str:
        return text[:length].rstrip() + "…"

    return cut(
        bisect_right(range(1, len(text)), room, key=lambda length: line_width(cut(length), size, face))
    )


def wrap(text: str, size: int, room: float, face: Face = "body") -> list[str]:
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and line_width(f"{line} {word}", size, face) > room:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}".lstrip()
        lines.append(line)
    return [fit(line, size, room, face) for line in lines]


@lru_cache(maxsize=4096)
def has_glyph(character: str, face: Face = "bold") -> bool:
    if unicodedata.category(character)[0] in "CM":
        return False
    missing = font(face, 24).getmask("\U0010ffff")
    return character == " " or bytes(font(face, 24).getmask(character)) != bytes(missing)


def _drawable(word: str, face: Face) -> tuple[str, Face]:
    """The word and face that show no empty box. The title face has fewer letters than the others."""
    if word.isascii() and word.isprintable():
        return word, face
    composed = unicodedata.normalize("NFC", word)
    word = "".join(each for each in composed if unicodedata.category(each)[0] not in "CM")
    if face == "title" and not all(has_glyph(each, face) for each in word):
        face = "bold"
    return "".join(each if has_glyph(each, face) else "?" for each in word), face


def legible(name: str, fallback: str) -> str:
    """A name without what the fonts cannot draw, or the fallback if that loses most of its letters."""
    name = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(filter(has_glyph, name)).split())
    lost_letters = sum(map(str.isalnum, name)) - sum(map(str.isalnum, kept))
    return kept if kept and lost_letters <= sum(map(str.isalnum, kept)) else fallback
