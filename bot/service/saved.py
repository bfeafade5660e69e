"""What a player keeps for a game, such as decks. The values mean nothing to the service."""

from sqlmodel import col, select

from bot.errors import Refusal
from bot.limits import MAX_SAVED
from bot.service.work import Work
from bot.store.tables import SavedRow
from engine.words import did_you_mean, quoted

MAX_NAME = 40


def all_of(work: Work, user_id: int, game: str) -> list[SavedRow]:
    query = select(SavedRow).where(SavedRow.user_id == user_id, SavedRow.game == game)
    return list(work.db.exec(query.order_by(col(SavedRow.id))))


def by_id(work: Work, user_id: int, saved_id: int) -> SavedRow:
    row = work.db.get(SavedRow, saved_id)
    if row is None or row.user_id != user_id:
        raise Refusal("That has been deleted.")
    return row


def by_name(work: Work, user_id: int, game: str, name: str) -> SavedRow:
    rows = all_of(work, user_id, game)
    if row := named(rows, name):
        return row
    raise Refusal(
        f"You have saved nothing called {quoted(name)}.{did_you_mean(name, [r.name for r in rows])}"
    )


def named(rows: list[SavedRow], name: str) -> SavedRow | None:
    return next((row for row in rows if row.name.casefold() == " ".join(name.split()).casefold()), None)


def save(work: Work, user_id: int, game: str, name: str, value: str, *, replace: bool) -> SavedRow:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A name has 1 to {MAX_NAME} characters.")
    rows = all_of(work, user_id, game)
    row = named(rows, name)
    if row and not replace:
        raise Refusal(f"You already have one called {quoted(row.name)}. Choose another name.")
    if row is None and len(rows) >= MAX_SAVED:
        raise Refusal(f"You have saved {MAX_SAVED}, which is the limit. Delete one first.")
    row = row or SavedRow(user_id=user_id, game=game, name=name, value=value)
    row.value = value
    work.db.add(row)
    return row


def remove(work: Work, user_id: int, saved_id: int) -> SavedRow:
    row = by_id(work, user_id, saved_id)
    work.db.delete(row)
    return row
