"""A whole match as JSON, secrets included: what `Match.dumps` writes and `Match.loads` reads."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.core import format1
from engine.core.edition import Edition, UnknownRules, canonical_json
from engine.core.log import Entry, StoredEntry, storable
from engine.core.position import Position, decode_position

FORMAT = 3


class _Dump(Struct, frozen=True):
    format: int
    game: str
    rules_version: int
    options: dict[str, str]
    seed: bytes
    content: msgspec.Raw
    position: msgspec.Raw
    log: tuple[msgspec.Raw, ...]


def write(edition: Edition, seed: bytes, snapshot: str, log: Iterable[Entry]) -> str:
    game, version, options = edition.game.id, edition.rules.version, dict(edition.options)
    content, position = msgspec.Raw(edition.content_json), msgspec.Raw(snapshot)
    entries = tuple(msgspec.Raw(canonical_json(storable(entry))) for entry in log)
    return canonical_json(_Dump(FORMAT, game, version, options, seed, content, position, entries))


def read(
    text: str | bytes,
    find_edition: Callable[[str, dict[str, str], str, int], Edition],
    begin: Callable[[Edition, bytes], format1.Replay],
) -> tuple[Edition, bytes, Position[Any], Iterable[Entry]]:
    """Its edition, seed, position and log. A log in format 1 is played again, from `begin`."""
    dump = msgspec.json.decode(text, type=_Dump)
    if dump.format > FORMAT:
        raise ValueError(f"This match was saved by a newer Longtable, in format {dump.format}.")
    content = msgspec.json.format(bytes(dump.content), indent=-1).decode()
    edition = find_edition(dump.game, dump.options, content, dump.rules_version)
    log = [msgspec.json.decode(entry, type=StoredEntry) for entry in dump.log]
    entries = format1.upgrade(edition.game, log, lambda: begin(edition, dump.seed))
    position = decode_position(edition.game, bytes(dump.position))
    return edition, dump.seed, replace(position, ended=format1.outcome(position.ended)), entries


@contextmanager
def explained() -> Iterator[None]:
    """Whatever a damaged or foreign dump raises, in reading it or in the rules, becomes a ValueError."""
    try:
        yield
    except UnknownRules as error:
        raise ValueError(f"This match is from other rules: {error}.") from None
    except (msgspec.MsgspecError, RecursionError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"This is not a saved match: {error}") from error
