"""Servers, their seeks and their ratings, and what the bot remembers about itself."""

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

from bot.store.tables.columns import enum_field, sparse_index
from bot.values import Pace, Score
from engine.core.game import Level


class GuildRow(SQLModel, table=True):
    __tablename__ = "guilds"
    __table_args__ = (sparse_index("guilds", "removed_at"), sparse_index("guilds", "puzzle_day"))

    id: int = Field(primary_key=True)
    channels: list[int] = Field(default_factory=list, sa_type=JSON)
    """Where matches may be opened; empty is anywhere."""
    threads: bool = True
    pace: Pace = enum_field(Pace, default=Pace.THREE_DAYS)
    feed_id: int | None = None
    ping_role_id: int | None = None
    ping_hours: int = 6
    """A new seek pings that role, at most once in this time."""
    pinged_at: float | None = None
    organiser_role_id: int | None = None
    """Its holders may run leagues, as moderators may."""
    puzzle_channel_id: int | None = None
    puzzle_game: str | None = None
    """With none, the games take turns."""
    puzzle_day: int | None = None
    """The last whose puzzle was posted there."""
    removed_at: float | None = None
    """When it removed the bot."""


class SeekRow(SQLModel, table=True):
    """People who wait for a match to fill, and where it will be played."""

    __tablename__ = "seeks"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    guild_id: int = Field(index=True)
    game: str
    channel_id: int
    parent_id: int | None
    in_place: bool
    private: bool
    expires_at: float = Field(index=True)


class SeekerRow(SQLModel, table=True):
    """Within a seek, ids run in order of joining."""

    __tablename__ = "seekers"

    id: int = Field(default=None, primary_key=True)
    seek_id: int = Field(foreign_key="seeks.id", index=True)
    guild_id: int
    user_id: int = Field(index=True)
    name: str
    handle: str
    pace: Pace | None = enum_field(Pace, default=None)
    side: int | None = None
    """With `pace`: None is any."""


class RatingRow(SQLModel, table=True):
    __tablename__ = "ratings"

    guild_id: int = Field(primary_key=True)
    game: str = Field(primary_key=True)
    side: str = Field(primary_key=True)
    user_id: int = Field(primary_key=True, index=True)
    name: str
    mu: float
    sigma: float
    wins: int = 0
    draws: int = 0
    losses: int = 0
    history: list[int] = Field(default_factory=list, sa_type=JSON)
    """The rating as shown, after each rated match."""
    opponents: int = 0
    """How many it has met, counted only as far as it takes to establish it."""


class ResultRow(SQLModel, table=True):
    """What a finished match came to for whoever began it in a seat. Ids run in order of ending."""

    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_user", "user_id", "guild_id", "game"),
        Index("ix_results_ladder", "guild_id", "game"),
    )

    id: int = Field(default=None, primary_key=True)
    match_id: int = Field(foreign_key="matches.id", index=True)
    seat: int
    guild_id: int
    game: str
    side: str
    user_id: int | None
    name: str
    computer: Level | None = enum_field(Level, default=None)
    score: Score = enum_field(Score)
    rated: bool = False
    stayed: bool
    """They gave up no seat."""
    finished: bool
    """They kept this seat, and did not let its time run out."""
    ended_at: float
    mu: float | None = None
    sigma: float | None = None
    """Their skill before it; None where that was not recorded."""
    rating: int | None = None
    """As shown after it, if it moved."""


class FactRow(SQLModel, table=True):
    """What the bot remembers about itself."""

    __tablename__ = "facts"

    key: str = Field(primary_key=True)
    value: str
