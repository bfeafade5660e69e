"""The small values that the store, the service and the cogs share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from engine.core.edition import decoded_content
from engine.core.game import Game, Level
from engine.registry import find_game

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


class Stage(StrEnum):
    LOBBY = "lobby"
    LIVE = "live"
    OVER = "over"
    CLOSED = "closed"
    """A lobby that never became a match."""


class LeagueStage(StrEnum):
    SIGN_UP = "signing up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_open(self) -> bool:
        return self in (LeagueStage.SIGN_UP, LeagueStage.RUNNING)


class Membership(StrEnum):
    """Whether an entrant is still in their league, and if not why not."""

    IN = "in"
    WITHDRAWN = "withdrawn"
    DROPPED = "dropped"
    REMOVED = "removed"
    REPLACED = "replaced"


class Hold(StrEnum):
    """Why a league's pairing waits on something other than a move."""

    BLOCK = "block"
    SHUT_OUT = "shut out"
    """With the one before it: its match has not begun."""
    PAUSED = "paused"
    IDLE = "idle"
    RESULT_LOST = "result lost"
    """Its match had ended in the time that a restore took back."""
    UPSET = "upset"
    """Its result was corrected after a knockout had gone on from it, and an organiser must choose."""


class Pace(StrEnum):
    """Time for each turn; or a bank for the whole match, plus an increment for each turn played."""

    HALF_DAY = "12h"
    ONE_DAY = "1d"
    THREE_DAYS = "3d"
    WEEK = "7d"
    NONE = "none"
    SHORT_BANK = "2d+6h"
    BANK = "5d+12h"
    LONG_BANK = "10d+1d"

    @property
    def seconds(self) -> int | None:
        """For a turn, or in the bank at the start."""
        return None if self is Pace.NONE else _seconds(self.value.partition("+")[0])

    @property
    def increment(self) -> int:
        """0 unless it is a bank."""
        return _seconds(self.value.partition("+")[2] or "0h")


def _seconds(span: str) -> int:
    return int(span[:-1]) * (DAY if span.endswith("d") else HOUR)


class Reminders(StrEnum):
    EARLY = "early"
    LATE = "late"
    OFF = "off"


class Trouble(StrEnum):
    """Why a match's posts cannot reach its players. While there is any, its clocks stand still."""

    NO_SERVER = "no server"
    NO_PERMISSION = "no permission"
    CHANNEL_GONE = "channel gone"
    REFUSED = "refused"
    REJECTED = "rejected"
    DISCORD_DOWN = "discord down"


class Barrier(StrEnum):
    """Why one person cannot play in a channel."""

    LEFT = "left"
    """They are not in the server."""
    SHUT_OUT = "shut out"
    MUTED = "muted"
    """Under Discord's own timeout, they can read but press nothing."""


class Unrated(StrEnum):
    COMPUTER = "computer"
    HOUSE_RULE = "house rule"
    PACK = "pack"
    FRIENDLY = "friendly"
    TOO_SOON = "too soon"
    CALLED_OFF = "called off"


class Score(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    VOID = "void"


class Topic(StrEnum):
    """What a stored question is about."""

    DRAW = "draw"
    SEAT = "seat"
    VACANCY = "vacancy"
    CONFIRMATION = "confirmation"
    PLACE = "place"
    """In a league."""
    START = "start"
    """Of a lobby in which everyone is ready."""
    PACK_DRAFT = "pack draft"
    """The text of a pack that failed its check, kept so that it can be mended."""


class Destination(StrEnum):
    TABLE = "table"
    """Wherever the match is played when the letter goes."""
    CHANNEL = "channel"
    MIRROR = "mirror"
    FEED = "feed"
    DM = "dm"


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    handle: str = ""
    """The account name, for pictures where the fonts cannot draw `name`."""


Holder = Person | Level | None
"""Who has a seat: a person, the computer or nobody."""


@dataclass(frozen=True)
class Venue:
    """Where a match is asked for."""

    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """If that is a thread, its channel."""
    in_place: bool = False
    """The match cannot have a thread of its own there."""
    private: bool = False
    """It is a private thread."""


@dataclass(frozen=True)
class PackVersion:
    """One upload of a server's pack, with all that it takes to play it."""

    game: str
    name: str
    number: int
    content_hash: str
    content_json: str = field(repr=False)
    usual_turns: int | None = field(default=None, compare=False)
    """A seat's in its trial's median match, while the server keeps that report. None in a begun match."""


def content_of(pack: PackVersion | None) -> Any:
    """As a game reads it. None is the standard content."""
    return decoded_content(find_game(pack.game), pack.content_json) if pack else None


@dataclass(frozen=True)
class Terms:
    """All that is agreed about a match, bar who plays."""

    game: Game
    venue: Venue
    options: Mapping[str, str] | None = None
    """None is the recommended ones."""
    pace: Pace | None = None
    """None is the server's."""
    friendly: bool = False
    guided: bool = False
    pack: PackVersion | None = None
