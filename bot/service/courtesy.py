"""Keeps challenges and offers from becoming a way to pester someone."""

from math import ceil
from typing import Literal

from sqlmodel import col, delete, select

from bot.errors import Refusal
from bot.limits import MAX_BLOCKS
from bot.service.timeline import HOUR
from bot.service.work import Work
from bot.store.tables import RebuffRow

Approach = Literal["challenge", "draw offer", "seat offer"]

COOLDOWN = 6 * HOUR
_BLOCK = "block"


def is_blocked(work: Work, sender: int, receiver: int) -> bool:
    return work.db.get(RebuffRow, (receiver, sender, _BLOCK)) is not None


def check_welcome(work: Work, sender: int, receiver: int, kind: Approach) -> None:
    if is_blocked(work, sender, receiver):
        raise Refusal(f"That player is not taking a {kind} from you.")
    rebuff = work.db.get(RebuffRow, (receiver, sender, kind))
    if rebuff and rebuff.until and rebuff.until > work.now:
        hours = ceil((rebuff.until - work.now) / HOUR)
        raise Refusal(f"That player declined your last {kind}. You can ask again in {hours} h.")


def declined(work: Work, sender: int, receiver: int, kind: Approach) -> None:
    work.db.merge(RebuffRow(user_id=receiver, other_id=sender, kind=kind, until=work.now + COOLDOWN))


def blocked_by(work: Work, user_id: int) -> list[int]:
    query = select(RebuffRow.other_id).where(RebuffRow.user_id == user_id, RebuffRow.kind == _BLOCK)
    return list(work.db.exec(query))


def block(work: Work, user_id: int, other_id: int) -> None:
    if other_id == user_id:
        raise Refusal("You cannot block yourself.")
    if len(blocked_by(work, user_id)) >= MAX_BLOCKS:
        raise Refusal(f"You can block at most {MAX_BLOCKS} people. Unblock someone first.")
    work.db.merge(RebuffRow(user_id=user_id, other_id=other_id, kind=_BLOCK, until=None))


def unblock(work: Work, user_id: int, other_id: int) -> None:
    work.db.exec(
        delete(RebuffRow).where(col(RebuffRow.user_id) == user_id, col(RebuffRow.other_id) == other_id)
    )
