"""Positions to measure with."""

from collections.abc import Iterator
from itertools import count
from random import Random

from engine import Match
from engine.core.contract import Words
from engine.core.game import Level
from engine.play.simulation import play_as


def any_action(match: Match, rng: Random) -> tuple[int, Words]:
    """By a random walk of the public tree, in which assaults and other compound actions take their turn."""
    seat, game = match.waiting_on[0], match.edition.game
    words: Words = ()
    while True:
        step = match.choices(seat, words)
        options = [each for each in step.options if not game.is_aside((*words, each.token))]
        if step.complete and rng.randrange(len(options) + 1) == 0:
            return seat, words
        words = (*words, rng.choice(options).token)


def played_to(match: Match, turn: int, rng: Random) -> Match:
    """Between easy players, to the start of that turn or to just before the end."""
    while match.turn < turn:
        after = play_as(Level.EASY, match, match.waiting_on[0], rng)
        if after.outcome:
            break
        match = after
    return match


def unrelated(game: str) -> Iterator[Match]:
    """One position from each of match after match, as a bot that hosts many meets them."""
    for number in count():
        match, rng = Match.new(game, b"bench %d" % number), Random(number)
        yield played_to(match, rng.randint(1, match.edition.game.usual_turns * len(match.seats)), rng)
