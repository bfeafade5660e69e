"""The games that Longtable hosts."""

import copyreg
from collections.abc import Mapping
from functools import cache, partial
from importlib import import_module

from engine.core.edition import Edition, edition_of
from engine.core.game import Game, slug
from engine.core.packs import reading

GAMES = {
    "soul-gems": "engine.soul_gems",
    "whisperer": "engine.whisperer",
    "cataclysm": "engine.cataclysm",
}


def find_game(name: str) -> Game:
    if slug(name) not in GAMES:
        raise ValueError(f"There is no game {name!r}; choose from {', '.join(GAMES)}.")
    return _load(slug(name))


def edition(
    name: str,
    options: Mapping[str, str] | None = None,
    content: str | None = None,
    version: int | None = None,
) -> Edition:
    """As `edition_of`, for the game of this name."""
    return edition_of(find_game(name), options, content, version)


def recommended(name: str) -> dict[str, str]:
    """The options that a lobby starts with."""
    return find_game(name).recommended_for(None)


def read_pack(data: bytes) -> reading.Pack:
    """The pack in a file, or BadPack with all that is wrong with it."""
    return reading.read_pack(data, {game_id: partial(_load, game_id) for game_id in GAMES})


def all_games() -> list[Game]:
    return [_load(game_id) for game_id in GAMES]


@cache
def _load(game_id: str) -> Game:
    game: Game = import_module(GAMES[game_id]).GAME
    return game


# A game crosses to another process by name, so that it is the same object as that process's own.
copyreg.pickle(Game, lambda game: (find_game, (game.id,)))
