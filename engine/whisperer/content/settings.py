"""What a match's content, options and rules version come to for play."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.whisperer.content.cards import Card, Content

HIDDEN = ""
"""Stands for a card that the viewer may not know."""
_UNKNOWN = Card(HIDDEN, "An unknown card", "fire", "swift", "", cost=99)
"""What that is in a forecast: nobody can pay for it, and it does nothing in a graveyard."""


@dataclass(frozen=True, slots=True, eq=False)
class Settings:
    content: Content
    cards: Mapping[str, Card]
    fatal: int
    """A soul is destroyed when its remaining health is this or less (W18)."""
    fallen_watch: bool
    """Souls that are destroyed together see one another fall. They did not in version 1."""
    starters_only: bool
    one_sitting: bool
    """A seat is dealt its hand as soon as it has a deck."""
    second_token: Card | None
    """What whoever goes second starts with in play."""
    limited: bool
    """The limits for packs apply (W31 to W33)."""

    @classmethod
    def of(cls, content: Content, options: Mapping[str, str], version: int) -> "Settings":
        return cls(
            content,
            content.by_id | {HIDDEN: _UNKNOWN},
            fatal=-1 if options["lethal"] == "exceed" else 0,
            fallen_watch=version >= 2,
            starters_only=options["decks"] == "starters",
            one_sitting=options["setup"] == "one-sitting",
            second_token=content.echo if options["second"] == "echo" else None,
            limited=bool(content.pack),
        )
