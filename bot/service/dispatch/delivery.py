"""What came of sending a parcel."""

from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlmodel import col, delete, select

from bot.errors import Damaged
from bot.service.clocks import running
from bot.service.dispatch.parcels import Parcel
from bot.service.leagues import posts as league_posts
from bot.service.leagues.letters import AboutALeague
from bot.service.lobbies import start_calls
from bot.service.matches.stored import StoredMatch, load
from bot.service.people import preferences
from bot.service.posts import letters, sending, teams, watching
from bot.service.posts.letters import BareBoard, Board, Letter, Occasion, YourTurn
from bot.service.transaction import Transaction
from bot.store.tables import OutboxRow, QuestionRow
from bot.values import HOUR, Destination, Stage, Trouble

_DISCARD = delete(OutboxRow).where(col(OutboxRow.id) == bindparam("id"))


@dataclass(frozen=True)
class Receipt:
    """A new message."""

    channel_id: int
    message_id: int


def delivered(tx: Transaction, parcel: Parcel, receipt: Receipt | None) -> None:
    for each in (parcel, *parcel.others):
        if not discard(tx, each.id):
            continue  # Its match or its reader has been erased meanwhile.
        stored = load(tx, each.about.id) if each.about else None
        if each.to in (Destination.TABLE, Destination.CHANNEL):
            _follow_up(tx, each, stored)
        if stored and receipt and each.to is Destination.TABLE:
            _reached_table(tx, each, stored, receipt)
        if stored and receipt and each.letter == letters.LobbyCall(letters.LobbyNews.READY):
            start_calls.posted(tx, stored.row, receipt.channel_id, receipt.message_id)
        if receipt and isinstance(each.letter, AboutALeague) and each.to is not Destination.DM:
            league_posts.posted(tx, each.letter, receipt.channel_id, receipt.message_id)


def postpone(tx: Transaction, row_id: int, seconds: float, trouble: Trouble | None = None) -> None:
    """Try again later. While there is `trouble` at the table, its clocks stand still."""
    if row := tx.db.get(OutboxRow, row_id):
        row.attempts, row.not_before = row.attempts + 1, tx.now + seconds
        if trouble and row.match_id and row.destination is Destination.TABLE:
            _leave_shared_lane(tx, row)
            running.set_trouble(tx, load(tx, row.match_id), trouble)


def set_aside(tx: Transaction, row_id: int) -> None:
    """Put off a letter whose match cannot be read."""
    if row := tx.db.get(OutboxRow, row_id):
        _leave_shared_lane(tx, row)
        postpone(tx, row_id, HOUR)


def drop_outdated(tx: Transaction, row_id: int) -> None:
    """Only a post that gets through ends a table's trouble, so the last one leaves a ping in its place."""
    row = tx.db.get(OutboxRow, row_id)
    discard(tx, row_id)
    if row and row.attempts and row.match_id and row.destination is Destination.TABLE:
        stored = load(tx, row.match_id)
        for user_id in stored.awaited_people if stored.row.trouble and not stored.row.paused else ():
            sending.nudge(tx, stored, user_id, Occasion.TURN)


def rejected(tx: Transaction, parcel: Parcel) -> None:
    """Send it again without players' text; failing that, skip it and send only what must get through."""
    row, letter = tx.db.get(OutboxRow, parcel.id), parcel.letter
    if row is None:
        return
    if not row.plain:
        row.plain = True
    elif parcel.to is Destination.TABLE and isinstance(letter, YourTurn | BareBoard):
        # Out of the table's lane, where it would hold up posts that Discord might take.
        tx.lanes.add(row.lane)
        row.lane = _aside_lane(parcel.match.id, type(letter).__name__)
        postpone(tx, row.id, HOUR, Trouble.REJECTED)
    else:
        tx.db.delete(row)
        if parcel.to is Destination.TABLE and isinstance(letter, Board):
            stored = load(tx, parcel.match.id)
            if letter.frame == 0 or _is_last(parcel):
                sending.tell_table(
                    tx, stored, BareBoard(letter.frame), parcel.called if _is_last(parcel) else ()
                )
            if parcel.called and not _is_last(parcel):
                sending.tell_table(tx, stored, YourTurn(Occasion.TURN), parcel.called)


def unreachable(tx: Transaction, parcel: Parcel) -> None:
    """Give up on a letter whose channel or person can no longer be written to."""
    discard(tx, parcel.id)
    if parcel.to is Destination.MIRROR and parcel.about:
        watching.unwatch(tx, parcel.about.id, parcel.address)
    if parcel.to is Destination.MIRROR and parcel.league:
        league_posts.unfollow(tx, parcel.league.id, parcel.address)
    if parcel.to is Destination.DM:
        to_them = col(OutboxRow.destination) == Destination.DM, col(OutboxRow.address) == parcel.address
        tx.db.exec(delete(OutboxRow).where(*to_them))
        if preferences.of(tx, parcel.address).dm:
            preferences.change(tx, parcel.address, dm=False)
            if parcel.about:
                _tell_dms_are_closed(tx, parcel)


