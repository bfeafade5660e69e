"""What the rules of a game must provide, and the values they speak in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from random import Random
from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from engine.core.act import Act
from engine.core.events import Ending, Event

Words = tuple[str, ...]
"""An action, or the start of one, as tokens. A token holds no white space."""

C = TypeVar("C", default=Any)
"""Content: the cards, characters and maps that a match is pinned to."""
S = TypeVar("S", default=Any)
"""State: the whole position, secrets included."""
T = TypeVar("T", default=Any)
"""Table: the part of the position that one seat, or a spectator, may know."""


class IllegalAction(ValueError):
    """An action was refused. The message is the reason, in a player's words."""


class UnfinishedAction(IllegalAction):
    """The words are the start of a legal action, and more must be chosen."""

    def __init__(self, words: Words = (), prompt: str = "") -> None:
        """The rules raise it bare; the match adds the words and their step's prompt."""
        super().__init__(f"That action is not finished. {prompt}".rstrip())
        self.words = words


def player(seat: int) -> str:
    """How a game's text names a seat. Whoever shows the text may swap in the holder's name."""
    return f"Player {seat + 1}"


class Place(Enum):
    """Where the panel puts an option."""

    FIRST = auto()
    """On the step's own screen, in the order listed."""
    UNFOLDED = auto()
    """The options of its own step are shown in its stead, which saves a choice."""
    END = auto()
    """It ends the turn, and so keeps one place under the rest."""
    MORE = auto()
    """It is seldom needed, and waits under More."""


class Forecast(Struct, frozen=True, gc=False):
    """What would come of an option. It is worked out only for those that a person is shown."""

    gist: str = ""
    """Two or three words that fit on its button, such as "kills it"."""
    note: str = ""
    """A line of detail, what matters most first."""
    warning: str = ""
    """What choosing it gives up, in a few words."""
    question: str = ""
    """To be asked before it is played, where it cannot be undone and throws a turn away."""


class Option(Struct, frozen=True, gc=False):
    """One branch of the tree of choices. Its button shows its price and odds."""

    token: str
    label: str
    """A few words, which say what it is without the rest."""
    cost: int | None = None
    odds: Fraction | None = None
    price: str = ""
    """The cost with its pools named, such as "6 SP + 8 LP"."""
    final: bool = False
    """Choosing it makes a legal action, which the panel plays at once."""
    group: str = ""
    """Options that share a group are folded under its name."""
    place: Place = Place.FIRST


class Shortcut(Struct, frozen=True, gc=False):
    """One button for a likely action that would otherwise take several choices."""

    tokens: Words
    """Those that finish the action, from the step that offers it."""
    label: str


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
    title: str = ""
    """A few words that head a list of the options, such as "Summon where?"."""
    likely: str = ""
    """The token of the likeliest choice, whose button is blue. At the root it is otherwise the first."""
    as_menu: bool = False
    """Its options cannot be chosen without their notes, which only a menu shows."""
    shortcut: Shortcut | None = None
    """It is no branch of the tree: the options lead to the same action."""


class Outcome(Struct, frozen=True, gc=False):
    winners: tuple[int, ...]
    """Empty in a draw."""
    reason: str
    """A sentence."""
    way: str = ""
    """A word or two that statistics group endings by."""
    ending: Ending = Ending.RULES


class Subject(Struct, frozen=True, gc=False):
    """Something in play that a viewer may inspect: a character, a card or a piece."""

    key: str
    """Short, and without white space."""
    label: str
    note: str = ""
    group: str = ""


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

    def __init__(self, content: C, options: Mapping[str, str], version: int) -> None:
        self.content = content
        self.options = options
        self.version = version
        """The rules version that the match began under. Whatever a later one corrects must ask it."""

    @abstractmethod
    def start(self, act: Act) -> S:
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
    def apply(self, state: S, seat: int, words: Words, act: Act) -> S:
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

    def redeal(self, state: S, act: Act) -> S:
        """The state with whatever is still to be drawn in a new order, for a match that takes a new seed."""
        return state

    def deal_unseen(self, state: S, seat: int, act: Act) -> S:
        """The state with all that is hidden from this seat's side dealt again, for a match that branches."""
        return self.redeal(state, act)

    def word(self, event: Event) -> str:
        """One of the game's own events as a line of plain text."""
        raise NotImplementedError

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        """For a summary: the same story in fewer events, each of which can be understood alone."""
        return events

    def subjects(self, table: T) -> Sequence[Subject]:
        """What the viewer may inspect."""
        return ()

    def inspect(self, table: T, key: str) -> Sequence[str]:
        """All that the viewer may know of one of the `subjects`, a line at a time."""
        return ()

    def likely(self, table: T, words: Words, step: Step) -> str:
        """The step's likely token, where telling takes more work than every walk of the tree should do."""
        return step.likely

    def forecast(self, table: T, seat: int, words: Words, option: Option) -> Forecast:
        """For one of the options, or the commit, of the step after `words`."""
        return Forecast()

    def alarm(self, table: T, seat: int, words: Words) -> str:
        """One short sentence, and only if the match or a major piece could be lost next turn."""
        return ""

    def dangers(self, table: T, seat: int, words: Words) -> Sequence[str]:
        """A few short estimates of what could happen next turn, for a seat that has chosen `words` so far."""
        return ()

    def place(self, typed: str) -> str | None:
        """The name of the square or tile that was typed, for a note to mark; None if there is none."""
        return None


AnyRules = Rules[Any, Any, Any]
