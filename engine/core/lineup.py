"""How a game sets up the matches of a pack's trial, so that the report can judge what is in the pack."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.core.contract import Words


@dataclass(frozen=True)
class Lot:
    """Something that chance gave a seat before play, so that its wins are a fair measure of it."""

    kind: str
    """A designer's word, such as "card", "deck" or "map"."""
    name: str
    seat: int | None
    """None for what the whole table shares."""
    used_as: str = ""
    """The category that its name is tallied under when it is used; "" if it is simply in force."""
    holder: str = ""
    """Such as "the Villain", for what may be worth far more to one side. Each holder's is judged apart."""

    @property
    def key(self) -> tuple[str, str, str]:
        return self.kind, self.name, self.holder


@dataclass(frozen=True)
class Lineup:
    """One match of a trial."""

    options: Mapping[str, str] = field(default_factory=dict)
    actions: tuple[tuple[int, Words], ...] = ()
    """Each is played for its seat, in the computer's stead, the first time that it is legal."""
    lots: tuple[Lot, ...] = ()


@dataclass(frozen=True)
class Seating:
    """A tally that tells one side from the other, in a game whose sides are alike."""

    category: str
    subject: str
    name: str
    """Stands before "wins", such as "Going first"."""
