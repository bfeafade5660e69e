"""Reading what release 0.1 stored: a log of prose in place of events, and endings known only by their `way`.

Later formats may begin with such entries, since a match may have been played on.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Protocol, Self

from msgspec.structs import replace

from engine.core.contract import IllegalAction, Outcome
from engine.core.events import Ending, Prose
from engine.core.game import Game
from engine.core.log import Entry, StoredEntry


class Replay(Protocol):
    @property
    def last_entry(self) -> Entry: ...

    def redo(self, entry: Entry) -> Self: ...


def outcome(stored: Outcome | None) -> Outcome | None:
    if stored and stored.ending is Ending.RULES and stored.way in set(Ending):
        return replace(stored, ending=Ending(stored.way))
    return stored


def prose_entries(log: Iterable[StoredEntry]) -> int:
    """How many entries at the start of a log hold prose in place of events."""
    early = list(takewhile(_may_be_prose, log))
    return len(early) if any(entry.events for entry in early) else 0


def tagged(entry: StoredEntry) -> StoredEntry:
    """The entry in a form that today's reader takes, its prose still standing for its events."""
    events = tuple({"type": Prose.__name__, **event} for event in entry.events)
    return replace(entry, events=events, outcome=outcome(entry.outcome))


def upgrade(game: Game, log: Sequence[StoredEntry], begin: Callable[[], Replay]) -> list[Entry]:
    """The log with its events recovered by playing it again, and its words kept beside them.

    From an entry that does not replay, the prose stands for the events.
    """
    entries = [tagged(entry).read(game) for entry in log]
    match = None
    for number, entry in enumerate(entries[: prose_entries(log)]):
        try:
            match = begin() if entry.kind == "start" else match and match.redo(entry)
        except IllegalAction:
            break
        if match and entry.kind != "note":
            prose = tuple(event for event in entry.events if isinstance(event, Prose))
            entries[number] = replace(entry, events=match.last_entry.events, prose=prose)
    return entries


def _may_be_prose(entry: StoredEntry) -> bool:
    kinds = {str(event.get("type", Prose.__name__)) for event in entry.events}
    return entry.prose is None and kinds <= {Prose.__name__}
