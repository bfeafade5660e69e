"""Whisperer, as the engine's contract asks for it."""

from collections.abc import Mapping
from random import Random

from engine.act import Act
from engine.contract import Outcome, Rules, Status, Step, Words, player
from engine.events import Event
from engine.whisperer import actions, notation, secrecy, setup, wording
from engine.whisperer.cards import Content
from engine.whisperer.describe import describe
from engine.whisperer.effects import stack
from engine.whisperer.effects.duel import Duel
from engine.whisperer.effects.moves import Move, Play
from engine.whisperer.field import Field
from engine.whisperer.state import State, Table
from engine.whisperer.tree import Tree


class Whisperer(Rules[Content, State, Table]):
    def __init__(self, content: Content, options: Mapping[str, str], version: int) -> None:
        super().__init__(content, options, version)
        self.cards = content.by_id
        self.fatal = -1 if options["lethal"] == "exceed" else 0
        """A soul is destroyed when its remaining health is this or less (W18)."""
        self._tree = Tree(content, self.fatal)
        self._latest = Field(self.cards, State())

    def field(self, state: State) -> Field:
        """Each step of an action asks about the same state, so the latest answer is kept."""
        field = self._latest
        if field.state is not state:
            field = self._latest = Field(self.cards, state)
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
        return notation.parse(self.content, self.field(state), state.sides[seat].hand, text)

    def choices(self, state: State, seat: int, words: Words) -> Step:
        if state.turn:
            return self._tree.step(self.field(state), words)
        if state.phase == "decks":
            return setup.deck_step(self.content, words)
        return setup.mulligan_step(self.content, state, seat, words)

    def apply(self, state: State, seat: int, words: Words, act: Act) -> State:
        if state.turn:
            move = actions.read_move(self.field(state), words)
            state = self.after(state, move, act)
            if isinstance(move, Play):
                # Not in `after`, where a computer player takes a seal to mean that chance had a part.
                act.seal("a card being revealed")
            return state
        if state.phase == "decks":
            return setup.choose_deck(self.content, state, seat, words, act)
        state = setup.mulligan(self.content, state, seat, words, act)
        if state.undecided:
            return state
        duel = Duel(self.cards, self.fatal, state, act)
        stack.begin_turn(duel, state.active)
        stack.run(duel)
        return duel.frozen()

    def after(self, state: State, move: Move, act: Act) -> State:
        """The state after a move that is known to be legal."""
        duel = Duel(self.cards, self.fatal, state, act)
        move.make(duel)
        stack.run(duel)
        return duel.frozen()

    def default_action(self, state: State, seat: int) -> Words:
        if state.phase == "decks":
            return ("deck", self.content.starters[0].id)
        if state.stack:
            return ("aim", self.choices(state, seat, ("aim",)).options[0].token)
        return ("end",) if state.turn else ("keep",)

    def table(self, state: State, seat: int | None) -> Table:
        return secrecy.table(state, seat)

    def imagine(self, table: Table, rng: Random) -> State:
        return secrecy.imagine(self.content, table, rng)

    def describe(self, table: Table) -> str:
        return describe(self.content, table)

    def word(self, event: Event) -> str:
        return wording.word(self.cards, event)
