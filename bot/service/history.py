"""Looking back over a match: its log, its frames and its record."""

from dataclasses import dataclass
from itertools import groupby

from bot.service.stored import Stored, load, read_entries, read_frame, story
from bot.service.work import Work
from engine import record
from engine.contract import player
from engine.match import Match


@dataclass(frozen=True)
class Moment:
    stored: Stored
    number: int
    match: Match
    lines: list[str]
    """What led to it, as a spectator saw it."""


def log(work: Work, match_id: int, seat: int | None) -> list[tuple[str, list[str]]]:
    """A heading for each turn, and the events of it that the seat may read."""
    stored = load(work, match_id)
    stored.require_started()
    turns = []
    for turn, grouped in groupby(read_entries(work, match_id), key=lambda entry: entry.turn):
        entries = list(grouped)
        mover = next((e.seat for e in entries if e.kind == "play" and e.events_for(None)), None)
        heading = "Set-up" if not turn else "Then" if mover is None else f"{player(mover)}'s turn"
        turns.append((heading, story(stored, entries, seat)))
    return [(heading, lines) for heading, lines in turns if lines]


def moment(work: Work, match_id: int, number: int) -> Moment:
    stored = load(work, match_id)
    stored.require_started()
    number = min(max(number, 0), stored.row.frames - 1)
    match, stop = read_frame(work, stored, number)
    start = read_frame(work, stored, number - 1)[1] if number else 0
    return Moment(stored, number, match, story(stored, read_entries(work, match_id, start, stop), None))


def snapshots(work: Work, match_id: int, most: int) -> list[str]:
    """Snapshots from the first frame to the last, thinned evenly to at most `most`."""
    stored = load(work, match_id)
    stored.require_started()
    last = stored.row.frames - 1
    count = min(most - 1, last)
    numbers = [round(last * step / count) for step in range(count + 1)] if count else [0]
    return [read_frame(work, stored, number)[0].snapshot() for number in numbers]


def export(work: Work, match_id: int) -> bytes:
    stored = load(work, match_id)
    return record.export(stored.match, read_entries(work, match_id), stored.names)
