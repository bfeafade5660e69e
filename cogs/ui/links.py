"""The controls by which one feature leads to another. Any other is declared beside its handler."""

from enum import StrEnum

from cogs.ui.controls import Control, MatchControl


class Link(Control, frozen=True, tag="link"):
    """A menu whose values are the ids of other controls."""


class ListTurns(Control, frozen=True, tag="turns"):
    page: int = 0


class PlayPack(Control, frozen=True, tag="play-pack"):
    """Opens a lobby."""

    version: int
    """Its id."""


class Play(MatchControl, frozen=True, tag="play"):
    pass


class OpenAside(MatchControl, frozen=True, tag="aside"):
    seat: int | None = None


class Undo(MatchControl, frozen=True, tag="undo"):
    pass


class Form(StrEnum):
    TEXT = "text"
    PICTURE = "picture"


class Board(MatchControl, frozen=True, tag="board"):
    form: Form | None = None


class Hand(MatchControl, frozen=True, tag="hand"):
    seat: int | None = None


class Inspect(MatchControl, frozen=True, tag="inspect"):
    seat: int | None = None
    subject: str = ""


class Piles(MatchControl, frozen=True, tag="piles"):
    pile: int | None = None
    page: int = 0


class Log(MatchControl, frozen=True, tag="log"):
    page: int | None = None


class Replay(MatchControl, frozen=True, tag="replay"):
    seat: int | None = None
    frame: int | None = None


class Review(MatchControl, frozen=True, tag="review"):
    side: int | None = None


class RulesOf(MatchControl, frozen=True, tag="rules-of"):
    topic: str = ""


class Rematch(MatchControl, frozen=True, tag="rematch"):
    pass


class ShowLobby(MatchControl, frozen=True, tag="lobby"):
    pass


class Start(MatchControl, frozen=True, tag="start"):
    pass


class Rehome(MatchControl, frozen=True, tag="rehome"):
    pass


class Resign(MatchControl, frozen=True, tag="resign"):
    question: int = 0


class Answer(StrEnum):
    ACCEPT = "accept"
    DECLINE = "decline"
    CONFIRM = "confirm"


class Draw(MatchControl, frozen=True, tag="draw"):
    answer: Answer | None = None
    """None makes an offer."""
    question: int = 0

    def __post_init__(self) -> None:
        if self.answer and not self.question:
            raise ValueError("An answer names its question.")


class TakeSeat(MatchControl, frozen=True, tag="take"):
    seat: int
    question: int


class RefuseSeat(MatchControl, frozen=True, tag="refuse"):
    seat: int
    question: int
