"""What a league wants said."""

from enum import StrEnum

from bot.service.posts.letters import Letter


class StandingsChanged(Letter, frozen=True):
    """Bring the sign-up post, or the standings that it becomes, up to date."""

    league: int


class RoundPaired(Letter, frozen=True):
    league: int
    round: int


class Crowned(Letter, frozen=True):
    league: int
    corrected: bool = False


class News(StrEnum):
    DROPPED = "dropped"
    REMOVED = "removed"
    REPLACED = "replaced"
    EXTENDED = "extended"
    CANCELLED = "cancelled"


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


class DeadlineNear(Letter, frozen=True):
    """To a table that is still playing."""

    deadline: float
    used: tuple[float, ...]
    """Seconds, for each side."""


AboutALeague = StandingsChanged | RoundPaired | Crowned | LeagueNews | PlaceOffered
