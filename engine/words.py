"""Forgiving what people type."""

import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

_SEPARATORS = str.maketrans({",": " ", ";": " ", "’": "", "‘": "", "'": "", "`": "", "ʼ": ""})


def split_words(text: str) -> list[str]:
    """Lower-case words, without apostrophes, split at any spacing, comma or semicolon."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return text.lower().translate(_SEPARATORS).split()


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence, led by a space, that offers the closest name; "" when none is close."""
    found = process.extractOne(
        typed[:80], list(names), scorer=fuzz.ratio, processor=str.lower, score_cutoff=65
    )
    return f" Did you mean {found[0]}?" if found else ""


def quoted(typed: str) -> str:
    """Something typed, short enough to repeat in a refusal."""
    return f"“{typed[:40]}…”" if len(typed) > 40 else f"“{typed}”"


def sections(markdown: str) -> dict[str, str]:
    """The text under each `##` heading."""
    parts = (part.partition("\n") for part in f"\n{markdown}".split("\n## ")[1:])
    return {heading.strip(): text.strip() for heading, _, text in parts}
