"""A person's right to see what is stored about them, and to have it erased."""

from typing import Any

from sqlmodel import col, delete, select, update

from bot.service import courtesy, finding, lobby, seating
from bot.service.stored import Damaged, seat_holder
from bot.service.work import Work
from bot.store.tables import (
    CLOSED,
    LIVE,
    LOBBY,
    OVER,
    FormerRow,
    MatchRow,
    OutboxRow,
    PauseRow,
    PersonRow,
    RatingRow,
    RebuffRow,
    SavedRow,
    SeatRow,
)
from engine.events import Departure

_PERSONAL: dict[str, Any] = {
    "settings": PersonRow,
    "absences": PauseRow,
    "saved": SavedRow,
    "ratings": RatingRow,
}


def export(work: Work, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {"longtable_data": 1, "user_id": user_id}
    for title, table in _PERSONAL.items():
        data[title] = [
            row.model_dump() for row in work.db.exec(select(table).where(table.user_id == user_id))
        ]
    data["blocked"] = courtesy.blocked_by(work, user_id)
    data["matches"] = [
        stored.row.model_dump(include={"id", "guild_id", "game", "stage", "created_at", "result", "winners"})
        | {
            "seats": [
                seat.model_dump(include={"seat", "name", "handle"}) for seat in stored.seats_of(user_id)
            ]
        }
        for stage in (LOBBY, LIVE, OVER, CLOSED)
        for stored in finding.matches_of(work, user_id, stage)
    ]
    return data


def erase(work: Work, user_id: int) -> None:
    """Forget the person. Their live seats pass to the computer, and logs name seats, not people."""
    for stored in finding.matches_of(work, user_id, LOBBY):
        if stored.row.opener_id == user_id:
            lobby.close(stored, "Its opener left.")
        for seat in stored.seats_of(user_id):
            seat_holder(seat)
    for stored in finding.matches_of(work, user_id, LIVE):
        try:
            seating.vacate(work, stored, stored.seats_of(user_id), Departure.LEFT)
        except Damaged:
            continue  # Their name is still removed from it, below.
    seats = update(SeatRow)
    work.db.exec(seats.where(col(SeatRow.user_id) == user_id).values(user_id=None, name="", handle=""))
    for party in (col(SeatRow.offered_to), col(SeatRow.offered_by)):
        offers = seats.where(col(SeatRow.offered_to).is_not(None), party == user_id)
        work.db.exec(offers.values(offered_to=None, offered_by=None))
    work.db.exec(update(MatchRow).where(col(MatchRow.opener_id) == user_id).values(opener_id=None))
    # Other people's blocks on them stay, or erasing would be a way round a block.
    for table in (*_PERSONAL.values(), RebuffRow, FormerRow):
        work.db.exec(delete(table).where(col(table.user_id) == user_id))
    for row in work.db.exec(select(OutboxRow)).all():
        if row.letter.get("address") == user_id:
            work.db.delete(row)
        elif user_id in row.letter.get("pings", ()):
            row.letter = row.letter | {"pings": [other for other in row.letter["pings"] if other != user_id]}
