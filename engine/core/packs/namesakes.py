"""Things whose names, or ids, cannot be told apart."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.core.packs.names import key_of
from engine.core.packs.problems import Path, Problem
from engine.core.words import quoted


class Named(NamedTuple):
    path: Path
    id: str
    name: str
    what: str
    """Such as "a card"."""
    under: str
    """Where a pack changes it, such as "[[card]]"."""


def namesakes(things: Iterable[Named], standard: Iterable[Named]) -> Iterator[Problem]:
    """Of two with one name, the one at fault is the pack's own, or else the later."""
    old = {(each.path[:2], each.name) for each in standard}
    taken: dict[str, Named] = {}
    named = (each for each in things if key_of(each.name))
    for each in sorted(named, key=lambda each: (each.path[:2], each.name) not in old):
        keys = [key for key in map(key_of, (each.name, each.id)) if key]
        if first := next((taken[key] for key in keys if key in taken), None):
            instead = f", or change it under {first.under}" if first.under != each.under else ""
            cause = f"{quoted(first.name)} is already {first.what}. Choose another name{instead}."
            yield Problem((*each.path, "name"), cause)
        for key in keys:
            taken.setdefault(key, each)
