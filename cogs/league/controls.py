"""A league's controls."""

from enum import StrEnum

from cogs.ui.controls import Control


class LeagueControl(Control, frozen=True):
    league: int


class Join(LeagueControl, frozen=True, tag="league-join"):
    pass


class Withdraw(LeagueControl, frozen=True, tag="league-withdraw"):
    question: int = 0


class Start(LeagueControl, frozen=True, tag="league-start"):
    pass


class Options(LeagueControl, frozen=True, tag="league-options"):
    """A button, or a menu whose values are each `key=value`."""


class Extend(LeagueControl, frozen=True, tag="league-extend"):
    days: int


class Cancel(LeagueControl, frozen=True, tag="league-cancel"):
    question: int = 0


class MoveLeague(LeagueControl, frozen=True, tag="league-move"):
    pass


class Remove(LeagueControl, frozen=True, tag="league-remove"):
    player: int
    question: int = 0


class Replace(LeagueControl, frozen=True, tag="league-replace"):
    player: int
    to: int


class AnswerOffer(LeagueControl, frozen=True, tag="league-offer"):
    question: int
    accept: bool


class ShowOffer(LeagueControl, frozen=True, tag="league-offered"):
    question: int


class WhyHeld(LeagueControl, frozen=True, tag="league-why"):
    pass


class Redraw(LeagueControl, frozen=True, tag="league-redraw"):
    match: int
    """The one that was corrected."""
    question: int = 0
    redraw: bool = False


class Page(StrEnum):
    STANDINGS = "standings"
    TEXT = "text"
    ROUND = "round"
    RULES = "rules"


class Show(LeagueControl, frozen=True, tag="league"):
    what: Page = Page.STANDINGS
    page: int = 0
    round: int = 0
    """0 is the first that is being played."""


class ShowPack(LeagueControl, frozen=True, tag="league-pack"):
    topic: str = ""


class Export(LeagueControl, frozen=True, tag="league-export"):
    pass


class ListLeagues(Control, frozen=True, tag="leagues"):
    page: int = 0
