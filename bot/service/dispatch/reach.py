"""Whether a server's matches can be reached, as Discord's events tell it before any post has to fail."""

from collections.abc import Mapping

from sqlmodel import select

from bot.errors import Refusal
from bot.service import servers
from bot.service.clocks import running
from bot.service.matches.info import Home
from bot.service.matches.stored import load, load_all
from bot.service.posts import sending
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, OutboxRow
from bot.values import Stage, Trouble, Venue


def live_homes(tx: Transaction, guild_id: int) -> dict[int, tuple[Home, Trouble | None]]:
    """By match."""
    row = MatchRow
    columns = (row.id, row.trouble, row.channel_id, row.place_id, row.parent_id, row.private)
    found = tx.db.exec(select(*columns).where(row.guild_id == guild_id, row.stage == Stage.LIVE))  # type: ignore[call-overload]
    return {match_id: (Home(guild_id, *home), trouble) for match_id, trouble, *home in found}


def set_troubles(tx: Transaction, troubles: Mapping[int, Trouble | None]) -> None:
    for stored in load_all(tx, troubles):
        running.set_trouble(tx, stored, troubles[stored.id])


def retry_server(tx: Transaction, guild_id: int) -> list[int]:
    """Try all of a server's held-up letters now, and give the matches that they are about."""
    rows = tx.db.exec(select(OutboxRow).where(OutboxRow.guild_id == guild_id, OutboxRow.attempts > 0)).all()
    for row in rows:
        row.not_before = 0
        tx.lanes.add(row.lane)
    return sorted({row.match_id for row in rows if row.match_id})


def is_held_up(tx: Transaction, guild_id: int) -> bool:
    query = select(OutboxRow.id).where(OutboxRow.guild_id == guild_id, OutboxRow.attempts > 0)
    return tx.db.exec(query.limit(1)).first() is not None


def leave_thread(tx: Transaction, thread_id: int) -> None:
    """A match's own thread is deleted or locked, and its Play button with it. A post finds it another."""
    row = MatchRow
    query = select(row.id).where(
        row.place_id == thread_id, row.stage == Stage.LIVE, row.channel_id != thread_id
    )
    for stored in load_all(tx, tx.db.exec(query)):
        running.await_pings(stored)
        running.sync(tx, stored)
        sending.post(tx, stored, () if stored.row.paused else stored.awaited_people)


def rehome(tx: Transaction, match_id: int, venue: Venue) -> None:
    """Move a match whose channel is gone. Its clocks start again once its players have been pinged there."""
    stored = load(tx, match_id)
    row = stored.row
    if row.trouble is not Trouble.CHANNEL_GONE:
        raise Refusal("That match already has a channel.")
    servers.check_allowed(tx, venue)
    row.channel_id = row.place_id = venue.channel_id
    row.parent_id, row.private = venue.parent_id or venue.channel_id, venue.private
    if any(seat.told for seat in stored.seats if seat.awaited):
        running.await_pings(stored)
        sending.post(tx, stored, stored.awaited_people)
    running.set_trouble(tx, stored, None)
    sending.retry(tx, match_id)
