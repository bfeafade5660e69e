"""Playing on in the imagination: made-up dice and cards, and no log."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from engine.core.act import Act
from engine.core.contract import Option, Step, Words
from engine.core.edition import Edition
from engine.core.game import Game


def verbs(game: Game, root: Step) -> tuple[Option, ...]:
    """The options at the root that are worth a computer's while."""
    aside = game.aside and game.aside.verb
    return tuple([each for each in root.options if each.token not in game.compounds and each.token != aside])


def random_action(game: Game, choices: Callable[[Words], Step], rng: Random) -> Words:
    """Walk the tree of choices at random, leaving asides and compound actions alone."""
    words: Words = ()
    options = verbs(game, choices(words))
    while True:
        option = rng.choice(options)
        words = (*words, option.token)
        if option.final:
            return words
        step = choices(words)
        options = step.options
        if step.complete and rng.randrange(len(options) + 1) == 0:
            return words


class Playout:
    """An imagined match. Two with the same `luck` meet the same dice, as far as they can."""

    def __init__(self, edition: Edition, state: Any, luck: int) -> None:
        self.edition, self.state, self.luck = edition, state, luck
        self.status = edition.rules.status(state)
        self.rng = Random(luck)
        self.work = 0
        """How many decisions have been made."""
        self._dice: dict[tuple[int, str], Random] = {}

    @classmethod
    def imagined(cls, edition: Edition, table: Any, rng: Random) -> "Playout":
        """From a state that the table could have come from."""
        return cls(edition, edition.rules.imagine(table, rng), rng.getrandbits(48))

    def play(self, seat: int, plan: Sequence[Words]) -> None:
        """Play the first action, and the rest for as long as nothing unforeseen has happened."""
        rules, turn = self.edition.rules, self.status.turn
        self.work += 1
        for words in plan:
            # Each turn and verb has dice of its own, so that one more roll does not shift all later luck.
            if (turn, words[0]) not in self._dice:
                self._dice[turn, words[0]] = Random(f"{self.luck} {turn} {words[0]}")
            act = Act.imagined(self._dice[turn, words[0]])
            self.state = rules.apply(self.state, seat, words, act)
            self.status = rules.status(self.state)
            if act.sealed or self.status.turn != turn or seat not in self.status.waiting_on:
                break

    def random_action(self, seat: int) -> Words:
        choices = partial(self.edition.rules.choices, self.state, seat)
        return random_action(self.edition.game, choices, self.rng)

    def wander(self) -> None:
        seat = self.status.waiting_on[0]
        self.play(seat, (self.random_action(seat),))

    def result(self, seat: int) -> float:
        """1 for a win, 0 for a loss, and a half for a draw or a match that is not over."""
        outcome = self.status.outcome
        return float(seat in outcome.winners) if outcome and outcome.winners else 0.5
