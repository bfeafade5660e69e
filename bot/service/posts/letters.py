"""What the service wants said, as data. Cogs word it. Class names and fields are stored in the outbox."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from bot.values import Topic


class Letter(Struct, frozen=True, omit_defaults=True, tag=True):
    pass


def read_letter(data: Mapping[str, Any]) -> Letter:
    kind = next(kind for kind in Letter.__subclasses__() if kind.__name__ == data["type"])
    return msgspec.convert(data, kind)


class Board(Letter, frozen=True):
    """A turn's post: the picture at a frame, and what has happened since `first_entry`."""

    frame: int
    first_entry: int
    swing: tuple[float, float] | None = None
    """For a mirror: the first side's chance before and after a swing that this post tells of."""


class BareBoard(Letter, frozen=True):
    """What must get through of a first or last post that is rejected: the hash, or result and seed."""

    frame: int


class MatchOver(Letter, frozen=True):
    """The last post's ping by itself, for a DM or for the morning."""


class Occasion(StrEnum):
    TURN = "turn"
    REMINDER = "reminder"
    BACK = "back"
    """Their absence has ended."""


class YourTurn(Letter, frozen=True):
    """Dropped if those that it calls have acted by the time it can go."""

    occasion: Occasion


class Missed(Letter, frozen=True):
    """To someone whose turn was passed when their time ran out. Dropped if they have played since."""


class SeatLost(Letter, frozen=True):
    """To someone whose time has run out for good, in a match that plays on."""

    count: int


class Started(Letter, frozen=True):
    pass


class Finished(Letter, frozen=True):
    pass


class DrawOffered(Letter, frozen=True):
    question: int
    seat: int


class DrawOff(Letter, frozen=True):
    seat: int
    withdrawn: bool


class SeatOffered(Letter, frozen=True):
    question: int
    seat: int
    until: float


class SeatOpen(Letter, frozen=True):
    question: int
    seat: int


class SeatOfferOff(Letter, frozen=True):
    seat: int
    withdrawn: bool


Asking = DrawOffered | SeatOffered | SeatOpen


def topic_of(letter: Asking) -> Topic:
    return {DrawOffered: Topic.DRAW, SeatOffered: Topic.SEAT, SeatOpen: Topic.VACANCY}[type(letter)]


class Settled(Letter, frozen=True):
    """Take the buttons off a message whose question has ended; with a topic, reword it too."""

    message_id: int
    topic: Topic | None = None
    seat: int | None = None
    renewed: bool = False
    """The question is still open, and has been put again."""


class TimeGiven(Letter, frozen=True):
    giver: int
    seats: tuple[int, ...]
    hours: int
    until: float | None


class Away(Letter, frozen=True):
    seat: int
    until: float | None
    """None when they are back."""


class OutOfSight(Letter, frozen=True):
    """A seat's holder cannot see the match, so their clock is stopped."""

    seat: int
    until: float | None = None
    """For someone who has left the server: when they lose the seat."""
    roles: tuple[int, ...] = ()
    """The moderators'."""
    muted: bool = False
    """They can see it, but not play."""


class ModeratorsAct(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    OFFERED_SEAT = "offered seat"
    REMOVED = "removed"
    ENDED = "ended"
    ABANDONED = "abandoned"


class Moderated(Letter, frozen=True):
    moderator: int
    act: ModeratorsAct
    seat: int = 0


class Corrected(Letter, frozen=True):
    moderator: int


class LobbyNews(StrEnum):
    INVITED = "invited"
    DECLINED = "declined"
    CHANGED = "changed"
    READY = "ready"
    EXPIRED = "expired"


class LobbyCall(Letter, frozen=True):
    news: LobbyNews


class LobbyChanged(Letter, frozen=True):
    """Bring the lobby's own message up to date."""


class Advert(Letter, frozen=True):
    """Post an advert, pinging `role`; or, if it has been posted, bring it up to date."""

    number: int
    role: int | None = None


class AdvertOver(Letter, frozen=True):
    """Delete an advert's message; or, with a match, make it that match's."""

    message_id: int


class SeekEnded(Letter, frozen=True):
    game: str
    expired: bool
    restored: bool = False


class GatherTeam(Letter, frozen=True):
    """Make a side's private thread, or bring its members up to date."""

    side: str
    leaver: int | None = None


class TeamThreadMade(Letter, frozen=True):
    side: str
    onlookers: tuple[int, ...]
    """The opponents' seats whose holders can read it all the same."""


class LeftOutOfTeamThread(Letter, frozen=True):
    thread_id: int


class TeamThreadRetired(Letter, frozen=True):
    pass


class DailyPuzzle(Letter, frozen=True):
    """Dropped if its day is over by the time it can go."""

    game: str
    day: int


class DmsClosed(Letter, frozen=True):
    pass


class SeedCheck(Letter, frozen=True):
    """After a restore: look at what the bot posted since this moment, to see whether the seed is out."""

    since: float


class Secrecy(StrEnum):
    KEPT = "kept"
    REVEALED = "revealed"
    UNKNOWN = "unknown"


class Restored(Letter, frozen=True):
    secrecy: Secrecy


class Verbatim(Letter, frozen=True):
    """A notice that was stored already worded, before the database was migrated."""

    text: str
