"""What the bot remembers about itself."""

from sqlalchemy import bindparam
from sqlmodel import col, delete, insert, select

from bot.service.transaction import Transaction
from bot.store.tables import FactRow

_RECALL = select(FactRow.value).where(col(FactRow.key) == bindparam("key"))
_REMEMBER = insert(FactRow).prefix_with("OR REPLACE")


def recall(tx: Transaction, key: str) -> str | None:
    return tx.db.connection().scalar(_RECALL, {"key": key})


def remember(tx: Transaction, key: str, value: str) -> None:
    tx.db.connection().execute(_REMEMBER, {"key": key, "value": value})


def forget(tx: Transaction, key: str) -> None:
    tx.db.exec(delete(FactRow).where(col(FactRow.key) == key))
