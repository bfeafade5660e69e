"""The games that Longtable hosts."""

from functools import cache
from importlib import import_module

from engine.core.game import Game, slug

GAMES = {
    "soul-gems": "engine.soul_gems",
    "whisperer": "engine.whisperer",
    "cataclysm": "engine.cataclysm",
}


def find_game(name: str) -> Game:
    if slug(name) not in GAMES:
        raise ValueError(f"There is no game {name!r}; choose from {', '.join(GAMES)}.")
    return _load(slug(name))


def all_games() -> list[Game]:
    return [_load(game_id) for game_id in GAMES]


@cache
def _load(game_id: str) -> Game:
    game: Game = import_module(GAMES[game_id]).GAME
    return game
