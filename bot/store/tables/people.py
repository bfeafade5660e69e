"""What follows a person to every server."""

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from bot.store.tables.columns import enum_field
from bot.values import Reminders


class PersonRow(SQLModel, table=True):
    __tablename__ = "people"

    user_id: int = Field(primary_key=True)
    zone: str = "UTC"
    quiet_from: int | None = None
    quiet_to: int | None = None
    """Both in minutes after midnight."""
    dm: bool = False
    text_boards: bool = False
    reminders: Reminders = enum_field(Reminders, default=Reminders.EARLY)


class PauseRow(SQLModel, table=True):
    """Time that does not count against a clock: one person's absence, or with no person an outage."""

    __tablename__ = "pauses"
    __table_args__ = (Index("ix_pauses_user", "user_id", "end"),)

    id: int = Field(default=None, primary_key=True)
    user_id: int | None
    start: float
    end: float


class SavedRow(SQLModel, table=True):
    """Something a player keeps for a game, such as a deck."""

    __tablename__ = "saved"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    user_id: int = Field(index=True)
    game: str
    name: str
    value: str


class RebuffRow(SQLModel, table=True):
    """`user_id` wants no approach of this kind from `other_id`: for a while, or with no end a block."""

    __tablename__ = "rebuffs"

    user_id: int = Field(primary_key=True)
    other_id: int = Field(primary_key=True, index=True)
    kind: str = Field(primary_key=True)
    until: float | None
