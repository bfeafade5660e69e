"""Soul Gems, as the engine's contract asks for it."""

from collections.abc import Mapping, Sequence

from engine.core.act import Act
from engine.core.contract import Forecast, Option, Outcome, Status, Step, Subject, Words, player
from engine.core.events import Event
from engine.core.game import Lesson
from engine.core.open_rules import OpenRules
from engine.core.words import split_words
from engine.soul_gems.content.board import COLOURS, SQUARES
from engine.soul_gems.content.numbers import Content
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import notation
from engine.soul_gems.rules.compounds.play import play
from engine.soul_gems.rules.effects.turn import opening
from engine.soul_gems.rules.state import COLOUR, KINGS, UPKEEP, State
from engine.soul_gems.text import dangers, forecasts, inspection, lessons, suggestion, summary, wording
from engine.soul_gems.text.describe import describe
from engine.soul_gems.tree import steps


class SoulGems(OpenRules[Content, State]):
    def __init__(self, content: Content, options: Mapping[str, str], version: int) -> None:
        super().__init__(content, options, version)
        self.settings = Settings.of(content.numbers, options)

    def start(self, act: Act) -> State:
        return opening(act, self.settings)

    def status(self, state: State) -> Status:
        turn = state.turn
        if state.winner is None:
            return Status((state.white_seat ^ state.mover,), turn, (turn + 1) // 2)
        seat, goal = state.seat_of(state.winner), self.settings.numbers.winning_lp
        if state.guardians[state.winner].lp >= goal:
            outcome = Outcome((seat,), f"{player(seat)} reached {goal} LP.", "LP race")
        else:
            reason = f"{player(seat)} captured the {COLOURS[1 - state.winner]} King."
            outcome = Outcome((seat,), reason, "King captured")
        return Status((), turn, (turn + 1) // 2, None, outcome)

    def roles(self, state: State) -> tuple[str, ...]:
        return ("", "") if state.phase == COLOUR else COLOURS[::-1] if state.white_seat else COLOURS

    def parse(self, state: State, seat: int, text: str) -> Words:
        return notation.parse(state, text)

    def choices(self, state: State, seat: int, words: Words) -> Step:
        return steps.choices(state, words, self.settings)

    def apply(self, state: State, seat: int, words: Words, act: Act) -> State:
        return play(state, words, self.settings, act)

    def default_action(self, state: State, seat: int) -> Words:
        if state.phase == COLOUR:
            return ("colour", "white")
        if state.phase == KINGS:
            return ("king", "e8" if state.mover else "e1")
        return ("pass",) if state.phase == UPKEEP else ("end",)

    def describe(self, table: State) -> str:
        return describe(table, self.settings)

    def word(self, event: Event) -> str:
        return (
            summary.word(event, self.settings)
            if isinstance(event, summary.Run)
            else wording.word(event, self.settings)
        )

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return summary.condense(events)

    def subjects(self, table: State) -> Sequence[Subject]:
        return inspection.subjects(table, self.settings)

    def inspect(self, table: State, key: str) -> Sequence[str]:
        return inspection.inspect(table, key, self.settings)

    def dangers(self, table: State, seat: int, words: Words) -> Sequence[str]:
        return dangers.dangers(table, self.settings, words) if seat == table.seat else ()

    def alarm(self, table: State, seat: int, words: Words) -> str:
        return dangers.alarm(table, self.settings, words) if seat == table.seat else ""

    def forecast(self, table: State, seat: int, words: Words, option: Option) -> Forecast:
        return forecasts.forecast(table, self.settings, words, option)

    def likely(self, table: State, words: Words, step: Step) -> str:
        return step.likely if words else suggestion.likely(table, step, self.settings)

    def lessons(self, table: State, words: Words) -> Sequence[Lesson]:
        return lessons.lessons(table, self.settings, words)

    def place(self, typed: str) -> str | None:
        name = "".join(split_words(typed)).rstrip(".")
        return name if name in SQUARES else None
