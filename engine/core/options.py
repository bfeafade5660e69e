"""The ways in which a game can be set up."""

from collections.abc import Mapping
from dataclasses import dataclass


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
    """The default comes first. It is what a stored match that lacks the option was played with."""


@dataclass(frozen=True)
class Preset:
    """A named way to play, which the lobby offers ahead of the single options."""

    key: str
    name: str
    blurb: str
    options: Mapping[str, str]
