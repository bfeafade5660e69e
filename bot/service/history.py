"""Looking back over a match: its log, its frames and its record."""

from dataclasses import dataclass
from itertools import groupby

from bot.service.stored import Stored, load, read_entries, read_frame, story
from bot.service.work import Work
from engine import record
from engine.match import Match


@dataclass(frozen=True)
class Moment:
    stored: Stored
    number: int
    match: Match
    lines: list[str]
    """What led to it, as a spectator saw it."""


def log(work: Work, match_id: int, seat: int | None) -> list[tuple[int, list[str]]]:
    """Each turn with the events of it that the seat may read."""
    stored = load(work, match_id)
    stored.require_started()
    turns = groupby(read_entries(work, match_id), key=lambda entry: entry.turn)
    told = ((turn, story(stored.game, list(entries), seat)) for turn, entries in turns)
    return [(turn, lines) for turn, lines in told if lines]


def moment(work: Work, match_id: int, number: int) -> Moment:
    stored = load(work, match_id)
    stored.require_started()
    number = min(max(number, 0), stored.row.frames - 1)
    match, stop = read_frame(work, stored, number)
    start = read_frame(work, stored, number - 1)[1] if number else 0
    return Moment(stored, number, match, story(stored.game, read_entries(work, match_id, start, stop), None))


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
    return record.export(stored.match, read_entries(work, match_id), stored.names, stored.row.rules_version)
