"""The tables of leagues. Each names its server, so that it goes with the rest of that server's data."""

from sqlalchemy import JSON, Index, text
from sqlmodel import Field, SQLModel

from bot.store.tables.columns import enum_field, sparse_index
from bot.tournament import RANKING_VERSION, Format
from bot.values import Hold, LeagueStage, Membership, Pace
from engine.core.events import Ending


class LeagueRow(SQLModel, table=True):
    __tablename__ = "leagues"
    __table_args__ = (sparse_index("leagues", "due_at"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    name: str
    stage: LeagueStage = enum_field(LeagueStage, default=LeagueStage.SIGN_UP)
    version: int = 0
    """Rises with every change, so that pairings which were worked out before one are thrown away."""
    drawn_version: int | None = None
    """The version at which there was last found to be nothing to pair."""
    organiser_id: int | None = None
    """Who started it, and is pinged when it is held up."""

    guild_id: int = Field(index=True)
    channel_id: int
    parent_id: int | None
    in_place: bool
    private: bool
    """With the three before it, the fields of a Venue."""
    message_id: int | None = None
    """The sign-up post, which becomes the standings."""

    game: str
    format: Format = enum_field(Format)
    options: dict[str, str] = Field(sa_type=JSON)
    pack_name: str | None = None
    pack_version: int | None = None
    content_hash: str | None = Field(default=None, foreign_key="contents.hash")
    """Its pack's, which the whole season keeps whatever is uploaded or removed."""
    pace: Pace = enum_field(Pace)
    friendly: bool = False
    points: list[float] = Field(sa_type=JSON)
    """For a win, a draw, a loss and a bye."""
    ranking_version: int = RANKING_VERSION
    """A season that has ended keeps the tie-breaks that gave its title."""
    round_days: int
    most_rounds: int | None = None
    """As the organiser asked; None is as many as the format needs."""

    planned_rounds: int = 0
    first_open_round: int = 0
    """A round robin plays several at once."""
    paired_rounds: int = 0
    posted_rounds: int = 0
    deadline: float | None = None
    """When the next round is paired at the latest. It ends no match."""
    digest_from: float | None = None
    """The start of the week that the next digest tells of."""
    due_at: float | None = None
    """There is nothing to do for it before this."""
    ended_at: float | None = None


class EntrantRow(SQLModel, table=True):
    __tablename__ = "entrants"

    id: int = Field(default=None, primary_key=True)
    league_id: int = Field(foreign_key="leagues.id", index=True)
    guild_id: int
    number: int
    """The seed, by which pairings name them. A replacement has a later row with the same number."""
    user_id: int | None = Field(index=True)
    name: str
    handle: str
    membership: Membership = enum_field(Membership, default=Membership.IN)
    from_round: int = 0
    """The first round that is theirs, rather than that of the player whom they replaced."""
    inherited: list[int] = Field(default_factory=list, sa_type=JSON)
    """Earlier rounds whose matches they took over unfinished."""
    avoids: list[int] = Field(default_factory=list, sa_type=JSON)
    """The places whose holders they had blocked when both came to be in the season."""
    shut_out: bool = False
    """When Discord was last asked, they could not see the league's channel."""
    champion: bool = False
    pseudonym: str = ""
    """Stands for someone who has erased their data, until the league ends, so that erasing lifts no bar."""


class PairingRow(SQLModel, table=True):
    __tablename__ = "pairings"
    __table_args__ = (
        Index("ix_pairings_place", "league_id", "round", "place", unique=True),
        Index("ix_pairings_unfinished", "league_id", "round", "place", sqlite_where=text("ended_at IS NULL")),
        sparse_index("pairings", "held_at"),
    )

    id: int = Field(default=None, primary_key=True)
    league_id: int = Field(foreign_key="leagues.id")
    guild_id: int
    round: int
    place: int
    sides: list[list[int]] = Field(sa_type=JSON)
    match_id: int | None = Field(default=None, foreign_key="matches.id", index=True)
    results: list[str] = Field(default_factory=list, sa_type=JSON)
    unplayed: bool = False
    quitters: list[int] = Field(default_factory=list, sa_type=JSON)
    hold: Hold | None = enum_field(Hold, default=None)
    held_at: float | None = None
    """When whoever can end the hold was last told of it."""
    ending: Ending | None = enum_field(Ending, default=None)
    ended_at: float | None = None


class FollowerRow(SQLModel, table=True):
    """A channel that a league's posts are copied into."""

    __tablename__ = "followers"

    league_id: int = Field(primary_key=True, foreign_key="leagues.id")
    channel_id: int = Field(primary_key=True)
    guild_id: int
    approved: bool
    """A moderator allowed it whoever can read the channel."""
    message_id: int | None = None
    """Its copy of the standings."""
