"""Where in the tree a panel stands, and the control that carries that from one press to the next."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum

from bot.service.turns.panel import draft_key
from cogs.ui.controls import MAX_ID, Control, MatchControl
from cogs.ui.screen import length
from engine.core.contract import Words

_FLAGS = re.compile(r"(?:g(\d+))?(?:p(\d+))?(r?)(m?)(w?)")


class Tap(StrEnum):
    DO = "do"
    HINTED = "hinted"
    ASK = "ask"
    PICK = "pick"
    UNDO = "undo"
    HINT = "hint"
    LESSONS = "lessons"
    # These only show another state of the panel.
    GO = "go"
    BACK = "back"
    OPEN = "open"
    TURN = "turn"
    FLIP = "flip"
    MORE = "more"
    ZOOM = "zoom"


DECIDING = frozenset({Tap.DO, Tap.HINTED, Tap.ASK, Tap.PICK, Tap.UNDO})
"""The rest change nothing, so they work on a panel of any age."""


@dataclass(frozen=True)
class PanelState:
    words: Words = ()
    group: int | None = None
    """The group of options that has been opened."""
    page: int = 0
    refining: bool = False
    more: bool = False
    """The panel shows its other side."""
    whole_board: bool = False

    @property
    def flags(self) -> str:
        group, page = "" if self.group is None else f"g{self.group}", f"p{self.page}" if self.page else ""
        switches = {"r": self.refining, "m": self.more, "w": self.whole_board}
        return group + page + "".join(letter for letter, is_on in switches.items() if is_on)

    @classmethod
    def parse(cls, flags: str, words: Words = ()) -> "PanelState":
        found = _FLAGS.fullmatch(flags)
        group, page, *switches = found.groups() if found else (None, None)
        return cls(words, int(group) if group else None, int(page or 0), *map(bool, switches))

    def at(self, words: Words) -> "PanelState":
        """Another step, with the same picture."""
        return PanelState(words, whole_board=self.whole_board)


ROOT = PanelState()


class PanelControl(MatchControl, frozen=True, tag="panel"):
    seat: int
    decision: int
    tap: Tap
    flags: str
    path: str
    """The choices so far, or the key of a stored draft where they would not fit."""


@dataclass
class Maker(ABC):
    """Makes the controls of one panel, and collects the choices that are too long for one."""

    drafts: set[Words] = field(default_factory=set, init=False)

    @abstractmethod
    def control(self, tap: Tap, flags: str, path: str) -> Control: ...

    def __call__(self, tap: Tap, state: PanelState = ROOT) -> Control:
        control = self.control(tap, state.flags, " ".join(state.words))
        if length(control.id) <= MAX_ID:
            return control
        self.drafts.add(state.words)
        return self.control(tap, state.flags, draft_key(state.words))


@dataclass
class ControlMaker(Maker):
    match_id: int
    seat: int
    decision: int

    def control(self, tap: Tap, flags: str, path: str) -> PanelControl:
        return PanelControl(self.match_id, self.seat, self.decision, tap, flags, path)
