"""A server's packs. Each row names its server, so that it goes with the rest of that server's data."""

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class PackRow(SQLModel, table=True):
    """It outlives its versions, so that their numbers are never given out again."""

    __tablename__ = "packs"
    __table_args__ = (Index("ix_packs_name", "guild_id", "key", unique=True),)

    id: int = Field(default=None, primary_key=True)
    guild_id: int
    key: str
    """Its name, without case or spacing."""
    last_number: int = 0
    """Of the last version that was uploaded, which may have been removed."""


class PackVersionRow(SQLModel, table=True):
    __tablename__ = "pack_versions"
    __table_args__ = (
        Index("ix_pack_versions_number", "pack_id", "number", unique=True),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True)
    pack_id: int = Field(foreign_key="packs.id")
    guild_id: int = Field(index=True)
    number: int
    game: str
    name: str
    about: str
    content_hash: str = Field(foreign_key="contents.hash", index=True)
    file: bytes
    """As it was uploaded."""
    user_id: int | None = Field(index=True)
    uploaded_at: float
    report: str | None = None
    """What the computer's trial found, as JSON. None until one has finished."""
    failed: bool = False
    """The trial crashed or hung, so no new match may use it."""
