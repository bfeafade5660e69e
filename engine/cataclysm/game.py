"""Cataclysm, as the engine's contract asks for it."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from engine.cataclysm import tree
from engine.cataclysm.content.grid import BY_NAME
from engine.cataclysm.content.schema import Content
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import actions, notation, reactions, turns
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.lock_in import quickest_way_on
from engine.cataclysm.rules.mutable_board import MutableBoard
from engine.cataclysm.rules.state import ENEMIES, HEROES, SEATS, VILLAIN, Battle, Secrets, State, Table
from engine.cataclysm.text import inspection, summary, wording
from engine.cataclysm.text.dangers import alarm, dangers
from engine.cataclysm.text.describe import describe
from engine.cataclysm.text.forecasts import forecast
from engine.cataclysm.text.lessons import lessons
from engine.cataclysm.tree.preparing import characters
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
    UnfinishedAction,
    Words,
)
from engine.core.events import Event
from engine.core.game import Lesson
from engine.core.summary import Summary
from engine.core.words import split_words

_NO_SECRETS = Secrets()


class Cataclysm(Rules[Content, State, Table]):
    def __init__(self, content: Content, options: Mapping[str, str], version: int) -> None:
        super().__init__(content, options, version)
        self.settings = Settings(content, options, version)

    def start(self, act: Act) -> State:
        return turns.opening(self.settings, act)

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
                (VILLAIN,), f"{self.settings.name(villain)} defeated all three Heroes.", "Heroes defeated"
            )
        if any(fighter.hp for fighter in battle.fighters):
            return Outcome(HEROES, f"The Heroes defeated {self.settings.name(villain)}.", "Villain defeated")
        return Outcome((), "The Cataclysm took both sides at once.", "both fell")

    def roles(self, state: State) -> tuple[str, ...]:
        return tuple(
            self.settings.name(fighter) if fighter.character else "Villain" if seat == VILLAIN else "Hero"
            for seat, fighter in enumerate(state.battle.fighters)
        )

    def parse(self, state: State, seat: int, text: str) -> Words:
        words, exact = notation.parse(self.settings, state.battle, seat, text), tuple(text.split())
        # A log must read back as it was played, even where Fire on Bolt spells Firebolt.
        return exact if words != exact and exact and self._is_action(state, seat, exact) else words

    def _is_action(self, state: State, seat: int, words: Words) -> bool:
        try:
            return bool(actions.read(Board(self.settings, state.battle), state.secrets[seat], seat, words))
        except IllegalAction:
            return False

    def choices(self, state: State, seat: int, words: Words) -> Step:
        board, secrets = Board(self.settings, state.battle), state.secrets[seat]
        if words:
            return tree.step(board, secrets, seat, words)
        return tree.root(board, secrets, seat, seat in _awaited(state.battle))

    def apply(self, state: State, seat: int, words: Words, act: Act) -> State:
        board = MutableBoard(self.settings, state, act)
        action = actions.read(board, state.secrets[seat], seat, words)
        if action is None:
            raise UnfinishedAction
        action(board)
        return board.state()

    def default_action(self, state: State, seat: int) -> Words:
        battle = state.battle
        if battle.phase == "pick":
            return ("pick", characters(Board(self.settings, battle), seat).options[0].token)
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
                found = reactions.openings(Board(self.settings, battle), battle.pending, seat)
                secrets[seat] = Secrets(asked=tuple(opening.ability.id for opening in found))
        return State(battle, tuple(secrets))

    def deal_unseen(self, state: State, seat: int, act: Act) -> State:
        """The enemy's standing orders are forgotten."""
        secrets = (
            replace(own, orders=()) if each in ENEMIES[seat] else own
            for each, own in enumerate(state.secrets)
        )
        return State(state.battle, tuple(secrets))

    def describe(self, table: Table) -> str:
        return describe(self.settings, table)

    def word(self, event: Event) -> str:
        if isinstance(event, Summary):
            return summary.word(self.settings, event)
        return wording.word(self.settings, event)

    def condense(self, events: Sequence[Event]) -> Sequence[Event]:
        return summary.condense(self.settings, events)

    def subjects(self, table: Table) -> Sequence[Subject]:
        return inspection.subjects(Board(self.settings, table.battle))

    def inspect(self, table: Table, key: str) -> Sequence[str]:
        return inspection.inspect(Board(self.settings, table.battle), table, key)

    def dangers(self, table: Table, seat: int, words: Words) -> Sequence[str]:
        return dangers(Board(self.settings, table.battle), seat, words)

    def forecast(self, table: Table, seat: int, words: Words, option: Option) -> Forecast:
        return forecast(Board(self.settings, table.battle), table.secrets, seat, (*words, option.token))

    def lessons(self, table: Table, words: Words) -> list[Lesson]:
        return lessons(Board(self.settings, table.battle), table, words)

    def alarm(self, table: Table, seat: int, words: Words) -> str:
        return alarm(Board(self.settings, table.battle), seat, words)

    def place(self, typed: str) -> str | None:
        name = "".join(split_words(typed))
        return name if name in BY_NAME else None


def _awaited(battle: Battle) -> tuple[int, ...]:
    if battle.phase == "pick":
        return tuple(seat for seat in SEATS if not battle.fighters[seat].character)
    if battle.phase == "open":
        return tuple(sorted(battle.to_play))
    return battle.deciding or (battle.mover,)
