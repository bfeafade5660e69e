"""Whisperer, as the engine's contract asks for it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from engine.core.act import Act
from engine.core.contract import (
    Forecast,
    IllegalAction,
    Option,
    Outcome,
    Rules,
    Status,
    Step,
    Subject,
    Words,
    player,
)
from engine.core.events import Event
from engine.core.game import Lesson
from engine.core.summary import Summary
from engine.whisperer.content.cards import Content
from engine.whisperer.content.settings import Settings
from engine.whisperer.rules import checks, secrecy, setup, stack
from engine.whisperer.rules.actions import Action, Play
from engine.whisperer.rules.duel import Duel
from engine.whisperer.rules.effort import Effort
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import State, Table
from engine.whisperer.text import dangers, forecasts, inspection, lessons, summary, wording
from engine.whisperer.text.describe import can_act, describe
from engine.whisperer.tree import notation, turn
from engine.whisperer.tree import setup as setup_tree


class Whisperer(Rules[Content, State, Table]):
    def __init__(self, content: Content, options: Mapping[str, str], version: int) -> None:
        super().__init__(content, options, version)
        self.settings = Settings.of(content, options, version)
        self.cards = self.settings.cards
        self.fatal = self.settings.fatal
        self._latest = Field(self.settings, State())

    def field(self, state: State) -> Field:
        """Each step of an action asks about the same state, so the latest answer is kept."""
        field = self._latest
        if field.state is not state:
            field = self._latest = Field(self.settings, state)
        return field

    def start(self, act: Act) -> State:
        return State()

    def status(self, state: State) -> Status:
        turn = state.turn
        if not state.is_over:
            return Status(state.undecided or (state.active,), turn, (turn + 1) // 2)
        winners = tuple(seat for seat, side in enumerate(state.sides) if side.life > 0)
        if not winners:
            outcome = Outcome((), "Both players ran out of life at once.", "both at 0 life")
        else:
            loser = 1 - winners[0]
            way = "empty deck" if state.sides[loser].fatigue else "0 life"
            outcome = Outcome(winners, f"{player(loser)} ran out of life.", way)
        return Status((), turn, state.round, None, outcome)

    def roles(self, state: State) -> tuple[str, ...]:
        return ("", "")

    def parse(self, state: State, seat: int, text: str) -> Words:
        # A pack's names can run together into another's, so what is already legal as tokens is left alone.
        if self.content.pack and not setup.needs_deck(state, seat) and (words := tuple(text.split())):
            with suppress(IllegalAction):
                self.choices(state, seat, words)
                return words
        return notation.parse(self.content, self.field(state), seat, text)

    def choices(self, state: State, seat: int, words: Words) -> Step:
        if state.turn:
            return turn.step(self.field(state), words)
        return setup_tree.step(self.settings, state, seat, words)

    def apply(self, state: State, seat: int, words: Words, act: Act) -> State:
        if state.turn:
            action = checks.read_action(self.field(state), words)
            state = self.after(state, action, act)
            if isinstance(action, Play):
                # Not in `after`, where a computer player takes a seal to mean that chance had a part.
                act.seal("a card being revealed")
            return state
        if setup.needs_deck(state, seat):
            return setup.choose_deck(self.settings, state, seat, words, act)
        state = setup.mulligan(state, seat, words, act)
        return state if state.undecided else setup.begin(self.settings, state, act)

    def after(self, state: State, action: Action, act: Act, effort: Effort | None = None) -> State:
        """The state after an action that is known to be legal."""
        duel = Duel(self.settings, state, act)
        action.make(duel)
        stack.run(duel)
        if effort:
            effort.add(duel)
        return duel.frozen()

    def default_action(self, state: State, seat: int) -> Words:
        if setup.needs_deck(state, seat):
            return ("deck", self.content.starters[0].id)
        if state.stack:
            field = self.field(state)
            entry, ability = field.waiting()
            return ("aim", next(iter(field.target_tokens(field.aims(ability, entry.source)))))
        return ("end",) if state.turn else ("keep",)

    def table(self, state: State, seat: int | None) -> Table:
        return secrecy.table(state, seat)

    def imagine(self, table: Table, rng: Random) -> State:
        return secrecy.imagine(self.content, table, rng)

    def redeal(self, state: State, act: Act) -> State:
        first, second = (replace(side, deck=tuple(act.shuffled(side.deck))) for side in state.sides)
        return replace(state, sides=(first, second))

    def deal_unseen(self, state: State, seat: int, act: Act) -> State:
        return secrecy.deal_unseen(state, seat, act)

    def describe(self, table: Table) -> str:
        return describe(self.settings, table)

    def word(self, event: Event) -> str:
        if isinstance(event, Summary | summary.Passed):
            return summary.word_summary(self.cards, event)
        return wording.word(self.cards, event)

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return summary.condense(events)

    def subjects(self, table: Table) -> Sequence[Subject]:
        return inspection.subjects(self.field(table.state), table.seat)

    def inspect(self, table: Table, key: str) -> Sequence[str]:
        return inspection.inspect(self.field(table.state), table.seat, key)

    def forecast(self, table: Table, seat: int, words: Words, option: Option) -> Forecast:
        return forecasts.forecast(self.field(table.state), words, option)

    def lessons(self, table: Table, words: Words) -> Sequence[Lesson]:
        return lessons.due(self.field(table.state), table.seat, words)

    def alarm(self, table: Table, seat: int, words: Words) -> str:
        field = self.field(table.state)
        return dangers.alarm(field, _about_to(field, words)) if can_act(table.state, seat) else ""

    def dangers(self, table: Table, seat: int, words: Words) -> Sequence[str]:
        field = self.field(table.state)
        return dangers.dangers(field, _about_to(field, words)) if can_act(table.state, seat) else ()


def _about_to(field: Field, words: Words) -> Action | None:
    """The action that these words would commit, unless it is to end the turn."""
    try:
        return checks.read_action(field, words) if words[1:] else None
    except IllegalAction:
        return None
