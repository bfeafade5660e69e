"""The channels that a match's posts are copied into."""

from sqlmodel import col, delete, select

from bot.errors import Refusal
from bot.limits import MAX_WATCHES
from bot.service.matches.stored import load_live
from bot.service.posts import sending
from bot.service.transaction import Transaction
from bot.store.tables import WatchRow
from bot.values import Destination


def watch(tx: Transaction, match_id: int, channel_id: int, approved: bool, highlights: bool) -> None:
    stored = load_live(tx, match_id)
    rows = tx.db.exec(select(WatchRow).where(WatchRow.match_id == match_id))
    watching = {row.channel_id: row for row in rows}
    if channel_id in watching and watching[channel_id].highlights != highlights:
        watching[channel_id].highlights = highlights
        return
    if channel_id == stored.row.place_id or channel_id in watching:
        raise Refusal(f"Match #{match_id} is already posted in that channel.")
    if len(watching) >= MAX_WATCHES:
        raise Refusal(f"A match can be mirrored into at most {MAX_WATCHES} channels.")
    tx.db.add(WatchRow(match_id=match_id, channel_id=channel_id, approved=approved, highlights=highlights))
    if not highlights:
        sending.send(tx, sending.latest_board(stored), Destination.MIRROR, channel_id, stored.row)


def is_revealed_in(tx: Transaction, match_id: int, channel_id: int) -> bool:
    found = tx.db.get(WatchRow, (match_id, channel_id))
    return found is not None and found.approved


def unwatch(tx: Transaction, match_id: int, channel_id: int) -> bool:
    gone = delete(WatchRow).where(col(WatchRow.match_id) == match_id, col(WatchRow.channel_id) == channel_id)
    return bool(tx.db.exec(gone).rowcount)
