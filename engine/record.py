"""The exported record of a match, and the check that nothing in it was altered."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from engine.contract import IllegalAction, Outcome
from engine.dice import seed_hash
from engine.edition import canonical_json, content_hash, edition
from engine.match import Entry, Match
from engine.registry import find_game

RECORD_FORMAT = 1
MAX_RECORD_BYTES = 10 * 1024 * 1024


class BadRecord(ValueError):
    """The record cannot be checked, or fails the check. The message says which, and where."""


class _Version(Struct):
    longtable_record: int


class Record(_Version, omit_defaults=True, forbid_unknown_fields=True):
    game: str
    rules_version: int
    options: dict[str, str]
    players: tuple[str, ...]
    seed_hash: str
    content_hash: str
    public_log: tuple[str, ...]
    # The rest is secret until the match is over.
    outcome: Outcome | None = None
    seed: str | None = None
    content: Any = None
    log: tuple[Entry, ...] = ()


@dataclass(frozen=True)
class Verified:
    match: Match
    rolls: int
    current_content: bool


def export(match: Match, log: Sequence[Entry], players: Sequence[str], rules_version: int) -> bytes:
    pinned = match.edition
    record = Record(
        RECORD_FORMAT,
        pinned.game.id,
        rules_version,
        dict(pinned.options),
        tuple(players),
        seed_hash(match.seed),
        pinned.content_hash,
        _public_lines(log),
    )
    if match.outcome:
        record.outcome, record.seed, record.log = match.outcome, match.seed.hex(), tuple(log)
        record.content = msgspec.json.decode(pinned.content_json)
    return msgspec.json.encode(record)


def verify(data: bytes, posted_hash: str | None = None) -> Verified:
    """Replay a finished record from its seed, or raise BadRecord at the first difference."""
    record = _read(data)
    match = _opening(record, posted_hash)
    match = replay(match, record.log)
    if match.outcome != record.outcome:
        found = match.outcome.reason if match.outcome else "an unfinished match."
        raise BadRecord(f"Altered: the outcome is not the one that the log leads to: {found}")
    if _public_lines(record.log) != record.public_log:
        raise BadRecord("Altered: public_log differs from the events in the log.")
    current = match.edition.content_hash == edition(record.game).content_hash
    return Verified(match, sum(len(entry.rolls) for entry in record.log), current)


def replay(match: Match, log: Sequence[Entry]) -> Match:
    """Play a whole log again from a new match, checking each entry against what really follows."""
    for number, entry in enumerate(log):
        where = f"entry {number} (turn {entry.turn}, {entry.action[:60] or entry.kind})"
        try:
            match = match.redo(entry) if number else match
        except IllegalAction as refusal:
            raise BadRecord(f"Altered: {where} is not legal. {refusal}") from refusal
        _compare(entry, match.last_entry, where)
    return match


def _compare(recorded: Entry, replayed: Entry, where: str) -> None:
    for number, (claimed, (sides, face)) in enumerate(zip(recorded.rolls, replayed.rolls, strict=False), 1):
        if claimed != (sides, face):
            raise BadRecord(
                f"Altered: roll {number} of {where} is recorded as {claimed[1]} on a d{claimed[0]}, "
                f"but the seed gives {face} on a d{sides}."
            )
    for claimed_event, event in zip(recorded.events, replayed.events, strict=False):
        if claimed_event != event:
            raise BadRecord(f"Altered: {where} says {claimed_event.text[:200]!r}, not {event.text!r}.")
    for field in Entry.__struct_fields__:
        if getattr(recorded, field) != getattr(replayed, field):
            raise BadRecord(f"Altered: in {where}, '{field}' is not what the replay gives.")


def _read(data: bytes) -> Record:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(f"A record is at most {MAX_RECORD_BYTES // 2**20} MiB; this file is larger.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).longtable_record
        record = msgspec.json.decode(text, type=Record) if version == RECORD_FORMAT else None
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise BadRecord(f"This is not a Longtable record: {error}") from error
    if record is None:
        raise BadRecord(f"This record is in format {version}; this Longtable reads format {RECORD_FORMAT}.")
    return record


def _opening(record: Record, posted_hash: str | None) -> Match:
    if record.seed is None or not record.log:
        raise BadRecord(
            "This match was still being played, so its seed is secret. Export it once it is over."
        )
    try:
        game, seed = find_game(record.game), bytes.fromhex(record.seed)
    except ValueError as error:
        raise BadRecord(f"This is not a Longtable record: {error}") from error
    if seed_hash(seed) != record.seed_hash:
        raise BadRecord("Altered: the seed does not match the record's seed_hash.")
    if posted_hash is not None and posted_hash.strip().lower() != record.seed_hash:
        raise BadRecord("Altered: the seed does not match the hash that was posted.")
    if record.rules_version != game.rules_version:
        raise BadRecord(
            f"This record is from other rules: version {record.rules_version} of {game.name}, where this "
            f"Longtable plays version {game.rules_version}. Its seed does match its hash."
        )
    content = canonical_json(record.content)
    if content_hash(content) != record.content_hash:
        raise BadRecord("Altered: the cards and characters do not match the record's content_hash.")
    try:
        return Match.begin(edition(game.id, record.options, content), seed)
    except (ValueError, LookupError, msgspec.MsgspecError) as error:
        raise BadRecord(f"This record's options or content cannot be played: {error}") from error


def _public_lines(log: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(event.text for entry in log for event in entry.events_for(None))
