"""The exported record of a match: how it is written, and read."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from engine.core import wording
from engine.core.contract import Outcome
from engine.core.decoding import decode_text
from engine.core.dice import seed_hash
from engine.core.edition import Edition
from engine.core.log import Entry, StoredEntry, storable
from engine.core.words import printable

RECORD_FORMAT = 3
MAX_RECORD_BYTES = 10 * 1024 * 1024
_LONGEST_MESSAGE = 400


class BadRecord(ValueError):
    """The record cannot be checked, or fails the check. The message says which, and where."""

    def __init__(self, message: str) -> None:
        # It may quote the record, which anyone can have written.
        short = message if len(message) <= _LONGEST_MESSAGE else f"{message[:_LONGEST_MESSAGE]}…"
        super().__init__(printable(short))


class _Version(Struct):
    longtable_record: int


Logged = TypeVar("Logged", Entry, StoredEntry)


class Record(_Version, Generic[Logged], omit_defaults=True, forbid_unknown_fields=True):
    game: str
    rules_version: int
    options: dict[str, str]
    players: tuple[str, ...]
    seed_hash: str
    """Of the first seed. A later one is in the entry of the log that brings it in."""
    content_hash: str
    public_log: tuple[str, ...]
    """For people to read: a line for each public event, as it was worded at the export."""
    # The rest is secret until the match is over.
    outcome: Outcome | None = None
    seed: str | None = None
    content: Any = None
    log: tuple[Logged, ...] = ()


def write(
    pinned: Edition, seed: bytes, log: Sequence[Entry], outcome: Outcome | None, players: Sequence[str]
) -> bytes:
    public = (event for entry in log for event in entry.as_told.events_for(None))
    record = Record[Entry](
        RECORD_FORMAT,
        pinned.game.id,
        pinned.rules.version,
        dict(pinned.options),
        tuple(players),
        seed_hash(seed),
        pinned.content_hash,
        tuple(wording.word(pinned.rules, event) for event in public),
    )
    if outcome:
        record.outcome, record.seed, record.log = outcome, seed.hex(), tuple(map(storable, log))
        record.content = msgspec.json.decode(pinned.content_json)
    return msgspec.json.encode(record)


def read(data: bytes) -> Record[StoredEntry]:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(f"A record is at most {MAX_RECORD_BYTES // 2**20} MiB; this file is larger.")
    try:
        text = decode_text(data)
        version = msgspec.json.decode(text, type=_Version).longtable_record
        if 1 <= version <= RECORD_FORMAT:
            return msgspec.json.decode(text, type=Record[StoredEntry])
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise BadRecord(f"This is not a Longtable record: {error}") from error
    raise BadRecord(f"This record is in format {version}; this Longtable reads up to {RECORD_FORMAT}.")
