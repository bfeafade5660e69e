"""Cataclysm, as the engine's contract asks for it."""

from collections.abc import Mapping, Sequence
from random import Random

from engine.cataclysm import actions, inspection, notation, reactions, summary, tree, turns, wording
from engine.cataclysm.board import Board
from engine.cataclysm.content import Content
from engine.cataclysm.danger_text import dangers
from engine.cataclysm.describe import describe
from engine.cataclysm.grid import BY_NAME
from engine.cataclysm.lock_in import quickest_way_on
from engine.cataclysm.mutable_board import MutableBoard
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.state import HEROES, SEATS, VILLAIN, Battle, Secrets, State, Table
from engine.cataclysm.tree.preparing import characters
from engine.core.act import Act
from engine.core.contract import Outcome, Rules, Status, Step, Subject, UnfinishedAction, Words
from engine.core.events import Event
from engine.core.words import split_words

_NO_SECRETS = Secrets()


class Cataclysm(Rules[Content, State, Table]):
    def __init__(self, content: Content, options: Mapping[str, str], version: int) -> None:
        super().__init__(content, options, version)
        self.book = Rulebook(content, options, version)

    def start(self, act: Act) -> State:
        return turns.opening(self.book, act)

    def status(self, state: State) -> Status:
        battle = state.battle
        if battle.phase == "over":
            return Status((), battle.turn, battle.rotation, None, self._outcome(battle))
        return Status(
            _awaited(battle), battle.turn, battle.rotation, battle.mover if battle.pending else None
        )

    def _outcome(self, battle: Battle) -> Outcome:
        villain = battle.fighters[VILLAIN]
        if villain.hp:
            return Outcome(
                (VILLAIN,), f"{self.book.name(villain)} defeated all three Heroes.", "Heroes defeated"
            )
        if any(fighter.hp for fighter in battle.fighters):
            return Outcome(HEROES, f"The Heroes defeated {self.book.name(villain)}.", "Villain defeated")
        return Outcome((), "The Cataclysm took both sides at once.", "both fell")

    def roles(self, state: State) -> tuple[str, ...]:
        return tuple(
            self.book.name(fighter) if fighter.character else "Villain" if seat == VILLAIN else "Hero"
            for seat, fighter in enumerate(state.battle.fighters)
        )

    def parse(self, state: State, seat: int, text: str) -> Words:
        return notation.parse(self.book, state.battle, seat, text)

    def choices(self, state: State, seat: int, words: Words) -> Step:
        board, secrets = Board(self.book, state.battle), state.secrets[seat]
        if words:
            return tree.step(board, secrets, seat, words)
        return tree.root(board, secrets, seat, seat in _awaited(state.battle))

    def apply(self, state: State, seat: int, words: Words, act: Act) -> State:
        board = MutableBoard(self.book, state, act)
        action = actions.read(board, state.secrets[seat], seat, words)
        if action is None:
            raise UnfinishedAction
        action(board)
        return board.state()

    def default_action(self, state: State, seat: int) -> Words:
        battle = state.battle
        if battle.phase == "pick":
            return ("pick", characters(Board(self.book, battle), seat).options[0].token)
        if battle.pending:
            return ("decline",)
        if battle.phase == "open":
            return ("start",)
        return (quickest_way_on(battle) if battle.phase == "lock-in" else "end",)

    def table(self, state: State, seat: int | None) -> Table:
        return Table(state.battle, seat, _NO_SECRETS if seat is None else state.secrets[seat])

    def imagine(self, table: Table, rng: Random) -> State:
        """Other seats are taken to have left their standing orders alone."""
        battle = table.battle
        secrets = [table.secrets if seat == table.seat else _NO_SECRETS for seat in SEATS]
        for seat in battle.deciding:
            if battle.pending and seat != table.seat:
                found = reactions.openings(Board(self.book, battle), battle.pending, seat)
                secrets[seat] = Secrets(asked=tuple(opening.ability.id for opening in found))
        return State(battle, tuple(secrets))

    def describe(self, table: Table) -> str:
        return describe(self.book, table)

    def word(self, event: Event) -> str:
        if isinstance(event, summary.Summary):
            return summary.word(self.book, event)
        return wording.word(self.book, event)

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return summary.condense(self.book, events)

    def subjects(self, table: Table) -> Sequence[Subject]:
        return inspection.subjects(Board(self.book, table.battle))

    def inspect(self, table: Table, key: str) -> Sequence[str]:
        return inspection.inspect(Board(self.book, table.battle), table, key)

    def dangers(self, table: Table, seat: int, words: Words) -> Sequence[str]:
        return dangers(Board(self.book, table.battle), seat, words)

    def place(self, typed: str) -> str | None:
        name = "".join(split_words(typed))
        return name if name in BY_NAME else None


def _awaited(battle: Battle) -> tuple[int, ...]:
    if battle.phase == "pick":
        return tuple(seat for seat in SEATS if not battle.fighters[seat].character)
    if battle.phase == "open":
        return tuple(sorted(battle.to_play))
    return battle.deciding or (battle.mover,)
