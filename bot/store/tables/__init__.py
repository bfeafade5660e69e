"""The tables. Times are seconds since the Unix epoch. A change here needs a migration."""

from typing import Any

from bot.store.tables.leagues import EntrantRow, FollowerRow, LeagueRow, PairingRow
from bot.store.tables.matches import (
    ArchiveRow,
    ContentRow,
    DraftRow,
    EntryRow,
    FormerRow,
    FrameRow,
    MatchRow,
    NoteRow,
    QuestionRow,
    ReviewRow,
    SeatRow,
    TenureRow,
)
from bot.store.tables.packs import PackRow, PackVersionRow
from bot.store.tables.people import PauseRow, PersonRow, RebuffRow, SavedRow
from bot.store.tables.posts import AdvertRow, OutboxRow, WatchRow
from bot.store.tables.puzzles import AttemptRow
from bot.store.tables.servers import FactRow, GuildRow, RatingRow, ResultRow, SeekerRow, SeekRow

__all__ = [
    "EXPIRIES",
    "AdvertRow",
    "ArchiveRow",
    "AttemptRow",
    "ContentRow",
    "DraftRow",
    "EntrantRow",
    "EntryRow",
    "FactRow",
    "FollowerRow",
    "FormerRow",
    "FrameRow",
    "GuildRow",
    "LeagueRow",
    "MatchRow",
    "NoteRow",
    "OutboxRow",
    "PackRow",
    "PackVersionRow",
    "PairingRow",
    "PauseRow",
    "PersonRow",
    "QuestionRow",
    "RatingRow",
    "RebuffRow",
    "ResultRow",
    "ReviewRow",
    "SavedRow",
    "SeatRow",
    "SeekRow",
    "SeekerRow",
    "TenureRow",
    "WatchRow",
]

EXPIRIES: tuple[Any, ...] = (
    MatchRow.expires_at,
    QuestionRow.expires_at,
    SeekRow.expires_at,
    GuildRow.removed_at,
    LeagueRow.deadline,
    LeagueRow.due_at,
    PairingRow.held_at,
)
"""Moments that an outage puts off, since nobody could answer during it."""