def discard(tx: Transaction, row_id: int) -> bool:
    return bool(tx.db.connection().execute(_DISCARD, {"id": row_id}).rowcount)


def settle_in(tx: Transaction, match_id: int, place_id: int, repost: bool) -> None:
    """Record where the match's posts now go, and with `repost` show the board there afresh."""
    stored = load(tx, match_id)
    stored.row.place_id = place_id
    if repost and stored.row.stage is Stage.LIVE:
        sending.tell_table(tx, stored, sending.latest_board(stored))


def _tell_dms_are_closed(tx: Transaction, parcel: Parcel) -> None:
    try:
        stored = load(tx, parcel.match.id)
    except Damaged:
        return
    if stored.row.stage in (Stage.LIVE, Stage.OVER):
        sending.tell_table(tx, stored, letters.DmsClosed(), [parcel.address])
    else:
        sending.send(
            tx,
            letters.DmsClosed(),
            Destination.CHANNEL,
            stored.row.lobby_channel_id,
            stored.row,
            [parcel.address],
        )


def _leave_shared_lane(tx: Transaction, row: OutboxRow) -> None:
    """The other matches in a person's lane may be in no trouble."""
    if row.match_id and (row.lane.startswith("nudge") or row.destination is Destination.DM):
        tx.lanes.add(row.lane)
        row.lane = _aside_lane(row.match_id, row.destination)


def _aside_lane(match_id: int, name: str) -> str:
    return f"{match_id} aside {name}"


def _is_last(parcel: Parcel) -> bool:
    return parcel.moment is not None and parcel.moment.position.outcome is not None


def _ping_alone(parcel: Parcel) -> Letter:
    if not isinstance(parcel.letter, Board | BareBoard):
        return parcel.letter
    is_last = _is_last(parcel) or isinstance(parcel.letter, BareBoard)  # A bare first post calls nobody.
    return letters.MatchOver() if is_last else YourTurn(Occasion.TURN)


def _follow_up(tx: Transaction, parcel: Parcel, stored: StoredMatch | None) -> None:
    """Ping in the morning those who were asleep, and copy by DM for those who like that."""
    letter, match = _ping_alone(parcel), stored.row if stored else None
    for user_id, morning in parcel.asleep.items():
        if stored and isinstance(letter, YourTurn):
            sending.nudge(tx, stored, user_id, letter.occasion, morning)
            continue
        # A letter that waits has a lane of its own, so that nothing waits behind it. It waits only once.
        lane = f"{match.id if match else ''} morning {user_id} {morning:.0f}"
        waiting = tx.db.exec(select(OutboxRow.letter).where(OutboxRow.lane == lane))
        if all(letters.read_letter(other) != letter for other in waiting):
            sending.send(
                tx,
                letter,
                parcel.to,
                parcel.address,
                match,
                [user_id],
                guild_id=parcel.guild_id,
                lane=lane,
                not_before=morning,
            )
    for user_id in () if isinstance(letter, letters.DmsClosed) else parcel.pings:
        if preferences.of(tx, user_id).dm:
            sending.send(tx, letter, Destination.DM, user_id, match, guild_id=parcel.guild_id)


def _reached_table(tx: Transaction, parcel: Parcel, stored: StoredMatch, receipt: Receipt) -> None:
    letter, row = parcel.letter, stored.row
    for seat in stored.seats:
        of_this_wait = isinstance(letter, YourTurn) or (
            isinstance(letter, Board) and letter.frame >= seat.wait_frame
        )
        if of_this_wait and seat.user_id in parcel.pings:
            seat.told = True
    running.set_trouble(tx, stored, None)
    if not row.announced:
        # Only now is there a thread for the feed to link to.
        row.announced = True
        if row.stage is Stage.LIVE:
            sending.tell_feed(tx, stored, letters.Started())
            for side in stored.game.sides:
                teams.gather(tx, stored, side)
    if isinstance(letter, letters.Asking):
        question = tx.db.get(QuestionRow, letter.question)
        # Only one message has its buttons at a time: when it is put again in the morning, the newer.
        channel_id, spent = receipt.channel_id, receipt.message_id
        if question:
            channel_id, spent = question.channel_id or 0, question.message_id or 0
            question.channel_id, question.message_id = receipt.channel_id, receipt.message_id
        if spent:
            settled = letters.Settled(spent, letters.topic_of(letter), letter.seat, renewed=bool(question))
            sending.send(tx, settled, Destination.CHANNEL, channel_id, row)
