"""Forgiving what people type, and phrasing that every game needs."""

import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

_SEPARATORS = str.maketrans({",": " ", ";": " ", "’": "", "‘": "", "'": "", "`": "", "ʼ": ""})


def split_words(text: str) -> list[str]:
    """Lower-case words, without apostrophes, split at any spacing, comma or semicolon."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    return text.lower().translate(_SEPARATORS).split()


def closest(typed: str, names: Iterable[str]) -> str:
    """The name that is spelt most alike; "" when none is close."""
    found = process.extractOne(
        typed[:80], list(names), scorer=fuzz.ratio, processor=str.lower, score_cutoff=65
    )
    return found[0] if found else ""


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence, led by a space, that offers the closest name; "" when none is close."""
    name = closest(typed, names)
    return f" Did you mean {name}?" if name else ""


def quoted(typed: str) -> str:
    """Something typed, short enough to repeat in a refusal."""
    return f"“{typed[:40]}…”" if len(typed) > 40 else f"“{typed}”"


def printable(text: str) -> str:
    """A stranger's text with its control characters spelt out, so that they cannot work on a terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}{'es' if noun.endswith('ch') else 's'}"


def percent(chance: float) -> str:
    """What can happen is never 0%, and what can fail is never 100%."""
    # A certainty that is summed from floats falls a little short of 1.
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance <= 1 - 1e-12 else f"{chance:.0%}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def whole_number(typed: str, most_digits: int) -> int | None:
    """Stricter than `int`, which takes signs, underscores and other scripts' digits."""
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) <= most_digits else None


def sections(markdown: str) -> dict[str, str]:
    """The text under each `##` heading."""
    parts = (part.partition("\n") for part in f"\n{markdown}".split("\n## ")[1:])
    return {heading.strip(): text.strip() for heading, _, text in parts}
