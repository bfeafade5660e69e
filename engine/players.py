"""Computer players. They are handed a view, so they cannot see hidden cards or the match's dice."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from engine.contract import Step, Words
from engine.edition import Edition
from engine.game import Advice, Game
from engine.match import Match

LEVELS = ("random", "easy", "normal", "hard")


def random_action(game: Game, choices: Callable[[Words], Step], rng: Random) -> Words:
    """Walk the tree of choices at random, leaving asides alone."""
    words: Words = ()
    options = choices(words).options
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


def advise(edition: Edition, level: str, seat: int, table: Any, rng: Random) -> Advice:
    """What a player of this level would do in an awaited seat."""
    rules = edition.rules
    if level == "random":
        choices = partial(rules.choices, rules.imagine(table, rng), seat)
        return Advice(random_action(edition.game, choices, rng))
    return edition.game.players[level](rules, table, rng)


def follow(match: Match, seat: int, advice: Advice) -> Match:
    """Play the advice, and its plan for as long as nothing unforeseen can have happened."""
    match = match.play_words(seat, advice.words)
    for words in advice.then:
        if not match.can_undo(seat):
            break
        match = match.play_words(seat, words)
    return match


def play_as(level: str, match: Match, seat: int, rng: Random) -> Match:
    """Advise an awaited seat, and follow that advice."""
    return follow(match, seat, advise(match.edition, level, seat, match.view(seat).table, rng))
