"""How a game introduces itself to the rest of Longtable."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic

from typing_extensions import TypeVar

from engine.core.contract import AnyRules, C, S, T, Words
from engine.core.events import Event
from engine.core.options import MatchOption, Preset, Value
from engine.core.packs.schema import Packs
from engine.core.puzzles import Puzzles

R = TypeVar("R", bound=AnyRules, default=Any)
"""A game's own subclass of `Rules`."""


class Level(StrEnum):
    """How well the computer plays, weakest first."""

    RANDOM = "random"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


@dataclass(frozen=True)
class Side:
    name: str
    """Empty where sides are alike, so that nobody chooses one and they share a rating."""
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Aside:
    """A verb that a seat may use at any time, in private, such as one that sets standing orders.

    It changes nothing public, rolls no dice, and leaves other seats' choices as they were.
    """

    verb: str
    label: str


@dataclass(frozen=True)
class Advice:
    """What a computer player would do."""

    words: Words
    why: str = ""
    """One line, shown as a hint."""
    then: tuple[Words, ...] = ()
    """The rest of a plan. It is played on for as long as each action could still be undone."""


@dataclass(frozen=True)
class Lesson:
    """Something that a guided match explains when it first matters, and shows until it is done."""

    key: str
    text: str
    title: str = ""
    """A few words, by which it is found again."""
    verbs: tuple[str, ...] = ()
    """The actions that it explains. Playing one or ending the turn finishes it; with none, any does."""


@dataclass(frozen=True)
class Card:
    """Something that /card looks up, and that the docs list."""

    key: str
    name: str
    section: str
    """The heading that it is listed under, such as "Fire" or "Keywords"."""
    facts: str
    """Its kind and numbers, on one line."""
    text: str


@dataclass(frozen=True)
class Zone:
    """A pile of cards that a viewer may browse."""

    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Model(Generic[R, T]):
    """A logistic model of the first side's chance of winning, from the start of a turn."""

    features: Callable[[R, T], Mapping[str, float]]
    """From a spectator's table, once set-up is over."""
    package: str
    """The one that holds `chances.toml`, which has a weight for each feature."""


@dataclass(frozen=True)
class Score:
    unit: str
    """A short word, such as "life"."""
    points: tuple[int, ...]
    """For each side."""


@dataclass(frozen=True)
class Gauge:
    """Something that a seat wants more of, by which a review says what a better line gains."""

    amount: float
    gain: str
    """What a line does that has more of it, such as "saves {} life"."""
    notable: float
    """The least gain that is worth telling. Gains are ranked as multiples of this."""


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False)
class Game(Generic[R, C, S, T]):
    id: str
    name: str
    blurb: str
    credit: str
    """A sentence that names the designer."""
    rules: Callable[[C, Mapping[str, str], int], R]
    state_type: type[S]
    guide: Callable[[C], str]
    """The rules as Markdown. Each `##` section is a topic of /rules; the first teaches a first turn."""
    events: tuple[type[Event], ...] = ()
    rules_version: int = 1
    """The newest. It is raised when a change would make an old log replay differently."""
    sides: tuple[Side, ...] = (Side("", (0,)), Side("", (1,)))
    options: tuple[MatchOption, ...] = ()
    recommended: Mapping[str, str] = field(default_factory=dict)
    """The options that a lobby starts with, where they are not the defaults."""
    presets: tuple[Preset, ...] = ()
    players: Mapping[Level, Callable[[R, T, Random], Advice]] = field(default_factory=dict)
    """Each takes the rules, an awaited seat's table and a source of chance of its own."""
    lessons: Callable[[R, T, Words], Sequence[Lesson]] = _nothing
    """From the words chosen so far: what is worth explaining now, most urgent first."""
    content_type: type[C] | None = None
    content: Callable[[], C | None] = lambda: None
    packs: Packs[C] | None = None
    cards: Callable[[C], Sequence[Card]] = _nothing
    zones: Callable[[R, T], Sequence[Zone]] = _nothing
    score: Callable[[R, T], Score] | None = None
    """From a spectator's table: the figure that best tells how each side stands."""
    model: Model[R, T] | None = None
    """Without one, no chances of winning are shown."""
    aside: Aside | None = None
    compounds: frozenset[str] = frozenset()
    """Verbs that only bundle actions which are also offered singly. Random play leaves them out."""
    pick_verb: str = ""
    """The verb of the first action, where that chooses a deck or a character."""
    place_word: str = ""
    """What a place that `Rules.place` knows is called, such as "square"; "" where a note can mark none."""
    round_word: str = "turn"
    """What players call a round, in which every seat plays once."""
    guided_options: Mapping[str, str] = field(default_factory=dict)
    """A guided match's options, where they are not the recommended ones."""
    usual_turns: int = 15
    """About how many turns a seat a match takes, by which the lobby says how long it will last."""
    puzzles: Puzzles[S] | None = None
    quick_player: Callable[[R, T, Random], Advice] | None = None
    """Stands in for `normal` in a review, where that can take too long over a decision."""
    gauges: Callable[[R, T, int], Sequence[Gauge]] = _nothing
    """A seat's, from a spectator's table. They are always the same ones, in one order."""
    foresight: int = 2
    """The turns that a review plays on, the judged one first, to learn what a choice lost. At least 2."""
    least_mistake: float | None = None
    """The least loss of chances that a review calls a mistake. None until the game passes its benchmark."""

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(seat for side in self.sides for seat in side.seats)

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side.seats)

    def opponents(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.seats if other not in self.side_of(seat).seats)

    def is_aside(self, words: Sequence[str]) -> bool:
        return self.aside is not None and bool(words) and words[0] == self.aside.verb

    def options_for(self, content: C | None) -> tuple[MatchOption, ...]:
        """`content` may be None, here and below, where it is no pack's."""
        if content is not None and pack_of(content) and self.packs and self.packs.options:
            return self.packs.options(content)
        return self.options

    def recommended_for(self, content: C | None) -> dict[str, str]:
        """Every option, as a lobby starts with it."""
        own = (
            self.packs.recommended(content) if content is not None and pack_of(content) and self.packs else {}
        )
        return self.settle_options({**self.recommended, **own}, content)

    def settle_options(self, chosen: Mapping[str, str] | None, content: C | None = None) -> dict[str, str]:
        """Every option with its value, or ValueError naming what is wrong."""
        known = {option.key: [value.key for value in option.values] for option in self.options_for(content)}
        settled = {key: values[0] for key, values in known.items()}
        for typed_key, typed_value in (chosen or {}).items():
            key, value = slug(typed_key), slug(str(typed_value))
            if key not in known:
                offered = ", ".join(known) or "none"
                raise ValueError(f"{self.name} has no option {typed_key!r}; it has {offered}.")
            if value not in known[key]:
                raise ValueError(f"{key} cannot be {typed_value!r}; choose from {', '.join(known[key])}.")
            settled[key] = value
        return settled

    def chosen_values(
        self, options: Mapping[str, str], content: C | None = None
    ) -> list[tuple[MatchOption, Value]]:
        return [
            (option, value)
            for option in self.options_for(content)
            for value in option.values
            if value.key == options.get(option.key)
        ]


def pack_of(content: object) -> str:
    """The name of the pack that made this content, or "" for a game's own."""
    return getattr(content, "pack", "")


def slug(text: str) -> str:
    """ "Soul Gems", "soul_gems" and "SOUL-GEMS" all become "soul-gems"."""
    return "-".join(text.lower().replace("_", " ").replace("-", " ").split())
