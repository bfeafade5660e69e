"""A game with its content, options and rules version fixed: what a match is pinned to."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import msgspec

from engine.core.contract import AnyRules
from engine.core.game import Game, pack_of


class UnknownRules(ValueError):
    """The message names the version, and the newest that can be played."""


def canonical_json(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()


def content_hash(content_json: str) -> str:
    return hashlib.sha256(content_json.encode()).hexdigest()


@dataclass(frozen=True, eq=False)
class Edition:
    game: Game
    options: Mapping[str, str]
    content_json: str
    content_hash: str
    rules: AnyRules

    @property
    def content(self) -> Any:
        return self.rules.content

    @property
    def pack(self) -> str:
        return pack_of(self.content)

    @property
    def has_model(self) -> bool:
        """Whether chances of winning can be told. A pack may have changed too much."""
        packs = self.game.packs if self.pack else None
        return self.game.model is not None and (packs is None or packs.keeps_model(self.content))

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process rebuilds it from its own cache, so the rules' tables never cross a pipe.
        return edition_of, (self.game, dict(self.options), self.content_json, self.rules.version)


def edition_of(
    game: Game, options: Mapping[str, str] | None, content: str | None, version: int | None
) -> Edition:
    """The edition with this content, given as JSON, and these rules; or else with today's."""
    version = game.rules_version if version is None else version
    if not 1 <= version <= game.rules_version:
        raise UnknownRules(
            f"version {version} of {game.name}, where this Longtable plays up to version {game.rules_version}"
        )
    content = content or _current_content(game)
    settled = tuple(game.settle_options(options, decoded_content(game, content)).items())
    return _edition(game, settled, content, version)


@cache
def standard_content(game: Game) -> Any:
    return game.content()


@cache
def _current_content(game: Game) -> str:
    return canonical_json(standard_content(game))


@lru_cache(maxsize=32)
def decoded_content(game: Game, content_json: str) -> Any:
    if game.content_type is None:
        return None
    # A match from before its game had any content was played with the type's defaults.
    return msgspec.json.decode("{}" if content_json == "null" else content_json, type=game.content_type)


@lru_cache(maxsize=64)
def _edition(game: Game, options: tuple[tuple[str, str], ...], content_json: str, version: int) -> Edition:
    rules = game.rules(decoded_content(game, content_json), dict(options), version)
    return Edition(game, dict(options), content_json, content_hash(content_json), rules)
