"""A match, its seats and its log."""

from sqlalchemy import JSON, Index
from sqlmodel import Field, SQLModel

from bot.store.tables.columns import enum_field, sparse_index
from bot.values import Barrier, Pace, Stage, Topic, Trouble, Unrated
from engine.core.events import Ending
from engine.core.game import Level


class MatchRow(SQLModel, table=True):
    __tablename__ = "matches"
    __table_args__ = (
        Index("ix_matches_guild", "guild_id", "stage", "updated_at"),
        Index("ix_matches_place", "place_id", "stage"),
        Index("ix_matches_opener", "opener_id", "stage"),
        sparse_index("matches", "expires_at"),
        sparse_index("matches", "computer_due"),
        sparse_index("matches", "archive_at"),
        {"sqlite_autoincrement": True},
    )

    id: int = Field(default=None, primary_key=True)
    stage: Stage = enum_field(Stage, default=Stage.LOBBY)
    version: int = 0
    """Rises when a lobby's terms change, so that nobody accepts terms they have not seen."""
    game: str
    options: dict[str, str] = Field(sa_type=JSON)
    pace: Pace = enum_field(Pace)
    friendly: bool
    """Its opener asked for it to be unrated."""
    rated: bool = False
    """It counts for ratings, as things stand."""
    unrated: Unrated | None = enum_field(Unrated, default=None)
    """Why a match that began rated did not end so."""
    lessons: list[str] | None = Field(default=None, sa_type=JSON)
    """In a guided match, the keys of the lessons that are done."""
    lesson_texts: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    """Those lessons by title, for rereading."""
    opener_id: int | None
    called_at: float | None = None
    """When the opener was told that everyone is ready on these terms."""

    guild_id: int
    channel_id: int
    place_id: int | None
    """Where posts go: a thread or the channel. None until the thread is made."""
    parent_id: int | None = None
    """The channel whose permissions rule it; None where that was not recorded."""
    private: bool = False
    """It is played in a private thread."""
    lobby_channel_id: int
    lobby_message_id: int | None = None
    trouble: Trouble | None = enum_field(Trouble, default=None)
    trouble_since: float | None = None
    announced: bool = False
    """A first post has reached the table."""

    seed: bytes = b""
    rules_version: int = 0
    content_hash: str | None = Field(default=None, foreign_key="contents.hash", index=True)
    """Set as it begins; or with a pack, as that is chosen."""
    pack_name: str | None = None
    pack_version: int | None = None
    picks: dict[str, dict[str, str]] = Field(default_factory=dict, sa_type=JSON)
    """By kind and then by seat: decks, characters and colours. Secret until it is over."""
    rounds: int = 0
    """With `picks`, kept only where there is a pack, for its results."""
    snapshot: str = ""
    turn: int = 0
    entries: int = 0
    posted_entries: int = 0
    frames: int = 0
    posted_frame: int = 0
    posted_waiting: list[int] = Field(default_factory=list, sa_type=JSON)
    """The seats that the latest post says are awaited."""
    turn_starts: list[int] = Field(default_factory=lambda: [0], sa_type=JSON)
    """The entries at which the last few turns began."""
    trend: list[object] = Field(default_factory=list, sa_type=JSON)
    """A reading of the chances for each turn."""
    handovers: int = 0
    has_notes: bool = False
    """Someone has written one. Until then a panel need not look."""
    team_threads: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    """Private threads, by the name of their side."""

    paused: bool = False
    draw_round: int | None = None
    """The round in which the pending draw was offered."""
    computer_due: float | None = None
    expires_at: float | None = None
    created_at: float
    updated_at: float
    result: str = ""
    winners: list[int] = Field(default_factory=list, sa_type=JSON)
    ending: Ending | None = enum_field(Ending, default=None)
    rematch_id: int | None = None
    is_try: bool = False
    """It began part of the way through another, so its result says nothing of who played."""
    league_id: int | None = None
    archive_at: float | None = None
    archived: bool = False


