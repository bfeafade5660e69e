"""Part of revision 0005: logs that were stored as prose get their events, by being played again."""

import json
import logging
import zlib
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection

from engine.core import format1
from engine.core.contract import Outcome
from engine.core.log import StoredEntry, encode_entry
from engine.match import Match
from engine.registry import edition

log = logging.getLogger(__name__)

_STARTED = """
SELECT id, game, options, rules_version, seed, snapshot, archived, contents.data AS content
FROM matches JOIN contents ON hash = content_hash
WHERE archived OR id IN (SELECT match_id FROM entries WHERE data LIKE '%"text":%')
"""


def upgrade(db: Connection) -> None:
    for row in db.exec_driver_sql(_STARTED).all():
        try:
            (_upgrade_archive if row.archived else _upgrade_rows)(db, row)
        except (msgspec.MsgspecError, zlib.error, LookupError, TypeError, ValueError) as error:
            # One damaged match must not keep the bot from starting.
            log.warning("Match %d cannot be read (%s), so is left as it was.", row.id, type(error).__name__)


def _upgrade_rows(db: Connection, row: Any) -> None:
    texts = db.exec_driver_sql("SELECT data FROM entries WHERE match_id = ? ORDER BY number", (row.id,))
    entries = _upgraded(row, texts.scalars().all())
    if not entries:
        return
    update = "UPDATE entries SET data = ? WHERE match_id = ? AND number = ?"
    db.exec_driver_sql(update, [(data, row.id, number) for number, data in enumerate(entries)])
    _upgrade_snapshot(db, row)
    last = "SELECT number, snapshot FROM frames WHERE match_id = ? ORDER BY number DESC LIMIT 1"
    for number, packed in db.exec_driver_sql(last, (row.id,)).all():
        snapshot = zlib.compress(_with_ending(zlib.decompress(packed).decode()).encode())
        update = "UPDATE frames SET snapshot = ? WHERE match_id = ? AND number = ?"
        db.exec_driver_sql(update, (snapshot, row.id, number))


def _upgrade_archive(db: Connection, row: Any) -> None:
    packed = db.exec_driver_sql("SELECT data FROM archives WHERE match_id = ?", (row.id,)).scalar()
    texts, frames = msgspec.msgpack.decode(zlib.decompress(packed or b""))
    if entries := _upgraded(row, texts):
        frames = [(*numbers, _with_ending(snapshot)) for *numbers, snapshot in frames]
        packed = zlib.compress(msgspec.msgpack.encode((entries, frames)))
        db.exec_driver_sql("UPDATE archives SET data = ? WHERE match_id = ?", (packed, row.id))
        _upgrade_snapshot(db, row)


def _upgraded(row: Any, texts: Sequence[str]) -> list[str]:
    """Empty for a log that holds no prose."""
    if not format1.prose_entries(msgspec.json.decode(text, type=StoredEntry) for text in texts):
        return []
    pinned = edition(row.game, json.loads(row.options), row.content, row.rules_version)
    stored = [msgspec.json.decode(text, type=StoredEntry) for text in texts]
    entries = format1.upgrade(pinned.game, stored, lambda: Match.begin(pinned, row.seed))
    return [encode_entry(entry) for entry in entries]


def _upgrade_snapshot(db: Connection, row: Any) -> None:
    db.exec_driver_sql("UPDATE matches SET snapshot = ? WHERE id = ?", (_with_ending(row.snapshot), row.id))


def _with_ending(snapshot: str) -> str:
    position = msgspec.json.decode(snapshot, type=dict[str, Any])
    if "ended" not in position:
        return snapshot
    ended = format1.outcome(msgspec.convert(position["ended"], Outcome))
    return msgspec.json.encode(position | {"ended": ended}, order="sorted").decode()
