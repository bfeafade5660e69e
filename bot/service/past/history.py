"""Looking back over a match: its log, its summaries, its frames and its record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from bot.errors import Refusal
from bot.service.matches import entries
from bot.service.matches.info import MatchInfo, info, names_of
from bot.service.matches.stored import StoredMatch, load
from bot.service.past.holders import Succession, succession
from bot.service.transaction import Transaction
from bot.values import Holder
from engine.core import wording
from engine.core.edition import Edition
from engine.core.events import Event, Weight
from engine.core.log import Entry, standing, story
from engine.core.record import MAX_RECORD_BYTES
from engine.core.turns import turns
from engine.core.view import View
from engine.match import Match


@dataclass(frozen=True)
class LogLine:
    text: str
    """Plain, with seats named as in events."""
    holders: tuple[Holder, ...]
    """As they were at the time."""
    event: Event | None = None
    """None for a heading."""

    @property
    def weight(self) -> Weight:
        return self.event.weight() if self.event else Weight.DETAIL

    @property
    def harm(self) -> int:
        return self.event.harm() if self.event else 0

    @property
    def is_highlight(self) -> bool:
        return self.weight is Weight.HIGHLIGHT


@dataclass(frozen=True)
class Passage:
    """A stretch of the log. It is worded only when it is shown."""

    edition: Edition
    entries: Sequence[Entry]
    first: int
    """The number of its first entry."""
    holders: Succession

    def cut(self, start: int, stop: int | None = None) -> "Passage":
        return Passage(self.edition, self.entries[start:stop], self.first + start, self.holders)

    def lines(self, seat: int | None, *, condensed: bool = False) -> list[LogLine]:
        rules, found = self.edition.rules, []
        kept = standing(self.edition.game, self.entries)
        for holders, places in groupby(kept, key=lambda place: self.holders.at(self.first + place)):
            events = [event for place in places for event in self.entries[place].events_for(seat)]
            told = rules.condense(events) if condensed else events
            found += [LogLine(wording.word(rules, event), holders, event) for event in told]
        return found

    def turns(self) -> list["Passage"]:
        """Cut wherever the turn changes."""
        runs = groupby(range(len(self.entries)), key=lambda place: self.entries[place].turn)
        return [self.cut(run[0], run[-1] + 1) for run in (list(places) for _, places in runs)]

    def by_turn(self, seat: int | None, roles: Sequence[str]) -> list[LogLine]:
        """The lines, with a heading for each turn."""
        game, rules, found = self.edition.game, self.edition.rules, []
        for turn in turns(game, self.entries, seat):
            lines = [
                LogLine(wording.word(rules, event), self.holders.at(self.first + place), event)
                for place, event in turn.events
            ]
            found += [LogLine(turn.heading(game, roles), lines[0].holders), *lines]
        return found


@dataclass(frozen=True)
class Moment:
    match: MatchInfo
    number: int
    position: Match
    holders: tuple[Holder, ...]
    passage: Passage
    """What led to it."""

    @property
    def is_highlight(self) -> bool:
        lines = self.passage.lines(None, condensed=True)
        return self.position.outcome is not None or any(line.is_highlight for line in lines)

    def public_view(self) -> View[Any]:
        """A spectator's view, which marks each turn of the passage since those now awaited last moved."""
        position = self.position
        lately = max((position.recent(seat) for seat in (None, *position.waiting_on)), key=len)
        return replace(position.view(None), events=tuple(story(position.edition.game, lately, None)))


def moment_at(tx: Transaction, stored: StoredMatch, number: int, start: int | None = None) -> Moment:
    """A frame, with the log from entry `start`, or else from the frame before."""
    frame, holders = entries.read_frame(tx, stored, number), succession(tx, stored)
    if start is None:
        start = entries.read_frame(tx, stored, number - 1).entries if number else 0
    first = min(start, frame.recent_from)
    read = entries.read_entries(tx, stored, first, frame.entries)
    position = stored.restore(frame.snapshot, read)
    passage = Passage(position.edition, read[start - first :], start, holders)
    return Moment(info(stored), number, position, holders.at(frame.entries - 1), passage)


def moment(tx: Transaction, match_id: int, number: int) -> Moment:
    stored = _started(tx, match_id)
    return moment_at(tx, stored, min(max(number, 0), stored.row.frames - 1))


def log(tx: Transaction, match_id: int) -> Passage:
    stored = _started(tx, match_id)
    told = [entry.as_told for entry in entries.read_entries(tx, stored)]
    return Passage(stored.match.edition, told, 0, succession(tx, stored))


def with_recent(tx: Transaction, match_id: int) -> MatchInfo:
    """The match, with enough of its log for a picture to mark what has just happened."""
    stored = load(tx, match_id)
    entries.load_recent(tx, stored)
    return info(stored)


def as_seen_by(tx: Transaction, match_id: int, user_id: int) -> tuple[MatchInfo, Passage]:
    """As `with_recent`, and the stretch of log that a picture would mark for this person."""
    stored = _started(tx, match_id)
    entries.load_recent(tx, stored)
    match = info(stored)
    return match, recent_passage(tx, stored, match.viewpoint(user_id))


def recent_passage(tx: Transaction, stored: StoredMatch, seat: int | None) -> Passage:
    """For a match whose recent entries are loaded."""
    recent = stored.match.recent(seat)
    return Passage(stored.match.edition, recent, stored.row.entries - len(recent), succession(tx, stored))


def spectators_views(
    tx: Transaction, match_id: int, most: int
) -> list[tuple[str, list[Entry], tuple[Holder, ...]]]:
    """Each frame's snapshot, recent entries and holders, thinned evenly to at most `most` frames."""
    stored = _started(tx, match_id)
    last, holders, found = stored.row.frames - 1, succession(tx, stored), []
    count = min(most - 1, last)
    for number in [round(last * step / count) for step in range(count + 1)] if count else [0]:
        frame = entries.read_frame(tx, stored, number)
        recent = entries.read_entries(tx, stored, frame.recent_from, frame.entries)
        found.append((frame.snapshot, recent, holders.at(frame.entries - 1)))
    return found


@dataclass(frozen=True)
class Whole:
    """A match with all of its log."""

    match: Match
    players: list[str]

    def record(self) -> bytes:
        """It words every event, so it is for a thread."""
        record = self.match.export(self.players)
        if len(record) > MAX_RECORD_BYTES:
            raise Refusal(
                f"So much happened in this match that its record is over {MAX_RECORD_BYTES // 2**20} MiB, "
                "which is too large to send or verify. Its log and replay still work."
            )
        return record


def whole(tx: Transaction, match_id: int) -> Whole:
    """A seat that changed hands is named for each of its holders in turn."""
    stored = _started(tx, match_id)
    holders = succession(tx, stored)
    eras = [names_of(holders.at(entry)) for entry in (0, *(tenure.until for tenure in holders.past))]
    players = [", then ".join(name for name, _ in groupby(names)) for names in zip(*eras, strict=True)]
    return Whole(stored.restore(stored.row.snapshot, entries.read_entries(tx, stored)), players)


def _started(tx: Transaction, match_id: int) -> StoredMatch:
    stored = load(tx, match_id)
    stored.require_started()
    return stored
