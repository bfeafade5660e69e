"""What a match's content, options and rules version come to for play."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.whisperer.cards import Card, Content


@dataclass(frozen=True, slots=True, eq=False)
class Terms:
    content: Content
    cards: Mapping[str, Card]
    fatal: int
    """A soul is destroyed when its remaining health is this or less (W18)."""
    fallen_watch: bool
    """Souls that are destroyed together see one another fall. They did not in version 1."""
    starters_only: bool
    one_sitting: bool
    """A seat is dealt its hand as soon as it has a deck."""
    blank: str
    """A card that does nothing in a graveyard, to stand for an unknown one in a forecast."""

    @classmethod
    def of(cls, content: Content, options: Mapping[str, str], version: int) -> "Terms":
        return cls(
            content,
            content.by_id,
            fatal=-1 if options["lethal"] == "exceed" else 0,
            fallen_watch=version >= 2,
            starters_only=options["decks"] == "starters",
            one_sitting=options["setup"] == "one-sitting",
            blank=next(card.id for card in content.cards if card.kind == "swift"),
        )
