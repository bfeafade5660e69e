"""The text of a pack that was not saved, kept for a while since a form forgets what was typed into it."""

from sqlmodel import col, delete, select

from bot.errors import Refusal
from bot.service.transaction import Transaction
from bot.store.tables import QuestionRow
from bot.values import DAY, Topic

LIFE = DAY


def keep(tx: Transaction, user_id: int, text: str) -> int:
    """In place of the person's last. Returns its number."""
    forget(tx, user_id)
    row = QuestionRow(
        topic=Topic.PACK_DRAFT, match_id=None, asked_id=user_id, detail=text, expires_at=tx.now + LIFE
    )
    tx.db.add(row)
    tx.db.flush()
    return row.id


def read(tx: Transaction, user_id: int, number: int) -> str:
    if (text := all_of(tx, user_id).get(number)) is None:
        raise Refusal("I keep only your last unsaved pack, for a day, and that is not it any more.")
    return text


def all_of(tx: Transaction, user_id: int) -> dict[int, str]:
    theirs = QuestionRow.asked_id == user_id, QuestionRow.topic == Topic.PACK_DRAFT
    return dict(tx.db.exec(select(QuestionRow.id, QuestionRow.detail).where(*theirs)).all())


def forget(tx: Transaction, user_id: int) -> None:
    tx.db.exec(delete(QuestionRow).where(col(QuestionRow.id).in_(all_of(tx, user_id))))
