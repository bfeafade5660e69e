"""The outbox's side of the store: what goes next, and what came of sending it."""

from dataclasses import dataclass, field

import msgspec
from sqlmodel import col, delete, func, select, update

from bot.errors import Refusal
from bot.service import clocks, guilds, letters, ratings
from bot.service.letters import Letter
from bot.service.stored import Stored, load, read_entries, read_frame, story
from bot.service.timeline import QuietHours
from bot.service.work import Work
from bot.store.tables import LIVE, LOBBY, MatchRow, OutboxRow, PersonRow
from engine.view import View

_ANCHOR_WAIT = 10


@dataclass
class Parcel:
    """An outbox row with all that is needed to word it. Only a spectator's view goes in."""

    row: OutboxRow
    letter: Letter
    stored: Stored
    view: View[object] | None = None
    lines: list[str] = field(default_factory=list)
    deadlines: dict[int, float] = field(default_factory=dict)
    """By seat."""
    asleep: dict[int, float] = field(default_factory=dict)
    """People whose ping must wait, and until when."""
    ratings: dict[int, tuple[int, int]] = field(default_factory=dict)
    """In the last post of a rated match: by person, the new rating and its change."""

    @property
    def pings(self) -> list[int]:
        return [user for user in self.letter.pings if user not in self.asleep]

    @property
    def nonce(self) -> str:
        return f"{self.row.id}-{int(self.row.created_at)}"

    @property
    def is_outdated(self) -> bool:
        letter, row = self.letter, self.stored.row
        if letter.buttons in ("lobby", "terms"):
            return row.stage != LOBBY
        if letter.buttons == "draw":
            return row.draw_round is None
        if letter.buttons == "offer":
            return self.stored.seats[letter.seat].offered_to not in letter.called
        awaited = {seat.user_id for seat in self.stored.seats if seat.awaited}
        return letter.while_awaited and awaited.isdisjoint(letter.called)


def due_lanes(work: Work) -> list[str]:
    heads = select(func.min(OutboxRow.id)).group_by(col(OutboxRow.lane))
    query = select(OutboxRow.lane).where(col(OutboxRow.id).in_(heads), OutboxRow.not_before <= work.now)
    return list(work.db.exec(query.order_by(col(OutboxRow.id))))


def next_row(work: Work, lane: str) -> OutboxRow | None:
    row = work.db.exec(select(OutboxRow).where(OutboxRow.lane == lane).order_by(col(OutboxRow.id))).first()
    return row if row and row.not_before <= work.now else None


def pack(work: Work, row: OutboxRow) -> Parcel:
    stored, letter = load(work, row.match_id), msgspec.convert(row.letter, Letter)
    parcel = Parcel(row, letter, stored)
    if letter.frame is not None:
        match, entries = read_frame(work, stored, letter.frame)
        parcel.view = match.view(None)
        parcel.lines = story(stored, read_entries(work, stored.id, letter.first_entry, entries), None)
        if match.outcome and stored.row.rated:
            parcel.ratings = ratings.last_changes(work, stored)
    if letter.frame in (None, stored.row.posted_frame):
        parcel.deadlines = clocks.deadlines(work, stored)
    for user_id in letter.pings:
        seat = stored.seat_of(user_id)
        quiet = QuietHours.parse(seat.quiet) if seat and seat.awaited else clocks.quiet_hours(work, user_id)
        if quiet and (end := quiet.ends_at(work.now)):
            parcel.asleep[user_id] = end
    return parcel


def delivered(work: Work, parcel: Parcel) -> None:
    discard(work, parcel.row.id)
    letter, stored = parcel.letter, load(work, parcel.stored.id)
    if letter.to not in ("table", "lobby"):
        return
    for user_id, morning in parcel.asleep.items():
        letters.send(work, stored, _ping_alone(parcel, user_id), not_before=morning)
    for user_id in parcel.pings:
        person = work.db.get(PersonRow, user_id)
        if person and person.dm:
            copy = msgspec.structs.replace(_ping_alone(parcel, user_id), to="dm", address=user_id, pings=())
            letters.send(work, stored, copy)
    if letter.to == "table":
        stored.row.trouble, stored.row.homeless = "", False
        for seat in stored.seats:
            if letter.frame == stored.row.posted_frame or (
                letter.while_awaited and seat.user_id in letter.pings
            ):
                seat.told = True
        clocks.sync(work, stored)


