"""What is to be posted, and where."""

from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

from bot.store.tables.columns import enum_field
from bot.values import Destination


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    lane: str = Field(index=True)
    """The rows of one lane are delivered in order."""
    destination: Destination = enum_field(Destination)
    address: int
    """A channel, or for a DM a person."""
    guild_id: int = Field(index=True)
    match_id: int | None = Field(foreign_key="matches.id", index=True)
    letter: dict[str, Any] = Field(sa_type=JSON)
    pings: list[int] = Field(sa_type=JSON)
    created_at: float
    not_before: float = 0
    attempts: int = 0
    plain: bool = False
    """It was rejected once, and goes again without players' text."""


class WatchRow(SQLModel, table=True):
    __tablename__ = "watches"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    channel_id: int = Field(primary_key=True)
    approved: bool
    """A moderator allowed it whoever can read the channel."""
    highlights: bool = False


class AdvertRow(SQLModel, table=True):
    """A message that offers a lobby or a seek, and is kept up to date for as long as that is open."""

    __tablename__ = "adverts"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    guild_id: int
    match_id: int | None = Field(default=None, foreign_key="matches.id", index=True)
    seek_id: int | None = Field(default=None, foreign_key="seeks.id", index=True)
    channel_id: int
    message_id: int | None = None
    """None until it has been posted."""
