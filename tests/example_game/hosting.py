"""For tests only: a real game has a line in each registry instead."""

import sys
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest

from engine.registry import GAMES
from images.registry import PAINTERS
from tests.example_game import GAME


@contextmanager
def registered(copies=1):
    """Host Orchard, and any further copies as orchard-2 and so on, in this process. Gives the games."""
    games = [GAME, *map(_copy, range(2, copies + 1))]
    with pytest.MonkeyPatch.context() as patch:
        for game in games:
            patch.setitem(sys.modules, game.id, SimpleNamespace(GAME=game))
            patch.setitem(GAMES, game.id, game.id)
            patch.setitem(PAINTERS, game.id, "tests.example_game.painter")
        yield games


@cache
def _copy(number):
    return replace(GAME, id=f"{GAME.id}-{number}", name=f"{GAME.name} {number}")
