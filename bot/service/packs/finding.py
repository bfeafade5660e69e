"""Looking up a server's packs. Every query names the server, so none can find another's."""

from dataclasses import dataclass, fields
from typing import Any

import msgspec
from sqlmodel import col, select

from bot.errors import Refusal
from bot.service import contents
from bot.service.transaction import Transaction
from bot.store.tables import PackRow, PackVersionRow
from bot.values import PackVersion
from engine.core.packs.names import key_of
from engine.core.words import did_you_mean, quoted
from engine.play.trial.report import Report


@dataclass(frozen=True)
class Listed:
    """A version of a pack, without its content."""

    id: int
    """Of this version, and never of another: a control may hold it."""
    game: str
    name: str
    number: int
    about: str
    failed: bool
    """The computer's trial crashed or hung, so no new match may use it."""


def listed(tx: Transaction, guild_id: int, game: str | None = None, *, playable: bool = True) -> list[Listed]:
    """The newest version of each pack, by name."""
    fitting = (each for each in _versions(tx, guild_id) if not (playable and each.failed))
    by_name = {key_of(each.name): each for each in fitting if game in (None, each.game)}
    return list(by_name.values())


def versions(tx: Transaction, guild_id: int, name: str) -> list[Listed]:
    """Those of one pack that are kept, oldest first."""
    return _versions(tx, guild_id, PackRow.key == key_of(name))


def named(tx: Transaction, guild_id: int, name: str, number: int | None = None) -> Listed:
    """The newest version, unless another is asked for."""
    kept = versions(tx, guild_id, name)
    if not kept:
        hint = did_you_mean(name, [each.name for each in listed(tx, guild_id, playable=False)])
        raise Refusal(f"This server has no pack {quoted(name)}.{hint} /pack list shows those that it has.")
    for version in reversed(kept):
        if number in (None, version.number):
            return version
    raise Refusal(f"{kept[-1].name} has no version {number}. Its newest is {kept[-1].number}.")


def newest(tx: Transaction, guild_id: int, name: str, game: str | None = None) -> PackVersion | None:
    """Of those that can be played."""
    fitting = [each for each in versions(tx, guild_id, name) if not each.failed and game in (None, each.game)]
    return find_by_id(tx, guild_id, fitting[-1].id) if fitting else None


def find(tx: Transaction, guild_id: int, name: str) -> PackVersion:
    """The newest version that can be played, or a refusal that says why there is none."""
    return newest(tx, guild_id, name) or find_by_id(tx, guild_id, named(tx, guild_id, name).id)


def find_by_id(tx: Transaction, guild_id: int, version_id: int) -> PackVersion:
    """To play with."""
    row = row_by_id(tx, guild_id, version_id)
    if row.failed:
        raise Refusal(f"{row.name} v{row.number} failed its trial, so it cannot be played. See /pack show.")
    return version_of(tx, row)


def version_of(tx: Transaction, row: PackVersionRow) -> PackVersion:
    content, turns = contents.read(tx, row.content_hash), usual_turns(tx, row.guild_id, row.content_hash)
    return PackVersion(row.game, row.name, row.number, row.content_hash, content, turns)


def usual_turns(tx: Transaction, guild_id: int, content_hash: str) -> int | None:
    query = select(PackVersionRow.report).where(
        PackVersionRow.guild_id == guild_id, PackVersionRow.content_hash == content_hash
    )
    reports = (msgspec.json.decode(each, type=Report) for each in tx.db.exec(query) if each)
    return next((round(each.length.pack.value) for each in reports if each.length), None)


def row_by_id(tx: Transaction, guild_id: int, version_id: int) -> PackVersionRow:
    row = tx.db.get(PackVersionRow, version_id) if 0 < version_id < 2**63 else None
    if row is None or row.guild_id != guild_id:
        raise Refusal("This server no longer has that version of the pack. /pack list shows what it has.")
    return row


def _versions(tx: Transaction, guild_id: int, *conditions: Any) -> list[Listed]:
    columns = (getattr(PackVersionRow, field.name) for field in fields(Listed))
    query = select(*columns).join(PackRow).where(PackRow.guild_id == guild_id, *conditions)
    return [Listed(*row) for row in tx.db.exec(query.order_by(PackRow.key, col(PackVersionRow.number)))]
