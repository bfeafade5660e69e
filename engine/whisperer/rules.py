"""Whisperer, as the engine's contract asks for it."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from engine.core.act import Act
from engine.core.contract import IllegalAction, Outcome, Rules, Status, Step, Subject, Words, player
from engine.core.events import Event
from engine.whisperer import actions, danger, inspection, notation, secrecy, setup, summary, tree, wording
from engine.whisperer.cards import Content
from engine.whisperer.describe import describe
from engine.whisperer.effects import stack
from engine.whisperer.effects.duel import Duel
from engine.whisperer.effects.moves import Move, Play
from engine.whisperer.field import Field
from engine.whisperer.state import State, Table
from engine.whisperer.terms import Terms


class Whisperer(Rules[Content, State, Table]):
    def __init__(self, content: Content, options: Mapping[str, str], version: int) -> None:
        super().__init__(content, options, version)
        self.terms = Terms.of(content, options, version)
        self.cards = self.terms.cards
        self.fatal = self.terms.fatal
        self._latest = Field(self.terms, State())

    def field(self, state: State) -> Field:
        """Each step of an action asks about the same state, so the latest answer is kept."""
        field = self._latest
        if field.state is not state:
            field = self._latest = Field(self.terms, state)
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
        return notation.parse(self.content, self.field(state), seat, text)

    def choices(self, state: State, seat: int, words: Words) -> Step:
        if state.turn:
            return tree.step(self.field(state), words)
        if setup.needs_deck(state, seat):
            return setup.deck_step(self.terms, words)
        return setup.mulligan_step(self.content, state, seat, words)

    def apply(self, state: State, seat: int, words: Words, act: Act) -> State:
        if state.turn:
            move = actions.read_move(self.field(state), words)
            state = self.after(state, move, act)
            if isinstance(move, Play):
                # Not in `after`, where a computer player takes a seal to mean that chance had a part.
                act.seal("a card being revealed")
            return state
        if setup.needs_deck(state, seat):
            return setup.choose_deck(self.terms, state, seat, words, act)
        state = setup.mulligan(state, seat, words, act)
        if state.undecided:
            return state
        duel = Duel(self.terms, state, act)
        stack.begin_turn(duel, state.active)
        stack.run(duel)
        return duel.frozen()

    def after(self, state: State, move: Move, act: Act) -> State:
        """The state after a move that is known to be legal."""
        duel = Duel(self.terms, state, act)
        move.make(duel)
        stack.run(duel)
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

    def describe(self, table: Table) -> str:
        return describe(self.terms, table)

    def word(self, event: Event) -> str:
        if isinstance(event, summary.Passage):
            return summary.word_passage(self.cards, event)
        return wording.word(self.cards, event)

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return summary.condense(events)

    def subjects(self, table: Table) -> Sequence[Subject]:
        return inspection.subjects(self.field(table.state), table.seat)

    def inspect(self, table: Table, key: str) -> Sequence[str]:
        return inspection.inspect(self.field(table.state), table.seat, key)

    def dangers(self, table: Table, seat: int, words: Words) -> Sequence[str]:
        state = table.state
        if not state.turn or state.is_over or seat != state.active:
            return ()
        try:
            move = actions.read_move(self.field(state), words) if words[1:] else None
        except IllegalAction:
            move = None
        return danger.dangers(self.terms, state, move)
