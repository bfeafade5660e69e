"""What a player keeps for a game, such as decks. The values mean nothing to the service."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlmodel import col, select

from bot.errors import Refusal
from bot.limits import MAX_SAVED
from bot.service.transaction import Transaction
from bot.store.tables import SavedRow
from engine.core.edition import Edition
from engine.core.words import did_you_mean, quoted

MAX_NAME = 40


@dataclass(frozen=True)
class Saved:
    id: int
    name: str
    value: str


def all_of(tx: Transaction, user_id: int, game: str) -> list[Saved]:
    query = select(SavedRow).where(SavedRow.user_id == user_id, SavedRow.game == game)
    return list(map(_saved, tx.db.exec(query.order_by(col(SavedRow.id)))))


def for_match(tx: Transaction, user_id: int, edition: Edition) -> list[Saved]:
    """Without those that are for some other pack."""
    kept, packs = all_of(tx, user_id, edition.game.id), edition.game.packs
    return [each for each in kept if packs is None or packs.suits(edition.content, each.value)]


def by_id(tx: Transaction, user_id: int, saved_id: int) -> Saved:
    return _saved(_row(tx, user_id, saved_id))


def by_name(tx: Transaction, user_id: int, game: str, name: str) -> Saved:
    kept = all_of(tx, user_id, game)
    if found := named(kept, name):
        return found
    hint = did_you_mean(name, [each.name for each in kept])
    raise Refusal(f"You have saved nothing called {quoted(name)}.{hint}")


def named(kept: Iterable[Saved], name: str) -> Saved | None:
    return next((each for each in kept if each.name.casefold() == " ".join(name.split()).casefold()), None)


def save(tx: Transaction, user_id: int, game: str, name: str, value: str) -> Saved:
    name = " ".join(name.split())
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A name has 1 to {MAX_NAME} characters.")
    kept = all_of(tx, user_id, game)
    if taken := named(kept, name):
        raise Refusal(f"You already have one called {quoted(taken.name)}. Choose another name.")
    if len(kept) >= MAX_SAVED:
        raise Refusal(f"You have saved {MAX_SAVED}, which is the limit. Delete one first.")
    row = SavedRow(user_id=user_id, game=game, name=name, value=value)
    tx.db.add(row)
    tx.db.flush()
    return _saved(row)


def replace(tx: Transaction, user_id: int, saved_id: int, value: str) -> Saved:
    row = _row(tx, user_id, saved_id)
    row.value = value
    return _saved(row)


def remove(tx: Transaction, user_id: int, saved_id: int) -> Saved:
    row = _row(tx, user_id, saved_id)
    tx.db.delete(row)
    return _saved(row)


def _row(tx: Transaction, user_id: int, saved_id: int) -> SavedRow:
    row = tx.db.get(SavedRow, saved_id)
    if row is None or row.user_id != user_id:
        raise Refusal("That has been deleted.")
    return row


def _saved(row: SavedRow) -> Saved:
    return Saved(row.id, row.name, row.value)
