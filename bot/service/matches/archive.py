"""Packing a finished match's log and frames into one row, where they compress far better than apart."""

import zlib
from functools import lru_cache

import msgspec
from msgspec import Struct
from sqlmodel import col, delete, select

from bot.service.matches.stored import StoredMatch, damaged, load
from bot.service.transaction import Transaction
from bot.store.tables import ArchiveRow, EntryRow, FrameRow, MatchRow
from bot.values import DAY

AFTER = DAY
"""By then its last posts have gone, and few look at it."""


class Frame(Struct, frozen=True, array_like=True):
    entries: int
    recent_from: int
    snapshot: str


class Archive(Struct, frozen=True, array_like=True):
    entries: list[str]
    frames: list[Frame]


def unpack_frame(stored: StoredMatch, row: FrameRow) -> Frame:
    try:
        return Frame(row.entries, row.recent_from, zlib.decompress(row.snapshot).decode())
    except (zlib.error, UnicodeError) as error:
        raise damaged(stored.id, error) from error


def read(tx: Transaction, stored: StoredMatch) -> Archive:
    try:
        return _unpack(tx.db.get_one(ArchiveRow, stored.id).data)
    except (zlib.error, msgspec.MsgspecError) as error:
        raise damaged(stored.id, error) from error


@lru_cache(maxsize=2)
def _unpack(data: bytes) -> Archive:
    return msgspec.msgpack.decode(zlib.decompress(data), type=Archive)


def due(tx: Transaction) -> list[int]:
    return list(tx.db.exec(select(MatchRow.id).where(col(MatchRow.archive_at) <= tx.now).limit(20)))


def pack(tx: Transaction, match_id: int) -> None:
    stored = load(tx, match_id)
    entries = select(EntryRow.data).where(EntryRow.match_id == match_id).order_by(col(EntryRow.number))
    frames = select(FrameRow).where(FrameRow.match_id == match_id).order_by(col(FrameRow.number))
    whole = Archive(list(tx.db.exec(entries)), [unpack_frame(stored, row) for row in tx.db.exec(frames)])
    tx.db.add(ArchiveRow(match_id=match_id, data=zlib.compress(msgspec.msgpack.encode(whole))))
    for table in (EntryRow, FrameRow):
        tx.db.exec(delete(table).where(col(table.match_id) == match_id))
    stored.row.archived, stored.row.archive_at = True, None
