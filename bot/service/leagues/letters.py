"""What a league wants said."""

from enum import StrEnum

from bot.service.posts.letters import Letter
from bot.values import Hold


class StandingsChanged(Letter, frozen=True):
    """Bring the sign-up post, or the standings that it becomes, up to date."""

    league: int


class RoundPaired(Letter, frozen=True):
    league: int
    round: int
    count: int = 1
    """How many rounds, from this one on, are paired together."""

    @property
    def rounds(self) -> range:
        return range(self.round, self.round + self.count)


class Crowned(Letter, frozen=True):
    league: int
    corrected: bool = False


class ResultIn(Letter, frozen=True):
    league: int
    match: int
    round: int
    corrected: bool = False


class Digest(Letter, frozen=True):
    """Its matches are 0 where there is none to name."""

    league: int
    closest: int
    comeback: int


class News(StrEnum):
    DROPPED = "dropped"
    REMOVED = "removed"
    REPLACED = "replaced"
    EXTENDED = "extended"
    CANCELLED = "cancelled"
    LEFT = "left"
    REOPENED = "reopened"
    NEW_RULE = "new rule"
    """Sent by the migration from the release in which a deadline decided matches."""


class LeagueNews(Letter, frozen=True):
    league: int
    news: News
    entrant: int = 0
    moderator: int = 0
    """The organiser who did it."""


class PlaceOffered(Letter, frozen=True):
    league: int
    question: int
    entrant: int
    until: float


class HeldUp(Letter, frozen=True):
    league: int
    hold: Hold
    round: int
    match: int = 0
    entrants: tuple[int, ...] = ()


class BlockMet(Letter, frozen=True):
    """By DM: its reader has blocked someone who is in their league."""

    league: int


class Redrawn(Letter, frozen=True):
    """A correction has put someone else through a knockout's round."""

    league: int
    match: int


AboutALeague = (
    StandingsChanged
    | RoundPaired
    | Crowned
    | LeagueNews
    | PlaceOffered
    | HeldUp
    | BlockMet
    | Redrawn
    | ResultIn
    | Digest
)
