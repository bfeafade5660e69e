"""Defaults that make a game with nothing hidden cheap to write."""

from abc import abstractmethod
from collections.abc import Mapping
from random import Random
from typing import ClassVar

from engine.core.act import Act
from engine.core.contract import C, IllegalAction, Option, Place, Rules, S, Step, UnfinishedAction, Words
from engine.core.notation import Vocabulary
from engine.core.words import listed, quoted

_MOST_NAMED = 12


class OpenRules(Rules[C, S, S]):
    """Rules under which everyone may know the whole state."""

    seat_roles: ClassVar[tuple[str, ...]] = ("", "")
    """One for each seat."""
    vocabulary: ClassVar[Vocabulary] = Vocabulary()

    def table(self, state: S, seat: int | None) -> S:
        return state

    def imagine(self, table: S, rng: Random) -> S:
        return table

    def roles(self, state: S) -> tuple[str, ...]:
        return self.seat_roles

    def parse(self, state: S, seat: int, text: str) -> Words:
        return self.vocabulary.parse(text)

    def default_action(self, state: S, seat: int) -> Words:
        """The option that ends the turn where there is one, and otherwise the first at each step."""
        words: Words = ()
        while not (step := self.choices(state, seat, words)).complete:
            option = next((option for option in step.options if option.place is Place.END), step.options[0])
            words = (*words, option.token)
        return words


class ListedRules(OpenRules[C, S]):
    """Open rules that can list every legal action. The tree and the refusals are made from that."""

    prompts: ClassVar[Mapping[str, str]] = {}
    """For each verb, the question that follows it."""

    @abstractmethod
    def actions(self, state: S, seat: int) -> Mapping[Words, str]:
        """Each legal action, in lower case, with the label of its last choice. None begins another."""

    @abstractmethod
    def after(self, state: S, seat: int, words: Words, act: Act) -> S:
        """The state after one of the `actions`."""

    def choices(self, state: S, seat: int, words: Words) -> Step:
        actions, depth = self.actions(state, seat), len(words)
        if words in actions:
            return Step(complete=True)
        options = {}
        for action, label in actions.items():
            if action[:depth] == words:
                token, is_last = action[depth], len(action) == depth + 1
                options[token] = Option(token, label if is_last else token.capitalize(), final=is_last)
        if words and not options:
            raise self._refusal(state, seat, words)
        prompt = self.prompts.get(words[0], "Which one?") if words else "What will you do?"
        return Step(tuple(options.values()), prompt=prompt)

    def apply(self, state: S, seat: int, words: Words, act: Act) -> S:
        if not self.choices(state, seat, words).complete:
            raise UnfinishedAction
        return self.after(state, seat, words, act)

    def _refusal(self, state: S, seat: int, words: Words) -> IllegalAction:
        # Where an earlier word is the wrong one, this raises its refusal instead.
        tokens = [option.token for option in self.choices(state, seat, words[:-1]).options]
        if not tokens:
            return IllegalAction(f"Nothing can follow {quoted(' '.join(words[:-1]))}.")
        offered = f" Choose {listed(tokens, 'or')}." if len(tokens) <= _MOST_NAMED else ""
        return IllegalAction(f"{quoted(words[-1])} cannot be chosen now.{offered}")