class SeatRow(SQLModel, table=True):
    __tablename__ = "seats"
    __table_args__ = (
        Index("ix_seats_user", "user_id", "stage", "match_id"),
        sparse_index("seats", "due_at"),
    )

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    seat: int = Field(primary_key=True)
    stage: Stage = enum_field(Stage, default=Stage.LOBBY)
    """The match's, repeated so that one index finds a person's live matches."""
    user_id: int | None = None
    name: str = ""
    handle: str = ""
    computer: Level | None = enum_field(Level, default=None)
    stand_in: bool = False
    """The computer only keeps the seat until someone takes it."""
    accepted: bool = False
    offered_away: bool = False
    """It is on offer because its holder had left the server."""
    wants_draw: bool = False

    decision: int = 0
    awaited: bool = False
    told: bool = False
    """A ping for this wait has been delivered, or its holder has acted in it."""
    wait_frame: int = 0
    """The first post that can tell of this wait."""
    turned_up: bool = False
    strikes: int = 0
    second_thoughts: int = 0
    """How often its holder has undone an action or used an aside."""
    """Turns that its holder has missed in a row, in any of their seats."""
    barrier: Barrier | None = enum_field(Barrier, default=None)
    """Why its holder could not see the match, when Discord was last asked."""
    barrier_since: float | None = None
    quiet_changed_at: float | None = None
    """When a change of its holder's quiet hours last took effect here."""

    # The fields of a SeatClock.
    allotted: float | None = None
    budget: float | None = None
    since: float | None = None
    quiet: str = ""
    reminded: bool = False
    bank: float | None = None
    time_used: float = 0

    due_at: float | None = None
    """No reminder or timeout is due before this."""
    deadline: float | None = None
    """As it was last worked out, for sorting."""


class TenureRow(SQLModel, table=True):
    """Who held a seat before its present holder."""

    __tablename__ = "tenures"

    id: int = Field(default=None, primary_key=True)
    match_id: int = Field(foreign_key="matches.id", index=True)
    seat: int
    until: int
    """The first entry of the log that belongs to the next holder."""
    user_id: int | None = Field(index=True)
    name: str
    handle: str
    computer: Level | None = enum_field(Level, default=None)
    never_came: bool = False
    """They let their time run out without ever having played."""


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
    recent_from: int
    """The first entry that its picture may mark."""
    snapshot: bytes
    """Compressed with zlib."""


class ArchiveRow(SQLModel, table=True):
    """A finished match's entries and frames, packed together."""

    __tablename__ = "archives"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    data: bytes


class ReviewRow(SQLModel, table=True):
    __tablename__ = "reviews"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    data: bytes
    """JSON, compressed with zlib."""


class QuestionRow(SQLModel, table=True):
    """An offer or a confirmation, for as long as it is open. Its number is never used again."""

    __tablename__ = "questions"
    __table_args__ = (sparse_index("questions", "expires_at"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    topic: Topic = enum_field(Topic)
    match_id: int | None = Field(foreign_key="matches.id", index=True)
    seat: int | None = None
    guild_id: int | None = None
    """For one that is put in a server, but is about no match."""
    asker_id: int | None = None
    asked_id: int | None = Field(default=None, index=True)
    detail: str = ""
    expires_at: float | None = None
    channel_id: int | None = None
    message_id: int | None = None
    """The message that put it, whose buttons go when it ends."""


class DraftRow(SQLModel, table=True):
    """Choices too long for a control's id."""

    __tablename__ = "drafts"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    key: str = Field(primary_key=True)
    words: str


class NoteRow(SQLModel, table=True):
    """What a player of a live match has written to their team, or to themselves."""

    __tablename__ = "notes"

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    user_id: int = Field(primary_key=True, index=True)
    for_team: bool = Field(primary_key=True)
    text: str
    place: str
    """The square or tile that it marks, or ""."""
    written_at: float
