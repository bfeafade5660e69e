"""Games' content, stored once for each hash for as long as a match, a league or a pack uses it."""

from sqlmodel import col, delete, exists

from bot.service.transaction import Transaction
from bot.store.tables import ContentRow, LeagueRow, MatchRow, PackVersionRow
from engine.core.edition import content_hash


def keep(tx: Transaction, content_json: str) -> str:
    """Returns its hash."""
    digest = content_hash(content_json)
    if tx.db.get(ContentRow, digest) is None:
        tx.db.add(ContentRow(hash=digest, data=content_json))
        tx.db.flush()
    return digest


def read(tx: Transaction, digest: str) -> str:
    return tx.db.get_one(ContentRow, digest).data


def drop_unused(tx: Transaction) -> None:
    users = (MatchRow.content_hash, LeagueRow.content_hash, PackVersionRow.content_hash)
    tx.db.exec(delete(ContentRow).where(*(~exists().where(col(each) == ContentRow.hash) for each in users)))
