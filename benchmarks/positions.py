"""Positions to measure with."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

from engine import Match
from engine.core.contract import Words
from engine.core.game import Level
from engine.play.players import random_action
from engine.play.simulation import play_as


def any_action(match: Match, rng: Random) -> tuple[int, Words]:
    seat = match.waiting_on[0]
    return seat, random_action(match.edition.game, partial(match.choices, seat), rng)


def easy_play(game: str) -> Iterator[Match]:
    """The position after every action of match after match between easy players."""
    for number in count():
        match, rng = Match.new(game, b"bench %d" % number), Random(number)
        while not match.outcome:
            seat = match.waiting_on[0]
            match = play_as(Level.EASY, match, seat, rng)
            yield match


def turn_starts(game: str) -> Iterator[Match]:
    turn = 0
    for match in easy_play(game):
        if match.turn not in (0, turn):
            yield match
        turn = match.turn
