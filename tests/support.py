"""Helpers for tests of any game."""

from functools import partial
from pathlib import Path
from random import Random

from engine import Match
from engine.core.act import Act
from engine.core.position import Position
from engine.play.players import random_action
from engine.registry import edition

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"


class LoadedDice:
    """Gives these faces, in order, and fails the test if the rules roll more."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        face = self.faces.pop(0)
        assert 1 <= face <= sides
        return face


def loaded(*faces):
    return Act(LoadedDice(*faces))


def match_at(game, state, options=None, seed=b"test"):
    """A match that stands at a position made by hand."""
    return Match(edition(game, options), seed, Position(state, 0), None)


def random_play(game, seed, options=None):
    """Every position of a match played at random, from the first to the last."""
    rng = Random(seed)
    match = Match.new(game, f"seed {seed}".encode(), options, plain=True)
    yield match
    while not match.outcome:
        seat = rng.choice(match.waiting_on)
        match = match.play_words(seat, random_action(match.edition.game, partial(match.choices, seat), rng))
        yield match
