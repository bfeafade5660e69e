"""The controls of puzzles."""

from dataclasses import dataclass

from cogs.panel.state import Maker, Tap
from cogs.ui.controls import Control


class PuzzleControl(Control, frozen=True):
    game: str
    day: int


class Open(PuzzleControl, frozen=True, tag="puzzle"):
    pass


class PuzzleStep(PuzzleControl, frozen=True, tag="puzzle-step"):
    decision: int
    tap: Tap
    flags: str
    path: str


class Restart(PuzzleControl, frozen=True, tag="puzzle-restart"):
    pass


class GiveUp(PuzzleControl, frozen=True, tag="puzzle-give-up"):
    confirmed: bool = False


class Inspect(PuzzleControl, frozen=True, tag="puzzle-inspect"):
    subject: str = ""


class Another(Control, frozen=True, tag="puzzle-another"):
    game: str
    grade: int


@dataclass
class StepMaker(Maker):
    game: str
    day: int
    decision: int

    def control(self, tap: Tap, flags: str, path: str) -> PuzzleStep:
        # All can be undone here, so nothing is asked about first.
        return PuzzleStep(self.game, self.day, self.decision, Tap.DO if tap is Tap.ASK else tap, flags, path)
