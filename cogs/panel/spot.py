"""Where in the tree a panel stands, and the ids that carry it from one press to the next."""

import re
from dataclasses import dataclass, field

from bot.service.desk import draft_key
from cogs.routes import control_id
from cogs.screen import MAX_ID, length
from engine.contract import Words

DRAFT = " "
"""Starts the key of a stored draft. No token starts with it."""

_FOLD = re.compile(r"(?:g(\d+))?(?:p(\d+))?(r?)(h?)")


@dataclass(frozen=True)
class Spot:
    words: Words = ()
    group: int | None = None
    """The group of options that has been opened."""
    page: int = 0
    refining: bool = False
    with_hand: bool = False

    @property
    def fold(self) -> str:
        group, page = "" if self.group is None else f"g{self.group}", f"p{self.page}" if self.page else ""
        return group + page + "r" * self.refining + "h" * self.with_hand

    @classmethod
    def parse(cls, fold: str, words: Words) -> "Spot":
        found = _FOLD.fullmatch(fold)
        group, page, refining, with_hand = found.groups() if found else (None, None, "", "")
        return cls(words, int(group) if group else None, int(page or 0), bool(refining), bool(with_hand))


ROOT = Spot()


@dataclass
class Ids:
    """Makes the ids of one panel, and collects the choices that are too long for one."""

    match_id: int
    seat: int
    decision: int
    drafts: set[Words] = field(default_factory=set)

    def __call__(self, move: str, spot: Spot = ROOT) -> str:
        head = control_id("panel", self.match_id, self.seat, self.decision, move, spot.fold)
        whole = f"{head}:{' '.join(spot.words)}"
        if length(whole) <= MAX_ID:
            return whole
        self.drafts.add(spot.words)
        return f"{head}:{DRAFT}{draft_key(spot.words)}"
