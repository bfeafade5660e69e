"""Blocks and cooldowns, which keep challenges and offers from becoming a way to pester someone."""

from collections.abc import Collection
from enum import StrEnum
from math import ceil

from sqlmodel import col, delete, or_, select

from bot.errors import Refusal
from bot.limits import MAX_BLOCKS
from bot.service.transaction import Transaction
from bot.store.tables import RebuffRow
from bot.values import HOUR

COOLDOWN = 6 * HOUR
_BLOCK = "block"


class Approach(StrEnum):
    CHALLENGE = "challenge"
    DRAW = "draw offer"
    SEAT = "seat offer"


def any_between(tx: Transaction, some: Collection[int], others: Collection[int]) -> bool:
    """Whether a block, made by either, keeps one of `some` from sitting with one of `others`."""
    blocker, blocked = col(RebuffRow.user_id), col(RebuffRow.other_id)
    either_way = or_(blocker.in_(some) & blocked.in_(others), blocker.in_(others) & blocked.in_(some))
    return tx.db.exec(select(RebuffRow.kind).where(either_way, RebuffRow.kind == _BLOCK)).first() is not None


def among(tx: Transaction, people: Collection[int]) -> list[tuple[int, int]]:
    """Each of them who has blocked another, with that other."""
    both = col(RebuffRow.user_id).in_(people), col(RebuffRow.other_id).in_(people)
    return list(
        tx.db.exec(select(RebuffRow.user_id, RebuffRow.other_id).where(*both, RebuffRow.kind == _BLOCK))
    )


def check_welcome(tx: Transaction, sender: int, receiver: int, kind: Approach) -> None:
    if tx.db.get(RebuffRow, (receiver, sender, _BLOCK)):
        raise Refusal(f"That player is not taking a {kind} from you.")
    if kind is not Approach.DRAW and any_between(tx, [sender], [receiver]):
        raise Refusal("You have blocked that player. /settings can unblock them.")
    for key, cause in ((kind.value, "That player declined"), (_withdrawn(kind), "You withdrew")):
        rebuff = tx.db.get(RebuffRow, (receiver, sender, key))
        if rebuff and rebuff.until and 0 < rebuff.until - tx.now <= COOLDOWN:
            hours = ceil((rebuff.until - tx.now) / HOUR)
            raise Refusal(f"{cause} your last {kind}. You can ask again in {hours} h.")


def declined(tx: Transaction, sender: int, receiver: int, kind: Approach) -> None:
    tx.db.merge(RebuffRow(user_id=receiver, other_id=sender, kind=kind.value, until=tx.now + COOLDOWN))


def withdrew(tx: Transaction, sender: int, receiver: int, kind: Approach) -> None:
    """It starts a cooldown too, or offer after offer could ping someone without end."""
    tx.db.merge(RebuffRow(user_id=receiver, other_id=sender, kind=_withdrawn(kind), until=tx.now + COOLDOWN))


def blocked_by(tx: Transaction, user_id: int) -> list[int]:
    query = select(RebuffRow.other_id).where(RebuffRow.user_id == user_id, RebuffRow.kind == _BLOCK)
    return list(tx.db.exec(query))


def block(tx: Transaction, user_id: int, other_id: int) -> None:
    if other_id == user_id:
        raise Refusal("You cannot block yourself.")
    if len(blocked_by(tx, user_id)) >= MAX_BLOCKS:
        raise Refusal(f"You can block at most {MAX_BLOCKS} people. Unblock someone first.")
    tx.db.merge(RebuffRow(user_id=user_id, other_id=other_id, kind=_BLOCK, until=None))


def unblock(tx: Transaction, user_id: int, other_id: int) -> None:
    tx.db.exec(
        delete(RebuffRow).where(col(RebuffRow.user_id) == user_id, col(RebuffRow.other_id) == other_id)
    )


def _withdrawn(kind: Approach) -> str:
    return f"withdrawn {kind}"
