"""Games' content, stored once for each hash for as long as a match, a league or a pack uses it."""

from sqlmodel import col, delete, exists

from bot.service.transaction import Transaction
from bot.store.tables import ContentRow, LeagueRow, MatchRow, PackVersionRow
from engine.core.edition import content_hash

_MOST_CACHED = 64
_cached: dict[str, str] = {}
"""By hash, so never out of date. The one that was read longest ago comes first."""


def keep(tx: Transaction, content_json: str) -> str:
    """Returns its hash."""
    digest = content_hash(content_json)
    if tx.db.get(ContentRow, digest) is None:
        tx.db.add(ContentRow(hash=digest, data=content_json))
        tx.db.flush()
    return digest


def read(tx: Transaction, digest: str) -> str:
    """ValueError if it is not stored."""
    content = _cached.pop(digest, None)
    if content is None:
        row = tx.db.get(ContentRow, digest)
        if row is None:
            raise ValueError("the content is missing")
        content = row.data
    _cached[digest] = content
    if len(_cached) > _MOST_CACHED:
        del _cached[next(iter(_cached))]
    return content


def drop_unused(tx: Transaction) -> None:
    _cached.clear()
    users = (MatchRow.content_hash, LeagueRow.content_hash, PackVersionRow.content_hash)
    tx.db.exec(delete(ContentRow).where(*(~exists().where(col(each) == ContentRow.hash) for each in users)))
