"""What the service wants said in Discord, put in the outbox within the same transaction."""

import zlib
from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import Struct
from sqlmodel import select

from bot.service.stored import Stored
from bot.service.work import Work
from bot.store.tables import FrameRow, GuildRow, OutboxRow, WatchRow

Buttons = Literal["", "play", "draw", "offer", "vacancy", "lobby", "terms"]


class Letter(Struct, frozen=True, omit_defaults=True):
    """A post with its board, where there is a frame; otherwise a line of text."""

    to: Literal["table", "lobby", "mirror", "feed", "dm"] = "table"
    address: int = 0
    """The channel of a mirror or feed, or the person of a DM."""
    approved: bool = False
    frame: int | None = None
    first_entry: int = 0
    text: str = ""
    """The bot's own words, in Discord's markup, with seats named as in events."""
    pings: tuple[int, ...] = ()
    """People."""
    buttons: Buttons = ""
    seat: int = 0
    """The seat that an offer or a vacancy is about."""
    while_awaited: bool = False
    """Drop it if those it calls have acted by the time it can go."""

    @property
    def called(self) -> tuple[int, ...]:
        return (self.address,) if self.to == "dm" else self.pings


def table_lane(match_id: int) -> str:
    return str(match_id)


def send(work: Work, stored: Stored, letter: Letter, *, not_before: float = 0) -> None:
    lane = table_lane(stored.id)
    if letter.to != "table":
        lane += f" {letter.to} {letter.address}"
    if not_before:
        # A letter that waits has a lane of its own, so that nothing waits behind it. It waits only once.
        lane += f" at {not_before:.0f}"
        waiting = work.db.exec(select(OutboxRow).where(OutboxRow.lane == lane))
        if any(msgspec.convert(row.letter, Letter) == letter for row in waiting):
            return
    letter_data = msgspec.to_builtins(letter)
    work.db.add(
        OutboxRow(
            lane=lane, match_id=stored.id, letter=letter_data, created_at=work.now, not_before=not_before
        )
    )
    work.lanes.add(lane)


def announce(work: Work, stored: Stored, text: str) -> None:
    send(work, stored, Letter(text=text))


def add_frame(work: Work, stored: Stored) -> int:
    row = stored.row
    snapshot = zlib.compress(row.snapshot.encode())
    work.db.add(FrameRow(match_id=row.id, number=row.frames, entries=row.entries, snapshot=snapshot))
    row.frames += 1
    return row.frames - 1


def post(work: Work, stored: Stored, pings: Iterable[int]) -> None:
    """Post the board with all that has happened since the last post, at the table and to its watchers."""
    row = stored.row
    frame, first = add_frame(work, stored), row.posted_entries
    row.posted_frame, row.posted_entries = frame, row.entries
    send(work, stored, Letter(frame=frame, first_entry=first, pings=tuple(sorted(pings))))
    for watch in work.db.exec(select(WatchRow).where(WatchRow.match_id == row.id)):
        send(work, stored, Letter("mirror", watch.channel_id, watch.approved, frame, first))


def tell_feed(work: Work, stored: Stored, text: str) -> None:
    guild = work.db.get(GuildRow, stored.row.guild_id)
    if guild and guild.feed_id:
        send(work, stored, Letter("feed", guild.feed_id, text=text))
