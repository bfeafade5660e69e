"""The tables. Times are seconds since the Unix epoch. A change here needs a migration."""

from typing import Any

from sqlalchemy import JSON, Index, text
from sqlmodel import Field, SQLModel

LOBBY, LIVE, OVER, CLOSED = "lobby", "live", "over", "closed"
"""A match's stages. A closed lobby never became a match."""


def _sparse_index(table: str, column: str) -> Index:
    return Index(f"ix_{table}_{column}", column, sqlite_where=text(f"{column} IS NOT NULL"))


class MatchRow(SQLModel, table=True):
    __tablename__ = "matches"
    __table_args__ = (
        Index("ix_matches_guild", "guild_id", "stage", "updated_at"),
        Index("ix_matches_place", "place_id", "stage"),
        Index("ix_matches_opener", "opener_id", "stage"),
        _sparse_index("matches", "expires_at"),
        _sparse_index("matches", "computer_due"),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True)
    stage: str = LOBBY
    version: int = 0
    """Rises when a lobby's terms change, so that nobody accepts terms they have not seen."""
    game: str
    options: dict[str, str] = Field(sa_type=JSON)
    pace: str
    friendly: bool
    """Its opener asked for it to be unrated."""
    rated: bool = False
    """It counts for ratings, as things stand."""
    lessons: list[str] | None = Field(default=None, sa_type=JSON)
    """In a guided match, the lessons already given."""
    opener_id: int | None
    called_at: float | None = None
    """When the opener was told that everyone is ready on these terms."""

    guild_id: int
    channel_id: int
    place_id: int | None
    """Where posts go: a thread or the channel. None until the thread is made."""
    lobby_channel_id: int
    lobby_message_id: int | None = None
    trouble: str = ""
    """Why posts are not getting through."""
    homeless: bool = False
    """The channel is gone, so the match moves to wherever a player next opens it."""

    seed: bytes = b""
    rules_version: int = 0
    content_hash: str | None = Field(default=None, foreign_key="contents.hash")
    snapshot: str = ""
    turn: int = 0
    entries: int = 0
    posted_entries: int = 0
    frames: int = 0
    posted_frame: int = 0

    paused: bool = False
    draw_round: int | None = None
    """The round in which the pending draw was offered."""
    computer_due: float | None = None
    expires_at: float | None = None
    created_at: float
    updated_at: float
    result: str = ""
    winners: list[int] = Field(default_factory=list, sa_type=JSON)
    rematch_id: int | None = None


class SeatRow(SQLModel, table=True):
    __tablename__ = "seats"
    __table_args__ = (
        Index("ix_seats_user", "user_id", "stage", "match_id"),
        _sparse_index("seats", "due_at"),
        _sparse_index("seats", "offered_to"),
    )

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    seat: int = Field(primary_key=True)
    stage: str = LOBBY
    """The match's, repeated so that one index finds a person's live matches."""
    user_id: int | None = None
    name: str = ""
    handle: str = ""
    computer: str | None = None
    stand_in: bool = False
    """The computer only keeps the seat until someone takes it."""
    accepted: bool = False
    offered_to: int | None = None
    offered_by: int | None = None
    wants_draw: bool = False

    decision: int = 0
    awaited: bool = False
    told: bool = False
    strikes: int = 0
    allotted: float | None = None
    budget: float | None = None
    """Clock time left as of `since`; None where there is no limit."""
    since: float | None = None
    """When the clock last started; None while it is stopped."""
    quiet: str = ""
    """The holder's quiet hours as they were when this wait began."""
    reminded: bool = False
    due_at: float | None = None
    """No reminder or timeout is due before this."""


class FormerRow(SQLModel, table=True):
    """Who has left a seat of a live match. They know its secrets, so may not sit against it."""

    __tablename__ = "former_holders"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    user_id: int = Field(primary_key=True)
    seat: int
    barred: bool = False
    """A moderator removed them, so only a moderator may seat them again."""


class ContentRow(SQLModel, table=True):
    __tablename__ = "contents"

    hash: str = Field(primary_key=True)
    data: str


class EntryRow(SQLModel, table=True):
    __tablename__ = "entries"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    number: int = Field(primary_key=True)
    data: str


class FrameRow(SQLModel, table=True):
    """The position at the end of a turn or at a post. Posts and replays are drawn from frames."""

    __tablename__ = "frames"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    number: int = Field(primary_key=True)
    entries: int
    snapshot: bytes
    """Compressed with zlib."""


class DraftRow(SQLModel, table=True):
    """Choices too long for a control's id."""

    __tablename__ = "drafts"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    key: str = Field(primary_key=True)
    words: str


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: int = Field(default=None, primary_key=True)
    lane: str = Field(index=True)
    """The rows of one lane are delivered in order."""
    match_id: int = Field(foreign_key="matches.id", index=True)
    letter: dict[str, Any] = Field(sa_type=JSON)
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


class GuildRow(SQLModel, table=True):
    __tablename__ = "guilds"

    id: int = Field(primary_key=True)
    channels: list[int] = Field(default_factory=list, sa_type=JSON)
    """Where matches may be opened; empty is anywhere."""
    threads: bool = True
    pace: str = "3d"
    feed_id: int | None = None


class PersonRow(SQLModel, table=True):
    __tablename__ = "people"

    user_id: int = Field(primary_key=True)
    zone: str = "UTC"
    quiet_from: int | None = None
    quiet_to: int | None = None
    """Both in minutes after midnight."""
    dm: bool = False
    text_boards: bool = False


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


class FactRow(SQLModel, table=True):
    """What the bot remembers about itself."""

    __tablename__ = "facts"

    key: str = Field(primary_key=True)
    value: str
