"""A finished match's review, which is kept once it has been made. It names seats, never people."""

import zlib
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlmodel import select

from bot.errors import Refusal
from bot.service.matches import entries
from bot.service.matches.stored import StoredMatch, load
from bot.service.transaction import Transaction
from bot.store.tables import ReviewRow, SeatRow
from bot.values import Stage
from engine.core.edition import Edition
from engine.core.log import Entry
from engine.play.review.judging import least_mistake
from engine.play.review.report import Review


@dataclass(frozen=True)
class Material:
    """All that a review is made from. It holds every secret."""

    edition: Edition
    seed: bytes
    log: list[Entry]


def kept(tx: Transaction, match_id: int) -> Review | None:
    """None if it must be made: also if it cannot be read, or the game now tells mistakes otherwise."""
    edition, row = _reviewable(tx, match_id).edition, tx.db.get(ReviewRow, match_id)
    review = _read(row) if row else None
    return review if review and review.threshold == least_mistake(edition) else None


def export(tx: Transaction, user_id: int) -> list[dict[str, Any]]:
    """What reviews say of the turns of the person's seats."""
    held = select(ReviewRow, SeatRow.seat).where(
        SeatRow.match_id == ReviewRow.match_id, SeatRow.user_id == user_id
    )
    return [
        {"match_id": row.match_id, "turns": msgspec.to_builtins([t for t in review.turns if t.seat == seat])}
        for row, seat in tx.db.exec(held)
        if (review := _read(row))
    ]


def material(tx: Transaction, match_id: int) -> Material:
    stored = _reviewable(tx, match_id)
    return Material(stored.match.edition, stored.row.seed, entries.read_entries(tx, stored))


def keep(tx: Transaction, match_id: int, review: Review) -> None:
    data = zlib.compress(msgspec.json.encode(review))
    tx.db.merge(ReviewRow(match_id=_reviewable(tx, match_id).id, data=data))


def _read(row: ReviewRow) -> Review | None:
    try:
        return msgspec.json.decode(zlib.decompress(row.data), type=Review)
    except (zlib.error, msgspec.MsgspecError):
        return None


def _reviewable(tx: Transaction, match_id: int) -> StoredMatch:
    stored = load(tx, match_id)
    stored.require_started()
    if stored.row.stage is not Stage.OVER:
        raise Refusal(f"Match #{match_id} can be reviewed once it is over.")
    if stored.game.model is None:
        raise Refusal(f"{stored.game.name} has no reviews. /match replay steps through the match.")
    return stored
