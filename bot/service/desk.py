"""All that a person's panel is made from, read in one go."""

import hashlib
from dataclasses import dataclass

from bot.errors import Stale
from bot.service import clocks, finding, people, saved
from bot.service.finding import Duty
from bot.service.stored import Stored, load
from bot.service.work import Work
from bot.store.tables import DraftRow, SavedRow, SeatRow
from engine.contract import Words


@dataclass(frozen=True)
class Desk:
    stored: Stored
    seat: SeatRow
    deadlines: dict[int, float]
    text_boards: bool
    saved: list[SavedRow]
    elsewhere: list[Duty]
    """Turns that wait in other matches, once none does in this one."""


def desk(work: Work, match_id: int, user_id: int, seat: int | None, exact: bool) -> Desk:
    """The desk at `seat`; unless `exact`, at another of the person's seats if only that one is awaited."""
    stored = load(work, match_id)
    held = stored.held_seat(user_id, seat)
    if not exact:
        held = stored.seat_of(user_id, seat) or held
    idle = not any(mine.awaited for mine in stored.seats_of(user_id))
    return Desk(
        stored,
        held,
        clocks.deadlines(work, stored),
        people.preferences(work, user_id).text_boards,
        saved.all_of(work, user_id, stored.row.game) if stored.row.turn == 0 else [],
        [duty for duty in finding.duties(work, user_id) if duty.kind == "turn"] if idle else [],
    )


def draft_key(words: Words) -> str:
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def keep_drafts(work: Work, match_id: int, drafts: set[Words]) -> None:
    for words in drafts:
        work.db.merge(DraftRow(match_id=match_id, key=draft_key(words), words=" ".join(words)))


def read_draft(work: Work, match_id: int, key: str) -> Words:
    draft = work.db.get(DraftRow, (match_id, key))
    if draft is None:
        raise Stale
    return tuple(draft.words.split())


def note_lesson(work: Work, match_id: int, key: str) -> None:
    row = load(work, match_id).row
    row.lessons = [*(row.lessons or []), key]
