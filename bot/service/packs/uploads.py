"""Keeping and removing a pack's versions. Neither harms a match or league, which holds its own content."""

from enum import StrEnum
from typing import Any

import msgspec
from sqlmodel import col, delete, select

from bot.errors import Refusal
from bot.limits import MAX_PACK_VERSIONS, MAX_PACKS
from bot.service import contents
from bot.service.packs import finding
from bot.service.packs.finding import Listed
from bot.service.transaction import Transaction
from bot.store.tables import PackRow, PackVersionRow
from engine.core.edition import content_hash
from engine.core.packs.names import key_of
from engine.core.packs.reading import Pack, pack_text
from engine.play.trial.report import Report
from engine.registry import find_game


class Which(StrEnum):
    """Versions of a pack, by one of them. None takes in a version that was uploaded after it."""

    ONE = "one"
    OLDER = "older"
    ALL = "all"


def save(tx: Transaction, guild_id: int, user_id: int, pack: Pack, file: bytes) -> tuple[int, bool]:
    """The id of the version with this content, and whether that is new."""
    kept = finding.versions(tx, guild_id, pack.name)
    newest = finding.row_by_id(tx, guild_id, kept[-1].id) if kept else None
    if newest and newest.game != pack.game.id:
        raise Refusal(
            f"This server's {newest.name} is a pack for {find_game(newest.game).name}, and this one is for "
            f"{pack.game.name}. Give it another name."
        )
    if newest and newest.content_hash == content_hash(pack.content_json):
        if newest.file != file:
            newest.file, newest.about = file, pack.about
            newest.user_id, newest.uploaded_at = user_id, tx.now
        return newest.id, False
    _check_room(tx, guild_id, kept)
    key = key_of(pack.name)
    named = select(PackRow).where(PackRow.guild_id == guild_id, PackRow.key == key)
    parent = tx.db.exec(named).first() or PackRow(guild_id=guild_id, key=key)
    parent.last_number += 1
    tx.db.add(parent)
    tx.db.flush()
    row = PackVersionRow(
        pack_id=parent.id,
        guild_id=guild_id,
        number=parent.last_number,
        game=pack.game.id,
        name=pack.name,
        about=pack.about,
        content_hash=contents.keep(tx, pack.content_json),
        file=file,
        user_id=user_id,
        uploaded_at=tx.now,
    )
    tx.db.add(row)
    tx.db.flush()
    return row.id, True


def keep_report(tx: Transaction, version_id: int, report: Report) -> None:
    if row := tx.db.get(PackVersionRow, version_id):
        row.report, row.failed = msgspec.json.encode(report).decode(), report.failed


def remove(tx: Transaction, guild_id: int, version_id: int, which: Which) -> list[Listed]:
    """Returns what has gone."""
    row = finding.row_by_id(tx, guild_id, version_id)
    first, last = row.number if which is Which.ONE else 0, row.number - (which is Which.OLDER)
    gone = [each for each in finding.versions(tx, guild_id, row.name) if first <= each.number <= last]
    tx.db.exec(delete(PackVersionRow).where(col(PackVersionRow.id).in_([each.id for each in gone])))
    contents.drop_unused(tx)
    return gone


def export(tx: Transaction, user_id: int) -> list[dict[str, Any]]:
    """What one person has uploaded, in any server."""
    return [
        row.model_dump(include={"guild_id", "game", "name", "number", "uploaded_at"})
        | {"file": pack_text(row.file)}
        for row in tx.db.exec(select(PackVersionRow).where(PackVersionRow.user_id == user_id))
    ]


def _check_room(tx: Transaction, guild_id: int, kept: list[Listed]) -> None:
    if len(kept) >= MAX_PACK_VERSIONS:
        raise Refusal(
            f"A pack keeps at most {MAX_PACK_VERSIONS} versions. /pack remove can clear out the older ones."
        )
    if not kept and len(finding.listed(tx, guild_id, playable=False)) >= MAX_PACKS:
        raise Refusal(f"A server keeps at most {MAX_PACKS} packs. /pack remove makes room for another.")
