"""Computer players. They are handed a view, so they cannot see hidden cards or the match's dice."""

from functools import partial
from random import Random
from typing import Any, Final, Literal

from engine.core.edition import Edition
from engine.core.game import Advice, Level
from engine.play.playout import random_action
from engine.play.search import search

__all__ = ["MOST_DECISIONS", "PLAYERS", "QUICK", "SEARCH", "Player", "advise", "random_action"]

SEARCH: Final = "search"
"""The general search at full strength: a second opinion for simulations, which no lobby offers."""
QUICK: Final = "quick"
"""`normal`, with its longest searches cut short where the game has a way to. It plays a pack's trial."""
Player = Level | Literal["search", "quick"]
PLAYERS: tuple[Player, ...] = (*Level, SEARCH, QUICK)

MOST_DECISIONS = 300
"""In one turn, after which the computer ends it. A pack may offer a free action without end."""


def advise(edition: Edition, level: Player, seat: int, table: Any, rng: Random) -> Advice:
    """What a player of this level would do in an awaited seat. The search plays a level that a game lacks."""
    rules, players = edition.rules, edition.game.players
    if level == QUICK:
        if quick := edition.game.quick_player:
            return quick(rules, table, rng)
        level = Level.NORMAL
    if level == Level.RANDOM:
        choices = partial(rules.choices, rules.imagine(table, rng), seat)
        return Advice(random_action(edition.game, choices, rng))
    if level != SEARCH and level in players:
        return players[level](rules, table, rng)
    return search(edition, Level.HARD if level == SEARCH else Level(level), seat, table, rng)
