"""How a game introduces itself to the rest of Longtable."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from engine.contract import Rules, Words


@dataclass(frozen=True)
class Value:
    key: str
    label: str
    warning: str = ""
    """Shown in the lobby while it is chosen."""
    house_rule: bool = False
    """It departs from the rules, so the match is unrated."""


@dataclass(frozen=True)
class MatchOption:
    key: str
    label: str
    values: tuple[Value, ...]
    """The default comes first."""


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
    """Something that a guided match explains once, when it first matters."""

    key: str
    text: str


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


Player = Callable[[Any, Any, Random], Advice]
"""Takes the game's rules, an awaited seat's table and a source of chance of its own."""


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: str
    blurb: str
    credit: str
    """A sentence that names the designer."""
    rules_version: int
    """Raised when a change to the code would make an old log replay differently."""
    sides: tuple[Side, ...]
    options: tuple[MatchOption, ...]
    rules: type[Rules[Any, Any, Any]]
    state_type: type
    guide: Callable[[], str]
    """The rules as Markdown. Each `##` section is a topic of /rules; the first teaches a first turn."""
    players: Mapping[str, Player]
    """By level: easy, normal and hard. Every game also gets `random`."""
    lessons: Callable[[Any, Any, Words], Sequence[Lesson]]
    """From rules, table and the words chosen so far: what is worth explaining now, most urgent first."""
    content_type: type | None = None
    content: Callable[[], Any] = lambda: None
    cards: Callable[[Any], Sequence[Card]] = _nothing
    """From content."""
    zones: Callable[[Any, Any], Sequence[Zone]] = _nothing
    """From rules and table."""
    aside: Aside | None = None
    pick_verb: str = ""
    """The verb of the first action, where that chooses a deck or a character."""
    guided_options: Mapping[str, str] = field(default_factory=dict)

    @property
    def seats(self) -> tuple[int, ...]:
        return tuple(seat for side in self.sides for seat in side.seats)

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side.seats)

    def opponents(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.seats if other not in self.side_of(seat).seats)

    def is_aside(self, words: Sequence[str]) -> bool:
        return self.aside is not None and bool(words) and words[0] == self.aside.verb

    def settle_options(self, chosen: Mapping[str, str] | None) -> dict[str, str]:
        """Every option with its value, or ValueError naming what is wrong."""
        known = {option.key: [value.key for value in option.values] for option in self.options}
        settled = {key: values[0] for key, values in known.items()}
        for typed_key, typed_value in (chosen or {}).items():
            key, value = slug(typed_key), slug(str(typed_value))
            if key not in known:
                raise ValueError(f"{self.name} has no option {typed_key!r}; it has {', '.join(known)}.")
            if value not in known[key]:
                raise ValueError(f"{key} cannot be {typed_value!r}; choose from {', '.join(known[key])}.")
            settled[key] = value
        return settled

    def chosen_values(self, options: Mapping[str, str]) -> list[tuple[MatchOption, Value]]:
        return [
            (option, value)
            for option in self.options
            for value in option.values
            if value.key == options.get(option.key)
        ]


def slug(text: str) -> str:
    """ "Soul Gems", "soul_gems" and "SOUL-GEMS" all become "soul-gems"."""
    return "-".join(text.lower().replace("_", " ").replace("-", " ").split())
