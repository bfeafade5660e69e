"""A match's log: its entries, how they are stored, and which of them a viewer is told of."""

from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from engine.core.act import MAX_EVENTS, Tally
from engine.core.contract import Outcome
from engine.core.events import SHARED, Event, Prose
from engine.core.game import Game

Kind = Literal["start", "play", "undo", "resign", "end", "note", "reseed"]
Origin = tuple[tuple[Kind, int | None, str], ...]
"""All that it takes to reach a position again: each entry's kind, seat, and action or seed in hex."""


class Entry(Struct, frozen=True, gc=False, omit_defaults=True):
    """One record of the log. Its action, rolls and seed are secret until the match is over."""

    kind: Kind
    turn: int
    seat: int | None = None
    action: str = ""
    rolls: tuple[tuple[int, int], ...] = ()
    """Each as (sides, face)."""
    events: tuple[Event, ...] = ()
    tallies: tuple[Tally, ...] = ()
    """For simulations. They are not stored."""
    outcome: Outcome | None = None
    """The ending that an `end` entry imposes."""
    seed: str = ""
    """In hex: the seed that a `reseed` entry brings in."""
    prose: tuple[Prose, ...] | None = None
    """For an entry from format 1: the words that were stored then."""
    origin: Origin = ()
    """For the `start` of a match that branches from another: how that one came to the position."""

    def events_for(self, seat: int | None) -> list[Event]:
        """The one filter that keeps secrets out of logs."""
        return [event for event in self.events if event.seats is None or seat in event.seats]

    @property
    def as_told(self) -> "Entry":
        """As the log shows it to people."""
        return self if self.prose is None else replace(self, events=self.prose)


class StoredEntry(Struct, frozen=True):
    """An entry whose events have yet to be read as those of some game."""

    kind: Kind
    turn: int
    seat: int | None = None
    action: str = ""
    rolls: tuple[tuple[int, int], ...] = ()
    events: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MAX_EVENTS)] = ()
    outcome: Outcome | None = None
    seed: Annotated[str, Meta(pattern="^([0-9a-f]{2})*$")] = ""
    prose: tuple[Prose, ...] | None = None
    origin: Origin = ()

    def read(self, game: Game) -> Entry:
        events = msgspec.convert({"events": self.events}, _events_type(game)).events
        return Entry(**asdict(self) | {"events": events})


_stored_decoder = msgspec.json.Decoder(StoredEntry)


def storable(entry: Entry) -> Entry:
    return replace(entry, tallies=()) if entry.tallies else entry


def encode_entry(entry: Entry) -> str:
    return msgspec.json.encode(storable(entry)).decode()


def decode_entry(game: Game, data: str | bytes) -> Entry:
    return _stored_decoder.decode(data).read(game)


@cache
def _events_type(game: Game) -> Any:
    """A struct, because msgspec would work a bare union out afresh for every entry."""
    union: Any = reduce(or_, (*SHARED, *game.events))
    return msgspec.defstruct("Events", [("events", tuple[union, ...])])


def is_move(game: Game, entry: Entry) -> bool:
    """An action that the table saw being taken: not an aside."""
    return entry.kind == "play" and not game.is_aside(entry.action.split(" ", 1))


def standing(game: Game, entries: Sequence[Entry]) -> list[int]:
    """The places of the entries that still stand: not an action that was taken back, nor its undo."""
    kept: dict[int, None] = {}
    undoable: list[int] = []
    for place, entry in enumerate(entries):
        if entry.kind == "undo" and undoable:
            del kept[undoable.pop()]
            continue
        kept[place] = None
        if is_move(game, entry):
            undoable.append(place)
    return list(kept)


def story(game: Game, entries: Sequence[Entry], seat: int | None) -> list[Event]:
    """What these entries came to for a viewer."""
    return [event for place in standing(game, entries) for event in entries[place].events_for(seat)]


def recent(game: Game, newest_first: Iterable[Entry], turn: int, seat: int | None) -> list[Entry]:
    """This turn and the last; for a seat, also all since it last moved in an earlier turn."""
    # A seat that has stopped moving, such as a defeated one, is not told of the whole match.
    oldest_turn = turn - (1 if seat is None else 2 * len(game.seats))
    found, has_moved = [], False
    for entry in newest_first:
        has_moved = has_moved or (entry.seat == seat and entry.turn < turn and is_move(game, entry))
        if entry.turn < oldest_turn or (has_moved and entry.turn < turn - 1):
            break
        found.append(entry)
    return found[::-1]
