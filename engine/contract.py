"""What the rules of a game must provide, and the values they speak in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    from engine.act import Act

Words = tuple[str, ...]
"""An action, or the start of one, as tokens. A token holds no white space."""

C = TypeVar("C")
"""Content: the cards, characters and maps that a match is pinned to."""
S = TypeVar("S")
"""State: the whole position, secrets included."""
T = TypeVar("T")
"""Table: the part of the position that one seat, or a spectator, may know."""


class IllegalAction(ValueError):
    """An action was refused. The message is the reason, in a player's words."""


class UnfinishedAction(IllegalAction):
    """The words are the start of a legal action, and more must be chosen."""

    def __init__(self, words: Words, prompt: str) -> None:
        super().__init__(f"That action is not finished. {prompt}")
        self.words = words


def player(seat: int) -> str:
    """How a game's text names a seat. Whoever shows the text may swap in the holder's name."""
    return f"Player {seat + 1}"


class Option(Struct, frozen=True, gc=False):
    """One branch of the tree of choices. A button reads `label · price · odds ⚠ warning`."""

    token: str
    label: str
    cost: int | None = None
    odds: Fraction | None = None
    price: str = ""
    """The cost with its pools named, such as "6 SP + 8 LP"."""
    final: bool = False
    """Choosing it makes a legal action, which the panel plays at once."""
    warning: str = ""
    """What choosing it gives up, in a few words."""
    note: str = ""
    """A line of detail. A step whose options have notes is shown as a menu."""
    group: str = ""
    """Options that share a group are folded under its name."""
    shortcut: str = ""
    """For a grouped option: also offer it as a button of its own, under this label."""
    ends_turn: bool = False


class Step(Struct, frozen=True, gc=False):
    """A node of the tree of choices. Every option leads on to at least one legal action."""

    options: tuple[Option, ...] = ()
    complete: bool = False
    """The words so far are already a legal action."""
    prompt: str = ""
    commit: Option | None = None
    """On a complete step that a non-final option leads to: the button that plays it. Its token is ""."""
    many: int = 1
    """Up to this many options may be picked together, each adding its token, in the order listed."""
    refine: str = ""
    """The label of a switch that opens a final option's own step, rather than playing it."""
    saved: bool = False
    """A value that the player has saved for this game, such as a deck code, may be the next token."""


class Event(Struct, frozen=True, gc=False, omit_defaults=True):
    """One line of the log, as plain text."""

    text: str
    seats: tuple[int, ...] | None = None
    """Who may read it; None is everyone."""


class Outcome(Struct, frozen=True, gc=False):
    winners: tuple[int, ...]
    """Empty in a draw."""
    reason: str
    """A sentence."""
    way: str = ""
    """A word or two that statistics group endings by."""


class Status(Struct, frozen=True, gc=False):
    """Where a match stands. All of it is public."""

    waiting_on: tuple[int, ...]
    turn: int
    """0 during set-up, then 1, 2, …, rising whenever one seat's turn gives way to the next."""
    round: int
    """0 during set-up, then 1, 2, …, rising when every seat has had a turn."""
    interrupted: int | None = None
    """The seat whose turn is paused while those in `waiting_on` decide whether to react."""
    outcome: Outcome | None = None


class Rules(ABC, Generic[C, S, T]):
    """One game's rules, for fixed content and match options. Instances are shared between matches.

    State and table are frozen msgspec structs. The match refuses an unknown seat, a finished match and
    a seat that is not awaited before it asks the rules (see `Game.aside` for the exception).
    """

    def __init__(self, content: C, options: Mapping[str, str]) -> None:
        self.content = content
        self.options = options

    @abstractmethod
    def start(self, act: "Act") -> S:
        """The opening position."""

    @abstractmethod
    def status(self, state: S) -> Status: ...

    @abstractmethod
    def roles(self, state: S) -> tuple[str, ...]:
        """What each seat publicly plays as, such as "White"; "" where there is nothing to say."""

    @abstractmethod
    def parse(self, state: S, seat: int, text: str) -> Words:
        """Typed text, whole or unfinished, as tokens. Tokens joined by spaces parse to themselves."""

    @abstractmethod
    def choices(self, state: S, seat: int, words: Words) -> Step:
        """The step after `words`, or IllegalAction with the reason that they lead nowhere."""

    @abstractmethod
    def apply(self, state: S, seat: int, words: Words, act: "Act") -> S:
        """The state after a whole action, or IllegalAction with the reason."""

    @abstractmethod
    def default_action(self, state: S, seat: int) -> Words:
        """A harmless action for an awaited seat. Repeating it must soon end the turn."""

    @abstractmethod
    def table(self, state: S, seat: int | None) -> T:
        """All that `seat` may know and nothing else. None is a spectator."""

    @abstractmethod
    def imagine(self, table: T, rng: Random) -> S:
        """A state that a seat's table could have come from, with what is hidden made up."""

    @abstractmethod
    def describe(self, table: T) -> str:
        """The whole position in plain words."""
