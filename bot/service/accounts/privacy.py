"""A person's right to see what is stored about them, and to have it erased."""

from contextlib import suppress
from typing import Any

from sqlmodel import col, delete, or_, select, update

from bot.errors import Damaged
from bot.service import questions
from bot.service.leagues import entrants
from bot.service.lifecycle import listing, seating
from bot.service.lobbies import lobby, seeks
from bot.service.matches.stored import give_seat, load_all
from bot.service.packs import drafts, uploads
from bot.service.past import holders, reviews
from bot.service.people import blocks
from bot.service.transaction import Transaction
from bot.store.tables import (
    AttemptRow,
    FormerRow,
    MatchRow,
    NoteRow,
    OutboxRow,
    PackVersionRow,
    PauseRow,
    PersonRow,
    QuestionRow,
    RatingRow,
    RebuffRow,
    ResultRow,
    SavedRow,
    SeatRow,
    SeekerRow,
    SeekRow,
    TenureRow,
)
from bot.values import Destination, Stage
from engine.core.events import Departure

_DELETED: dict[str, Any] = {
    "settings": PersonRow,
    "absences": PauseRow,
    "saved": SavedRow,
    "ratings": RatingRow,
    "notes": NoteRow,
    "puzzles": AttemptRow,
}
"""Rows that are the person's alone."""
_UNNAMED: dict[str, Any] = {"results": ResultRow, "seats_given_up": TenureRow}
"""Rows that other people's matches need, which only lose the person's id and name."""


def export(tx: Transaction, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {"longtable_data": 1, "user_id": user_id}
    for title, table in (_DELETED | _UNNAMED).items():
        data[title] = [row.model_dump() for row in tx.db.exec(select(table).where(table.user_id == user_id))]
    seeking = select(SeekerRow, SeekRow).join(SeekRow).where(SeekerRow.user_id == user_id)
    data["seeks"] = [seeker.model_dump() | seek.model_dump() for seeker, seek in tx.db.exec(seeking)]
    data["blocked"] = blocks.blocked_by(tx, user_id)
    data["leagues"] = entrants.export(tx, user_id)
    data["reviews"] = reviews.export(tx, user_id)
    data["packs"] = uploads.export(tx, user_id)
    data["unsaved_packs"] = list(drafts.all_of(tx, user_id).values())
    data["matches"] = [
        stored.row.model_dump(
            include={"id", "guild_id", "game", "stage", "created_at", "result", "winners", "trend"}
        )
        | {
            "seats": [
                seat.model_dump(include={"seat", "name", "handle"}) for seat in stored.seats_of(user_id)
            ]
        }
        for stage in Stage
        for stored in listing.stored_matches_of(tx, user_id, stage)
    ]
    return data


def erase(tx: Transaction, user_id: int) -> None:
    """Forget the person, who leaves their live matches first. Logs name seats, not people."""
    _leave_matches(tx, user_id)
    entrants.erase(tx, user_id)
    asked = or_(col(QuestionRow.asker_id) == user_id, col(QuestionRow.asked_id) == user_id)
    for question in tx.db.exec(select(QuestionRow).where(asked)).all():
        questions.close(tx, question)
    _forget_letters(tx, user_id)
    for table in (SeatRow, *_UNNAMED.values()):
        names = {name: "" for name in ("name", "handle", "quiet") if name in table.model_fields}
        tx.db.exec(update(table).where(col(table.user_id) == user_id).values(user_id=None, **names))
    tx.db.exec(update(MatchRow).where(col(MatchRow.opener_id) == user_id).values(opener_id=None))
    tx.db.exec(update(PackVersionRow).where(col(PackVersionRow.user_id) == user_id).values(user_id=None))
    # Other people's blocks on them stay, or erasing would be a way round a block.
    for table in (*_DELETED.values(), RebuffRow):
        tx.db.exec(delete(table).where(col(table.user_id) == user_id))
    tx.db.exec(delete(RebuffRow).where(col(RebuffRow.other_id) == user_id, col(RebuffRow.until).is_not(None)))


def _leave_matches(tx: Transaction, user_id: int) -> None:
    for seek_id in tx.db.exec(select(SeekerRow.seek_id).where(SeekerRow.user_id == user_id)).all():
        seeks.drop(tx, seek_id, [user_id])
    for stored in listing.stored_matches_of(tx, user_id, Stage.LOBBY):
        if stored.row.opener_id == user_id:
            lobby.close(stored, "Its opener left.")
        for seat in stored.seats_of(user_id):
            give_seat(seat, None)
        lobby.refresh_message(tx, stored)
    for stored in listing.stored_matches_of(tx, user_id, Stage.LIVE):
        with suppress(Damaged):  # Their name is still removed from it.
            seating.vacate(tx, stored, stored.seats_of(user_id), Departure.LEFT)
    left = {row.match_id: row for row in tx.db.exec(select(FormerRow).where(FormerRow.user_id == user_id))}
    for stored in load_all(tx, left):
        row, pseudonym = left[stored.id], holders.pseudonym(stored, user_id)
        barred = (holders.former(tx, stored, user_id) or row).barred
        tx.db.merge(FormerRow(match_id=stored.id, user_id=pseudonym, seat=row.seat, barred=barred))
    tx.db.exec(delete(FormerRow).where(col(FormerRow.user_id) == user_id))


def _forget_letters(tx: Transaction, user_id: int) -> None:
    for row in tx.db.exec(select(OutboxRow)).all():
        theirs_alone = str(user_id) in row.lane.split() or (
            row.destination is Destination.DM and row.address == user_id
        )
        if theirs_alone or row.letter.get("moderator") == user_id:
            tx.db.delete(row)
        elif user_id in row.pings:
            row.pings = [other for other in row.pings if other != user_id]