def postpone(work: Work, row_id: int, seconds: float, trouble: str = "", homeless: bool = False) -> None:
    """Try again later. While there is `trouble` at the table, its clocks stand still."""
    if row := work.db.get(OutboxRow, row_id):
        row.attempts, row.not_before = row.attempts + 1, work.now + seconds
        if trouble:
            stored = load(work, row.match_id)
            stored.row.trouble, stored.row.homeless = trouble, homeless
            clocks.sync(work, stored)


def rejected(work: Work, parcel: Parcel) -> None:
    """Send it again without players' text; failing that, skip it and try a bare ping instead."""
    row = work.db.get(OutboxRow, parcel.row.id)
    if row and not row.plain:
        row.plain = True
    elif row:
        work.db.delete(row)
        if parcel.letter.frame is not None:
            for user_id in parcel.letter.pings:
                letters.send(work, parcel.stored, _ping_alone(parcel, user_id))


def unreachable(work: Work, parcel: Parcel) -> None:
    """Give up on a mirror, feed or DM that can no longer be posted to."""
    work.db.exec(delete(OutboxRow).where(col(OutboxRow.lane) == parcel.row.lane))
    if parcel.letter.to == "mirror":
        guilds.unwatch(work, parcel.stored.id, parcel.letter.address)


def discard(work: Work, row_id: int) -> None:
    work.db.exec(delete(OutboxRow).where(col(OutboxRow.id) == row_id))


def settle_in(work: Work, match_id: int, place_id: int, repost: bool) -> None:
    """Record where the match's posts now go, and with `repost` show the board there afresh."""
    stored = load(work, match_id)
    stored.row.place_id = place_id
    if repost and stored.row.stage == LIVE:
        row = stored.row
        letters.send(work, stored, Letter(frame=row.posted_frame, first_entry=row.posted_entries))


def rehome(work: Work, match_id: int, channel_id: int, parent_id: int | None) -> None:
    row = load(work, match_id).row
    if not row.homeless:
        raise Refusal("That match already has a channel.")
    guilds.check_allowed(guilds.settings(work, row.guild_id), parent_id or channel_id)
    row.channel_id, row.place_id, row.homeless, row.trouble = channel_id, channel_id, False, ""
    retry_match(work, match_id)


def hold_for_anchor(work: Work, match_id: int) -> None:
    """Keep the first post back for a moment, until the message that its thread grows from exists."""
    _hold_table(work, match_id, until=work.now + _ANCHOR_WAIT)


def retry_match(work: Work, match_id: int) -> None:
    _hold_table(work, match_id, until=0)
    work.lanes.add(letters.table_lane(match_id))


def _hold_table(work: Work, match_id: int, until: float) -> None:
    at_table = col(OutboxRow.lane) == letters.table_lane(match_id)
    work.db.exec(update(OutboxRow).where(at_table).values(not_before=until))


def troubled_matches(work: Work, guild_id: int) -> list[int]:
    waiting = select(OutboxRow.match_id).where(OutboxRow.attempts > 0)
    query = select(MatchRow.id, MatchRow.guild_id).where(
        col(MatchRow.id).in_(waiting), MatchRow.trouble != ""
    )
    return [match_id for match_id, guild in work.db.exec(query) if guild == guild_id]


def retry_guild(work: Work, guild_id: int) -> list[int]:
    stuck = troubled_matches(work, guild_id)
    for match_id in stuck:
        retry_match(work, match_id)
    return stuck


def _ping_alone(parcel: Parcel, user_id: int) -> Letter:
    letter = parcel.letter
    if parcel.view is None:
        return msgspec.structs.replace(letter, pings=(user_id,))
    if parcel.view.status.outcome:
        return Letter(text=f"The match is over. {parcel.view.status.outcome.reason}", pings=(user_id,))
    return Letter(text="It is your turn.", pings=(user_id,), buttons="play", while_awaited=True)
