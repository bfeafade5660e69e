"""What the bot remembers about itself."""

from bot.service.transaction import Transaction
from bot.store.tables import FactRow


def recall(tx: Transaction, key: str) -> str | None:
    fact = tx.db.get(FactRow, key)
    return fact.value if fact else None


def remember(tx: Transaction, key: str, value: str) -> None:
    tx.db.merge(FactRow(key=key, value=value))


def forget(tx: Transaction, key: str) -> None:
    if fact := tx.db.get(FactRow, key):
        tx.db.delete(fact)
