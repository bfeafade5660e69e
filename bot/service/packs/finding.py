"""Looking up a server's packs. Every query names the server, so none can find another's."""

from dataclasses import dataclass

from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from bot.errors import Refusal
from bot.service import contents
from bot.service.transaction import Transaction
from bot.store.tables import PackRow, PackVersionRow
from bot.values import PackVersion


@dataclass(frozen=True)
class Listed:
    """A version of a pack, without its content."""

    id: int
    """Of this version, and never of another: a control may hold it."""
    game: str
    name: str
    number: int
    about: str


def key_of(name: str) -> str:
    return "".join(name.casefold().split())


def listed(tx: Transaction, guild_id: int, game: str | None = None) -> list[Listed]:
    """The newest version of each pack, by name."""
    row = PackVersionRow
    query = select(row.id, row.game, row.name, row.number, row.about).join(PackRow)  # type: ignore[call-overload]
    rows = tx.db.exec(
        query.where(row.guild_id == guild_id, row.number == PackRow.newest).order_by(PackRow.key)
    )
    return [each for found in rows if (each := Listed(*found)).game == game or game is None]


def find(tx: Transaction, guild_id: int, name: str, number: int | None = None) -> PackVersion:
    """The newest version, unless another is asked for."""
    return version_of(tx, named_row(tx, guild_id, name, number))


def find_by_id(tx: Transaction, guild_id: int, version_id: int) -> PackVersion:
    return version_of(tx, row_by_id(tx, guild_id, version_id))


def version_of(tx: Transaction, row: PackVersionRow) -> PackVersion:
    return PackVersion(row.game, row.name, row.number, row.content_hash, contents.read(tx, row.content_hash))


def versions(guild_id: int, name: str) -> SelectOfScalar[PackVersionRow]:
    """Those that are kept, newest first."""
    theirs = (
        select(PackVersionRow).join(PackRow).where(PackRow.guild_id == guild_id, PackRow.key == key_of(name))
    )
    return theirs.order_by(col(PackVersionRow.number).desc())


def named_row(tx: Transaction, guild_id: int, name: str, number: int | None = None) -> PackVersionRow:
    query = versions(guild_id, name)
    newest = tx.db.exec(query.limit(1)).first()
    if newest is None:
        raise Refusal("This server has no pack of that name. /pack list shows those that it has.")
    if number is None:
        return newest
    row = (
        tx.db.exec(query.where(PackVersionRow.number == number)).first()
        if 0 < number <= newest.number
        else None
    )
    if row is None:
        oldest = tx.db.exec(query).all()[-1].number
        kept = (
            f"versions {oldest} to {newest.number} are" if oldest < newest.number else f"version {oldest} is"
        )
        raise Refusal(f"That pack has no version {number} now: only {kept} kept.")
    return row


def row_by_id(tx: Transaction, guild_id: int, version_id: int) -> PackVersionRow:
    row = tx.db.get(PackVersionRow, version_id) if 0 < version_id < 2**63 else None
    if row is None or row.guild_id != guild_id:
        raise Refusal("This server no longer has that version of the pack. /pack list shows what it has.")
    return row
