"""Lists of matches. Each is found by an index, so none slows as the database grows."""

from dataclasses import dataclass
from typing import Literal

from sqlmodel import col, select

from bot.service import clocks
from bot.service.lobby import is_ready
from bot.service.stored import Stored, load_all
from bot.service.work import Work
from bot.store.tables import LIVE, LOBBY, OVER, MatchRow, SeatRow


@dataclass(frozen=True)
class Duty:
    """Something that waits on a person."""

    kind: Literal["turn", "draw", "offer", "lobby"]
    stored: Stored
    deadline: float | None = None
    seat: int = 0


def matches_of(work: Work, user_id: int, stage: str, limit: int | None = None) -> list[Stored]:
    """Newest first."""
    query = select(SeatRow.match_id).where(SeatRow.user_id == user_id, SeatRow.stage == stage)
    return load_all(work, work.db.exec(query.distinct().order_by(col(SeatRow.match_id).desc()).limit(limit)))


def matches_at(work: Work, place_id: int) -> list[Stored]:
    """The live matches that are posted in a thread or channel; with none, the last that ended there."""
    for stage, limit in ((LIVE, 25), (OVER, 1)):
        query = select(MatchRow.id).where(MatchRow.place_id == place_id, MatchRow.stage == stage)
        if found := load_all(work, work.db.exec(query.order_by(col(MatchRow.id).desc()).limit(limit))):
            return found
    return []


def matches_in(work: Work, guild_id: int, stage: str, offset: int, limit: int) -> list[Stored]:
    """The most lately played first."""
    query = select(MatchRow.id).where(MatchRow.guild_id == guild_id, MatchRow.stage == stage)
    query = query.order_by(col(MatchRow.updated_at).desc())
    return load_all(work, work.db.exec(query.offset(offset).limit(limit)))


def duties(work: Work, user_id: int) -> list[Duty]:
    """All that waits on the person in any server, most urgent first."""
    found = []
    for stored in matches_of(work, user_id, LIVE):
        mine = stored.seats_of(user_id)
        awaited = [seat.seat for seat in mine if seat.awaited]
        if awaited and not stored.row.paused:
            due = [moment for seat, moment in clocks.deadlines(work, stored).items() if seat in awaited]
            found.append(Duty("turn", stored, min(due, default=None)))
        if stored.row.draw_round is not None and not mine[0].wants_draw:
            found.append(Duty("draw", stored))
    for stored in matches_of(work, user_id, LOBBY):
        to_start = stored.row.opener_id == user_id and is_ready(stored)
        if to_start or not stored.seats_of(user_id)[0].accepted:
            found.append(Duty("lobby", stored, stored.row.expires_at))
    for seat in work.db.exec(select(SeatRow).where(SeatRow.offered_to == user_id)).all():
        found += [Duty("offer", stored, seat=seat.seat) for stored in load_all(work, [seat.match_id])]
    return sorted(found, key=lambda duty: (duty.deadline or float("inf"), duty.stored.row.updated_at))
