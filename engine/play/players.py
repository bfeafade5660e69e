"""Computer players. They are handed a view, so they cannot see hidden cards or the match's dice."""

from functools import partial
from random import Random
from typing import Any, Final, Literal

from engine.core.edition import Edition
from engine.core.game import Advice, Level
from engine.play.playout import random_action
from engine.play.search import search

__all__ = ["PLAYERS", "SEARCH", "Player", "advise", "random_action"]

SEARCH: Final = "search"
"""The general search at full strength: a second opinion for simulations, which no lobby offers."""
Player = Level | Literal["search"]
PLAYERS: tuple[Player, ...] = (*Level, SEARCH)


def advise(edition: Edition, level: Player, seat: int, table: Any, rng: Random) -> Advice:
    """What a player of this level would do in an awaited seat. The search plays a level that a game lacks."""
    rules, players = edition.rules, edition.game.players
    if level == Level.RANDOM:
        choices = partial(rules.choices, rules.imagine(table, rng), seat)
        return Advice(random_action(edition.game, choices, rng))
    if level != SEARCH and level in players:
        return players[level](rules, table, rng)
    return search(edition, Level.HARD if level == SEARCH else Level(level), seat, table, rng)
