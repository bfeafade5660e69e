"""A match's log and frames in the database."""

import zlib
from collections.abc import Sequence

import msgspec
from sqlalchemy import bindparam
from sqlmodel import col, insert, select

from bot.service.matches import archive
from bot.service.matches.stored import StoredMatch, damaged
from bot.service.transaction import Transaction
from bot.store.tables import EntryRow, FrameRow
from engine.core.log import Entry, decode_entry, encode_entry
from engine.play import trend

_ENTRIES = (
    select(EntryRow.data)
    .where(
        col(EntryRow.match_id) == bindparam("id"),
        col(EntryRow.number) >= bindparam("start"),
        col(EntryRow.number) < bindparam("stop"),
    )
    .order_by(col(EntryRow.number))
)


def append(tx: Transaction, stored: StoredMatch, entries: Sequence[Entry], turn: int) -> None:
    """Add to the log, which then stands in this turn."""
    row = stored.row
    rows = [
        {"match_id": row.id, "number": number, "data": encode_entry(entry)}
        for number, entry in enumerate(entries, row.entries)
    ]
    if rows:
        tx.db.connection().execute(insert(EntryRow), rows)
    turns = [row.turn, *(entry.turn for entry in entries), turn]
    begun = [row.entries + place for place in range(len(turns) - 1) if turns[place] != turns[place + 1]]
    if begun:
        # In a free order of play, every other seat may have two turns between two of one seat's.
        row.turn_starts = [*row.turn_starts, *begun][1 - 2 * len(stored.seats) :]
    row.entries, row.turn = row.entries + len(entries), turn


def add_frame(tx: Transaction, stored: StoredMatch) -> int:
    row = stored.row
    snapshot, recent_from = zlib.compress(row.snapshot.encode()), row.turn_starts[-2:][0]
    tx.db.add(
        FrameRow(
            match_id=row.id,
            number=row.frames,
            entries=row.entries,
            recent_from=recent_from,
            snapshot=snapshot,
        )
    )
    if reading := trend.reading(stored.trend, row.frames, stored.match):
        row.trend = [*row.trend, msgspec.to_builtins(reading)]
    row.frames += 1
    return row.frames - 1


def read_texts(tx: Transaction, stored: StoredMatch, start: int = 0, stop: int = 2**62) -> list[str]:
    if stored.row.archived:
        return archive.read(tx, stored).entries[start:stop]
    return list(tx.db.connection().scalars(_ENTRIES, {"id": stored.id, "start": start, "stop": stop}))


def read_entries(tx: Transaction, stored: StoredMatch, start: int = 0, stop: int = 2**62) -> list[Entry]:
    game = stored.game
    try:
        return [decode_entry(game, data) for data in read_texts(tx, stored, start, stop)]
    except msgspec.MsgspecError as error:
        raise damaged(stored.id, error) from error


def read_frame(tx: Transaction, stored: StoredMatch, number: int) -> archive.Frame:
    if stored.row.archived:
        return archive.read(tx, stored).frames[number]
    return archive.unpack_frame(stored, tx.db.get_one(FrameRow, (stored.id, number)))


def load_recent(tx: Transaction, stored: StoredMatch) -> None:
    """Give `stored.match` enough of its log for any seat's view."""
    stored.require_started()
    row = stored.row
    stored.match = stored.restore(row.snapshot, read_entries(tx, stored, row.turn_starts[0], row.entries))
