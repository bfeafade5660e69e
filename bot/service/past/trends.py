"""The whole of a match's trend, from its first frame."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from bot.errors import Damaged
from bot.service.matches import entries
from bot.service.matches.stored import StoredMatch, load
from bot.service.transaction import Transaction
from engine.match import Match
from engine.play import trend
from engine.play.trend import Reading


@dataclass(frozen=True)
class WholeTrend:
    unread: dict[int, Match]
    """By frame: the positions that were stored before readings were kept."""
    kept: list[Reading]

    @cached_property
    def readings(self) -> list[Reading]:
        """Read this off the event loop."""
        found: list[Reading] = []
        for frame, position in self.unread.items():
            if reading := trend.reading(found, frame, position):
                found.append(reading)
        return found + self.kept


def of(tx: Transaction, stored: StoredMatch) -> WholeTrend:
    kept, unread = stored.trend, {}
    for frame in range(kept[0].frame if kept else stored.row.frames):
        with suppress(Damaged):  # It spoils no more than a point of the graph.
            unread[frame] = stored.restore(entries.read_frame(tx, stored, frame).snapshot)
    return WholeTrend(unread, kept)


def look_up(tx: Transaction, match_id: int) -> WholeTrend:
    return of(tx, load(tx, match_id))
