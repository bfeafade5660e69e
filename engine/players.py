"""Computer players. They are handed a view, so they cannot see hidden cards or the match's dice."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from engine.contract import Option, Step, Words
from engine.edition import Edition
from engine.game import Advice, Game, Level


def random_action(game: Game, choices: Callable[[Words], Step], rng: Random) -> Words:
    """Walk the tree of choices at random, leaving asides and compound actions alone."""
    words: Words = ()
    options: Sequence[Option] = [option for option in choices(words).options if not option.compound]
    if game.aside:
        options = tuple(option for option in options if option.token != game.aside.verb)
    while True:
        option = rng.choice(options)
        words = (*words, option.token)
        if option.final:
            return words
        step = choices(words)
        options = step.options
        if step.complete and rng.randrange(len(options) + 1) == 0:
            return words


def advise(edition: Edition, level: Level, seat: int, table: Any, rng: Random) -> Advice:
    """What a player of this level would do in an awaited seat."""
    rules = edition.rules
    if level not in edition.game.players:
        choices = partial(rules.choices, rules.imagine(table, rng), seat)
        return Advice(random_action(edition.game, choices, rng))
    return edition.game.players[level](rules, table, rng)
