"""What players write to their team and to themselves. Only a panel shows a note: no log or post holds one."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, delete, select

from bot.errors import Refusal
from bot.service.matches.stored import StoredMatch
from bot.service.transaction import Transaction
from bot.store.tables import NoteRow
from engine.core.words import quoted

MAX_LENGTH = 200


@dataclass(frozen=True)
class Draft:
    """As it was typed. With nothing in it, it clears the note."""

    for_team: bool
    text: str
    place: str


@dataclass(frozen=True)
class Note:
    author_id: int
    for_team: bool
    text: str
    place: str
    """The square or tile that it marks, or ""."""
    written_at: float


def seen_by(tx: Transaction, stored: StoredMatch, user_id: int) -> list[Note]:
    """The team's, oldest first, and then the person's own."""
    if not stored.row.has_notes:
        return []
    team = {stored.seats[seat].user_id for seat in stored.game.side_of(stored.held_seat(user_id).seat).seats}
    rows = tx.db.exec(select(NoteRow).where(NoteRow.match_id == stored.id))
    return [
        Note(row.user_id, row.for_team, row.text, row.place, row.written_at)
        for row in sorted(rows, key=lambda row: (not row.for_team, row.written_at))
        if row.user_id == user_id or (row.for_team and row.user_id in team)
    ]


def write(tx: Transaction, stored: StoredMatch, user_id: int, drafts: Sequence[Draft]) -> None:
    stored.require_live()
    for draft in drafts:
        text, place = " ".join(draft.text.split()), _place(stored, draft.place)
        if len(text) > MAX_LENGTH:
            raise Refusal(f"A note holds at most {MAX_LENGTH} characters.")
        row = tx.db.get(NoteRow, (stored.id, user_id, draft.for_team))
        if row and not (text or place):
            tx.db.delete(row)
        elif (text, place) != ((row.text, row.place) if row else ("", "")):
            tx.db.merge(
                NoteRow(
                    match_id=stored.id,
                    user_id=user_id,
                    for_team=draft.for_team,
                    text=text,
                    place=place,
                    written_at=tx.now,
                )
            )
            stored.row.has_notes = True


def forget_all(tx: Transaction, stored: StoredMatch) -> None:
    if stored.row.has_notes:
        tx.db.exec(delete(NoteRow).where(col(NoteRow.match_id) == stored.id))
        stored.row.has_notes = False


def forget_those_of(tx: Transaction, stored: StoredMatch, user_id: int) -> None:
    tx.db.exec(delete(NoteRow).where(col(NoteRow.match_id) == stored.id, col(NoteRow.user_id) == user_id))


def _place(stored: StoredMatch, typed: str) -> str:
    place = stored.edition.rules.place(typed) if typed.strip() else ""
    if place is None:
        raise Refusal(
            f"There is no {stored.game.place_word} {quoted(typed)}, so your notes were not changed."
        )
    return place
