"""Checking that nothing in a record was altered, by playing its match again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import msgspec

from engine.core import format1
from engine.core.contract import IllegalAction, Outcome
from engine.core.dice import seed_hash
from engine.core.edition import UnknownRules, canonical_json, content_hash
from engine.core.events import Event, Prose
from engine.core.log import Entry, StoredEntry
from engine.core.record import BadRecord, Record, read
from engine.match import Match
from engine.play import branching
from engine.registry import edition, find_game


@dataclass(frozen=True)
class Verified:
    match: Match
    """At its end, with only the last entry of its log."""
    entries: int
    rolls: int
    seeds: tuple[tuple[int, str], ...]
    """Each seed's first turn, and its hash."""
    current_content: bool
    prose_entries: int
    """How many entries an earlier release stored as words. Only their actions and dice are checked."""


def verify(data: bytes, *posted_hashes: str) -> Verified:
    """Replay a finished record from its seed, or raise BadRecord at the first difference.

    It checks actions, dice and the facts of events. Wording is free to change between releases.
    """
    record = read(data)
    try:
        match = replay(_opening(record), record.log)
    except BadRecord:
        raise
    except Exception as error:
        # The content is the record's own, and nothing has checked that the rules can be played with it.
        raise BadRecord(f"This record's options or content cannot be played: {error!r:.200}") from error
    later = [(entry.turn, seed_hash(bytes.fromhex(entry.seed))) for entry in record.log if entry.seed]
    seeds = ((record.log[0].turn, record.seed_hash), *later)
    if {posted.strip().lower() for posted in posted_hashes} - {digest for _, digest in seeds}:
        raise BadRecord("Altered: the seed does not match the hash that was posted.")
    if match.outcome is None:
        raise BadRecord("Altered: the log leads to no outcome, but to an unfinished match.")
    if _result(match.outcome) != _result(format1.outcome(record.outcome)):
        raise BadRecord("Altered: the outcome is not the one that the log leads to.")
    told = (format1.tagged(entry).read(match.edition.game).as_told for entry in record.log)
    for event, line in zip_longest(
        (event for entry in told for event in entry.events_for(None)), record.public_log
    ):
        if event is None or line is None or (isinstance(event, Prose) and event.text != line):
            raise BadRecord("Altered: public_log differs from the events in the log.")
    rolls = sum(len(entry.rolls) for entry in record.log)
    current = match.edition.content == edition(record.game).content
    return Verified(match, len(record.log), rolls, seeds, current, format1.prose_entries(record.log))


def replay(match: Match, log: Sequence[StoredEntry]) -> Match:
    """Play a whole log again from a new match, checking each entry against what really follows."""
    prose_entries = format1.prose_entries(log)
    for number, stored in enumerate(log):
        where = f"entry {number} (turn {stored.turn}, {stored.action[:60] or stored.kind})"
        try:
            entry = format1.tagged(stored).read(match.edition.game)
            # The log is let go, since an entry of a few bytes can set off thousands of events.
            match = match.without_log().redo(entry) if number else match
        except msgspec.ValidationError as error:
            raise BadRecord(f"Altered: {where} holds an event that cannot be read: {error}.") from error
        except IllegalAction as refusal:
            raise BadRecord(f"Altered: {where} is not legal. {refusal}") from refusal
        _compare(entry, match.last_entry, where)
        if number >= prose_entries:
            _compare_facts(format1.tagged(stored).events, match.last_entry.events, where)
    return match


def _result(outcome: Outcome | None) -> object:
    return outcome and (outcome.winners, outcome.ending)


def _compare(recorded: Entry, replayed: Entry, where: str) -> None:
    for number, (claimed, (sides, face)) in enumerate(zip(recorded.rolls, replayed.rolls, strict=False), 1):
        if claimed != (sides, face):
            raise BadRecord(
                f"Altered: roll {number} of {where} is recorded as {claimed[1]} on a d{claimed[0]}, "
                f"but the seed gives {face} on a d{sides}."
            )
    for field in ("kind", "turn", "seat", "action", "rolls", "seed"):
        if getattr(recorded, field) != getattr(replayed, field):
            raise BadRecord(f"Altered: in {where}, '{field}' is not what the replay gives.")
    if _result(recorded.outcome) != _result(replayed.outcome):
        raise BadRecord(f"Altered: in {where}, 'outcome' is not what the replay gives.")


def _compare_facts(recorded: Sequence[dict[str, Any]], events: Sequence[Event], where: str) -> None:
    if len(recorded) != len(events):
        raise BadRecord(f"Altered: {where} has {len(recorded)} events, but the replay gives {len(events)}.")
    for claimed, true in zip(recorded, msgspec.json.decode(msgspec.json.encode(events)), strict=True):
        for field in claimed | true:
            if claimed.get(field) != true.get(field):
                raise BadRecord(
                    f"Altered: {where} says {claimed.get(field)!r:.200} for the {field:.40} of a "
                    f"{true['type']}, not {true.get(field)!r}."
                )


def _opening(record: Record[StoredEntry]) -> Match:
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
    content = canonical_json(record.content)
    if content_hash(content) != record.content_hash:
        raise BadRecord("Altered: the cards and characters do not match the record's content_hash.")
    try:
        # The content's types limit whatever the rules count up to, or build a list of.
        pinned = edition(game.id, record.options, content, record.rules_version)
        return branching.opening(pinned, seed, record.log[0])
    except IllegalAction as refusal:
        raise BadRecord(f"Altered: the play that led to its first position is not legal. {refusal}") from None
    except UnknownRules as error:
        raise BadRecord(f"This record is from other rules: {error}. Its seed does match its hash.") from None
