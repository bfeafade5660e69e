"""A server's own settings, and what becomes of its data once it has removed the bot."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import SQLModel, col, delete, select

from bot.errors import Refusal
from bot.service import contents
from bot.service.transaction import Transaction
from bot.store.tables import GuildRow, LeagueRow, MatchRow, PackRow, SeekRow
from bot.values import DAY, HOUR, Pace, Venue

MAX_CHANNELS = 50
KEPT_AFTER_REMOVAL = 90 * DAY


@dataclass(frozen=True)
class ServerSettings:
    channels: tuple[int, ...]
    """Where matches may be opened; empty is anywhere."""
    threads: bool
    pace: Pace
    feed_id: int | None
    ping_role_id: int | None
    ping_hours: int
    organiser_role_id: int | None
    puzzle_channel_id: int | None
    puzzle_game: str | None


def settings(tx: Transaction, guild_id: int) -> ServerSettings:
    row = _row(tx, guild_id)
    return ServerSettings(
        tuple(row.channels),
        row.threads,
        row.pace,
        row.feed_id,
        row.ping_role_id,
        row.ping_hours,
        row.organiser_role_id,
        row.puzzle_channel_id,
        row.puzzle_game,
    )


def configure(tx: Transaction, guild_id: int, /, **changes: object) -> ServerSettings:
    tx.db.add(_row(tx, guild_id).sqlmodel_update(changes))
    return settings(tx, guild_id)


def change_channels(
    tx: Transaction, guild_id: int, allow: int | None, remove: int | None, clear: bool
) -> ServerSettings:
    channels = dict.fromkeys((*(() if clear else settings(tx, guild_id).channels), allow))
    kept = [channel for channel in channels if channel not in (None, remove)]
    if len(kept) > MAX_CHANNELS:
        raise Refusal(f"The list holds at most {MAX_CHANNELS} channels.")
    return configure(tx, guild_id, channels=kept)


def use_ping(tx: Transaction, guild_id: int) -> int | None:
    """The role to ping for a new seek, unless it was pinged too lately."""
    row = _row(tx, guild_id)
    too_soon = row.pinged_at is not None and 0 <= tx.now - row.pinged_at < row.ping_hours * HOUR
    if row.ping_role_id is None or too_soon:
        return None
    row.pinged_at = tx.now
    return row.ping_role_id


def is_allowed(tx: Transaction, venue: Venue) -> bool:
    channels = settings(tx, venue.guild_id).channels
    return not channels or (venue.parent_id or venue.channel_id) in channels


def check_allowed(tx: Transaction, venue: Venue) -> None:
    if not is_allowed(tx, venue):
        raise Refusal("Matches cannot be opened in this channel. /help topic:server lists where they can.")


def known(tx: Transaction) -> set[int]:
    """Every server that anything is stored for."""
    columns = (GuildRow.id, MatchRow.guild_id, SeekRow.guild_id, LeagueRow.guild_id, PackRow.guild_id)
    return {guild_id for column in columns for guild_id in tx.db.exec(select(column).distinct())}


def note_membership(tx: Transaction, guild_ids: Collection[int], is_member: bool) -> None:
    for guild_id in guild_ids:
        row = _row(tx, guild_id)
        if is_member == (row.removed_at is not None):
            row.removed_at = None if is_member else tx.now
            tx.db.add(row)


def due_to_forget(tx: Transaction) -> list[int]:
    return list(
        tx.db.exec(select(GuildRow.id).where(col(GuildRow.removed_at) <= tx.now - KEPT_AFTER_REMOVAL))
    )


def forget(tx: Transaction, guild_id: int) -> None:
    """Delete some of the server's matches; and once none is left, every other row that names it."""
    if _row(tx, guild_id).removed_at is None:
        return
    match_ids = tx.db.exec(select(MatchRow.id).where(MatchRow.guild_id == guild_id).limit(200)).all()
    # By their columns, so that a table which is added later cannot be overlooked.
    tables = SQLModel.metadata.sorted_tables[::-1]
    for table in tables:
        if "match_id" in table.c:
            tx.db.exec(delete(table).where(table.c.match_id.in_(match_ids)))
    tx.db.exec(delete(MatchRow).where(col(MatchRow.id).in_(match_ids)))
    if tx.db.exec(select(MatchRow.id).where(MatchRow.guild_id == guild_id).limit(1)).first() is None:
        for table in tables:
            if "guild_id" in table.c:
                tx.db.exec(delete(table).where(table.c.guild_id == guild_id))
        tx.db.exec(delete(GuildRow).where(col(GuildRow.id) == guild_id))
        contents.drop_unused(tx)


def _row(tx: Transaction, guild_id: int) -> GuildRow:
    return tx.db.get(GuildRow, guild_id) or GuildRow(id=guild_id)
