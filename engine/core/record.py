"""The exported record of a match, and the check that nothing in it was altered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile, zip_longest
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from engine.core import wording
from engine.core.contract import IllegalAction, Outcome
from engine.core.dice import seed_hash
from engine.core.edition import UnknownRules, canonical_json, content_hash
from engine.core.events import Event, Prose
from engine.core.log import Entry, StoredEntry, storable
from engine.match import Match
from engine.registry import edition, find_game

RECORD_FORMAT = 2
MAX_RECORD_BYTES = 10 * 1024 * 1024
_LARGEST_NUMBER = 10_000
"""In a record's content. The rules count up to these numbers, and build lists that long."""


class BadRecord(ValueError):
    """The record cannot be checked, or fails the check. The message says which, and where."""


class _Version(Struct):
    longtable_record: int


Logged = TypeVar("Logged", Entry, StoredEntry)


class Record(_Version, Generic[Logged], omit_defaults=True, forbid_unknown_fields=True):
    game: str
    rules_version: int
    options: dict[str, str]
    players: tuple[str, ...]
    seed_hash: str
    content_hash: str
    public_log: tuple[str, ...]
    """For people to read: a line for each public event, as it was worded at the export."""
    # The rest is secret until the match is over.
    outcome: Outcome | None = None
    seed: str | None = None
    content: Any = None
    log: tuple[Logged, ...] = ()


@dataclass(frozen=True)
class Verified:
    match: Match
    rolls: int
    current_content: bool
    prose_entries: int
    """How many entries an earlier release stored as words. Only their actions and dice are checked."""


def export(match: Match, log: Sequence[Entry], players: Sequence[str]) -> bytes:
    pinned = match.edition
    record = Record[Entry](
        RECORD_FORMAT,
        pinned.game.id,
        pinned.rules.version,
        dict(pinned.options),
        tuple(players),
        seed_hash(match.seed),
        pinned.content_hash,
        tuple(wording.word(pinned.rules, event) for entry in log for event in entry.events_for(None)),
    )
    if match.outcome:
        record.outcome, record.seed, record.log = match.outcome, match.seed.hex(), tuple(map(storable, log))
        record.content = msgspec.json.decode(pinned.content_json)
    return msgspec.json.encode(record)


def verify(data: bytes, posted_hash: str | None = None) -> Verified:
    """Replay a finished record from its seed, or raise BadRecord at the first difference.

    It checks actions, dice and the facts of events. Wording is free to change between releases.
    """
    record = _read(data)
    try:
        match = replay(_opening(record, posted_hash), record.log)
    except BadRecord:
        raise
    except Exception as error:
        # The content is the record's own, and nothing has checked that the rules can be played with it.
        raise BadRecord(f"This record's options or content cannot be played: {error!r:.200}") from error
    if _result(match.outcome) != _result(record.outcome):
        found = match.outcome.reason if match.outcome else "an unfinished match."
        raise BadRecord(f"Altered: the outcome is not the one that the log leads to: {found}")
    public = [event for entry in record.log for event in entry.events if event.get("seats") is None]
    lines = zip_longest(public, record.public_log)
    if any(event is None or line is None or event.get("text", line) != line for event, line in lines):
        raise BadRecord("Altered: public_log differs from the events in the log.")
    current = match.edition.content_hash == edition(record.game).content_hash
    return Verified(match, sum(len(entry.rolls) for entry in record.log), current, _prose_entries(record.log))


def replay(match: Match, log: Sequence[StoredEntry]) -> Match:
    """Play a whole log again from a new match, checking each entry against what really follows."""
    prose_entries = _prose_entries(log)
    for number, stored in enumerate(log):
        where = f"entry {number} (turn {stored.turn}, {stored.action[:60] or stored.kind})"
        try:
            entry = stored.read(match.edition.game)
            match = match.redo(entry) if number else match
        except msgspec.ValidationError as error:
            raise BadRecord(f"Altered: {where} holds an event that cannot be read: {error}.") from error
        except IllegalAction as refusal:
            raise BadRecord(f"Altered: {where} is not legal. {refusal}") from refusal
        _compare(stored, match.last_entry, where)
        if number >= prose_entries:
            _compare_facts(stored.events, match.last_entry.events, where)
    return match


def _prose_entries(log: Sequence[StoredEntry]) -> int:
    """How much of a log is from format 1. That is its start, since a match may have been played on."""
    early = list(takewhile(lambda entry: all(map(_is_prose, entry.events)), log))
    return len(early) if any(entry.events for entry in early) else 0


def _is_prose(event: dict[str, Any]) -> bool:
    return bool(event.get("type", Prose.__name__) == Prose.__name__)


def _result(outcome: Outcome | None) -> object:
    return outcome and (outcome.winners, outcome.ending)


def _compare(recorded: StoredEntry, replayed: Entry, where: str) -> None:
    for number, (claimed, (sides, face)) in enumerate(zip(recorded.rolls, replayed.rolls, strict=False), 1):
        if claimed != (sides, face):
            raise BadRecord(
                f"Altered: roll {number} of {where} is recorded as {claimed[1]} on a d{claimed[0]}, "
                f"but the seed gives {face} on a d{sides}."
            )
    for field in ("kind", "turn", "seat", "action", "rolls", "outcome"):
        if getattr(recorded, field) != getattr(replayed, field):
            raise BadRecord(f"Altered: in {where}, '{field}' is not what the replay gives.")


def _compare_facts(recorded: Sequence[dict[str, Any]], events: Sequence[Event], where: str) -> None:
    replayed = msgspec.json.decode(msgspec.json.encode(events))
    if len(recorded) != len(replayed):
        raise BadRecord(f"Altered: {where} has {len(recorded)} events, but the replay gives {len(replayed)}.")
    for claimed, true in zip(recorded, replayed, strict=True):
        for field in claimed | true:
            if claimed.get(field) != true.get(field):
                raise BadRecord(
                    f"Altered: {where} says {claimed.get(field)!r:.200} for the {field:.40} of a "
                    f"{true['type']}, not {true.get(field)!r}."
                )


def _read(data: bytes) -> Record[StoredEntry]:
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(f"A record is at most {MAX_RECORD_BYTES // 2**20} MiB; this file is larger.")
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        version = msgspec.json.decode(text, type=_Version).longtable_record
        record = (
            msgspec.json.decode(text, type=Record[StoredEntry]) if 1 <= version <= RECORD_FORMAT else None
        )
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise BadRecord(f"This is not a Longtable record: {error}") from error
    if record is None:
        raise BadRecord(f"This record is in format {version}; this Longtable reads up to {RECORD_FORMAT}.")
    return record


def _opening(record: Record[StoredEntry], posted_hash: str | None) -> Match:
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
    content = canonical_json(record.content)
    if content_hash(content) != record.content_hash:
        raise BadRecord("Altered: the cards and characters do not match the record's content_hash.")
    if any(abs(number) > _LARGEST_NUMBER for number in _numbers(record.content)):
        raise BadRecord(f"This record's content cannot be played: it holds a number over {_LARGEST_NUMBER}.")
    try:
        return Match.begin(edition(game.id, record.options, content, record.rules_version), seed)
    except UnknownRules as error:
        raise BadRecord(f"This record is from other rules: {error}. Its seed does match its hash.") from None


def _numbers(data: object) -> Iterator[float]:
    if isinstance(data, int | float):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _numbers(part)
