"""Soul Gems, as the engine's contract asks for it."""

from collections.abc import Mapping
from random import Random

from engine.act import Act
from engine.contract import Outcome, Rules, Status, Step, UnfinishedAction, Words, player
from engine.events import Event
from engine.soul_gems import actions, notation, wording
from engine.soul_gems.board import COLOURS
from engine.soul_gems.describe import describe
from engine.soul_gems.effects.turn import carry_out, opening
from engine.soul_gems.options import Variant
from engine.soul_gems.state import COLOUR, KINGS, UPKEEP, WINNING_LP, State
from engine.soul_gems.tree import steps


class SoulGems(Rules[None, State, State]):
    def __init__(self, content: None, options: Mapping[str, str], version: int) -> None:
        super().__init__(content, options, version)
        attacks = options["attacks"]
        self.variant = Variant(attacks != "once", attacks == "unlimited", options["king-damage"] == "lasts")

    def start(self, act: Act) -> State:
        return opening(act)

    def status(self, state: State) -> Status:
        turn = state.turn
        if state.winner is None:
            return Status((state.white_seat ^ state.mover,), turn, (turn + 1) // 2)
        seat = state.seat_of(state.winner)
        if state.guardians[state.winner].lp >= WINNING_LP:
            outcome = Outcome((seat,), f"{player(seat)} reached {WINNING_LP} LP.", f"{WINNING_LP} LP")
        else:
            reason = f"{player(seat)} captured the {COLOURS[1 - state.winner]} King."
            outcome = Outcome((seat,), reason, "King captured")
        return Status((), turn, (turn + 1) // 2, None, outcome)

    def roles(self, state: State) -> tuple[str, ...]:
        return ("", "") if state.phase == COLOUR else COLOURS[::-1] if state.white_seat else COLOURS

    def parse(self, state: State, seat: int, text: str) -> Words:
        return notation.parse(state, text)

    def choices(self, state: State, seat: int, words: Words) -> Step:
        return steps.choices(state, words, self.variant)

    def apply(self, state: State, seat: int, words: Words, act: Act) -> State:
        if words:
            actions.check_verb(state, words[0])
        if not words or actions.is_unfinished(state, words):
            raise UnfinishedAction
        return carry_out(state, actions.read_action(state, words, self.variant.repeats), self.variant, act)

    def default_action(self, state: State, seat: int) -> Words:
        if state.phase == COLOUR:
            return ("colour", "white")
        if state.phase == KINGS:
            return ("king", "e8" if state.mover else "e1")
        return ("pass",) if state.phase == UPKEEP else ("end",)

    def table(self, state: State, seat: int | None) -> State:
        return state

    def imagine(self, table: State, rng: Random) -> State:
        return table

    def describe(self, table: State) -> str:
        return describe(table)

    def word(self, event: Event) -> str:
        return wording.word(event)
