"""Putting letters in the outbox, within the transaction that gives rise to them."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace
from sqlmodel import col, select, update

from bot.service.matches import entries
from bot.service.matches.stored import StoredMatch
from bot.service.posts.letters import Board, Letter, Occasion, YourTurn
from bot.service.transaction import Transaction
from bot.store.tables import GuildRow, MatchRow, OutboxRow, WatchRow
from bot.values import Destination
from engine.play import trend

_ANCHOR_WAIT = 10


def table_lane(match_id: int) -> str:
    return str(match_id)


def send(
    tx: Transaction,
    letter: Letter,
    to: Destination,
    address: int,
    match: MatchRow | None = None,
    pings: Iterable[int] = (),
    *,
    guild_id: int = 0,
    lane: str = "",
    not_before: float = 0,
) -> None:
    """`address` is a channel, or for a DM a person. A letter about no match names its server instead."""
    if to is Destination.TABLE and match:
        address, usual_lane = match.place_id or match.channel_id, table_lane(match.id)
    else:
        usual_lane = f"{to} {address}" if to is Destination.DM or not match else f"{match.id} {to} {address}"
    row = OutboxRow(
        lane=lane or usual_lane,
        destination=to,
        address=address,
        guild_id=match.guild_id if match else guild_id,
        match_id=match.id if match else None,
        letter=msgspec.to_builtins(letter),
        pings=sorted(pings),
        created_at=tx.now,
        not_before=not_before,
    )
    tx.db.add(row)
    if not not_before:
        tx.lanes.add(row.lane)


def tell_table(tx: Transaction, stored: StoredMatch, letter: Letter, pings: Iterable[int] = ()) -> None:
    send(tx, letter, Destination.TABLE, 0, stored.row, pings)


def tell_feed(tx: Transaction, stored: StoredMatch, letter: Letter) -> None:
    server = tx.db.get(GuildRow, stored.row.guild_id)
    if server and server.feed_id:
        send(tx, letter, Destination.FEED, server.feed_id, stored.row)


def post(tx: Transaction, stored: StoredMatch, pings: Iterable[int]) -> None:
    """Post the board with all that has happened since the last post, at the table and to its watchers."""
    row = stored.row
    letter = Board(entries.add_frame(tx, stored), row.posted_entries)
    last_posted = row.posted_frame
    row.posted_frame, row.posted_entries = letter.frame, row.entries
    row.posted_waiting = list(stored.match.waiting_on)
    tell_table(tx, stored, letter, pings)
    for watch in tx.db.exec(select(WatchRow).where(WatchRow.match_id == row.id)):
        copy = replace(letter, swing=trend.swing(stored.trend, last_posted))
        send(tx, copy, Destination.MIRROR, watch.channel_id, row)


def latest_board(stored: StoredMatch) -> Board:
    return Board(stored.row.posted_frame, stored.row.posted_entries)


def nudge(
    tx: Transaction, stored: StoredMatch, user_id: int, occasion: Occasion, not_before: float = 0
) -> None:
    """Tell a person of their turn at the end of a tick, in one message with any others that are due then.

    Only matches in one channel share a message, since all who read it may know of them all.
    """
    lane = f"nudge {user_id} {stored.row.channel_id} {not_before:.0f}"
    waiting = select(OutboxRow.id).where(OutboxRow.lane == lane, OutboxRow.match_id == stored.id)
    if tx.db.exec(waiting).first() is None:
        letter = YourTurn(occasion)
        send(
            tx,
            letter,
            Destination.TABLE,
            0,
            stored.row,
            [user_id],
            lane=lane,
            not_before=not_before or tx.now,
        )


def hold_for_anchor(tx: Transaction, match_id: int) -> None:
    """Keep the first post back for a moment, until the message that its thread grows from exists."""
    at_table = col(OutboxRow.lane) == table_lane(match_id)
    tx.db.exec(update(OutboxRow).where(at_table).values(not_before=tx.now + _ANCHOR_WAIT))


def retry(tx: Transaction, match_id: int) -> None:
    """Try the match's held-up letters now."""
    held_up = (col(OutboxRow.attempts) > 0) | (col(OutboxRow.lane) == table_lane(match_id))
    for row in tx.db.exec(select(OutboxRow).where(OutboxRow.match_id == match_id, held_up)):
        row.not_before = 0
        tx.lanes.add(row.lane)
