"""How a game says what its packs may hold."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal

from msgspec import Struct

from engine.core.contract import C
from engine.core.lineup import Lineup, Seating
from engine.core.options import MatchOption
from engine.core.packs.namesakes import Named
from engine.core.packs.problems import Problem

Row = dict[str, Any]


def as_list(given: Any) -> list[Any]:
    """Wherever a file may have a list, it may have one thing alone."""
    return list(given) if isinstance(given, list | tuple) else [given]


def _as_written(row: Row, _before: Any) -> Row:
    return row


@dataclass(frozen=True)
class Section:
    """A table of the file: many items, each with an `id` and a `name`, or a single one with neither."""

    key: str
    """Its heading in the file, such as "card"."""
    field: str
    """The field of the game's content that holds it."""
    kind: type[Struct]
    """Its fields' `Meta` gives their limits, and their descriptions for the designers' page."""
    most: int | None = None
    """How many items one pack may add or change. None makes the section single."""
    hidden: tuple[str, ...] = ()
    """Fields that only the built-in content sets."""
    filled: tuple[str, ...] = ()
    """Fields that the type requires and a designer may leave out, since `prepare` fills them in."""
    prepare: Callable[[Row, Any], Row] = _as_written
    """Reshapes a pack's row before its types are checked, given the item that it changes, or None.

    The row's keys are spelt rightly and it has its `id`. Its values may be anything that TOML can hold.
    """
    words: Mapping[str, Mapping[str, str]] = dataclasses.field(default_factory=dict)
    """For the designers' page: under each heading, the meaning of each word."""
    needed: tuple[str, ...] = ()
    """Fields that a pack's new item must give, though the type has a default for them."""
    judged: bool = True
    """False for what only other items bring into play, so that a trial judges those instead."""

    @property
    def single(self) -> bool:
        return self.most is None

    def named(self, content: Any) -> list[Named]:
        what = f"{'an' if self.key[0] in 'aeiou' else 'a'} {self.key}"
        items = () if self.single else getattr(content, self.field)
        return [Named((self.key, each.id), each.id, each.name, what, f"[[{self.key}]]") for each in items]


@dataclass(frozen=True)
class Change:
    """How one item differs between two contents."""

    section: str
    id: str
    """Empty in a single section."""
    name: str
    kind: Literal["added", "changed", "left out"]
    details: tuple[str, ...] = ()
    """For a changed item, such as "attack 2 → 3"."""

    def __str__(self) -> str:
        if self.kind == "changed":
            return f"{self.name}: {', '.join(self.details)}"
        return f"{self.name}: new {self.section}" if self.kind == "added" else f"{self.name}: left out"


@dataclass(frozen=True)
class Packs(Generic[C]):
    """A game's content is a Struct with a field for each section, and `pack: str = ""`."""

    sections: tuple[Section, ...]
    problems: Callable[[C], Iterable[Problem]]
    """All that the types cannot check. It must bear any content that has the right types."""
    sample: Callable[[], str]
    """A short, commented pack that works."""
    named_together: Callable[[C], Iterable[Named]] = lambda _: ()
    """Things of several sections that each need a name of their own, as those of one section always do."""
    settle: Callable[[C], C] = lambda content: content
    """For a pack, before `problems`: names become ids, and what leaving out broke is mended."""
    keeps_model: Callable[[C], bool] = lambda _: True
    """Whether the game's chances of winning still mean something with this pack."""
    options: Callable[[C], tuple[MatchOption, ...]] | None = None
    """The game's options under a pack, where their values depend on content."""
    recommended: Callable[[C], Mapping[str, str]] = lambda _: {}
    """Options that a lobby with this pack starts with, over the game's recommended ones."""
    suits: Callable[[C, str], bool] = lambda *_: True
    """Whether something that a player has saved, such as a deck, is meant for this content."""
    trial_picks: Callable[[C, Sequence[Change], Random], Lineup] = lambda *_: Lineup()
    """What a trial match is played with, so that the changes get played."""
    seating: Seating | None = None
    watched: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """The tallies that a trial reports: for each category, a phrase with {} for the subject."""
