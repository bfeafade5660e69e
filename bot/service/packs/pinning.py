"""The version of a pack that a match or a league keeps for itself, whatever is uploaded or removed."""

from collections.abc import Mapping

from bot.errors import Refusal
from bot.service import contents
from bot.service.packs import finding
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow
from bot.values import PackVersion, Stage, content_of
from engine.core.game import Game
from engine.core.options import Preset
from engine.core.words import quoted
from engine.registry import find_game

NO_PACK = 0
"""In place of a version's id."""


def pinned(tx: Transaction, row: MatchRow | LeagueRow) -> PackVersion | None:
    if not (row.pack_name and row.pack_version and row.content_hash):
        return None
    # Only lobbies and leagues tell the length, and every press in a match comes through here.
    tells_length = isinstance(row, LeagueRow) or row.stage is Stage.LOBBY
    turns = finding.usual_turns(tx, row.guild_id, row.content_hash) if tells_length else None
    content = contents.read(tx, row.content_hash)
    return PackVersion(row.game, row.pack_name, row.pack_version, row.content_hash, content, turns)


def pin(tx: Transaction, row: MatchRow | LeagueRow, pack: PackVersion | None) -> None:
    if pack is None:
        row.pack_name = row.pack_version = row.content_hash = None
        return
    require_game(pack, find_game(row.game))
    # The pack may have been removed since it was looked up, and its content with it.
    row.content_hash = contents.keep(tx, pack.content_json)
    row.pack_name, row.pack_version = pack.name, pack.number


def require_game(pack: PackVersion, game: Game) -> None:
    if pack.game != game.id:
        raise Refusal(f"{quoted(pack.name)} is a pack for {find_game(pack.game).name}, not for {game.name}.")


def chosen(tx: Transaction, row: MatchRow | LeagueRow, version_id: int | None) -> PackVersion | None:
    """The server's version with this id; without one, the row's own."""
    if version_id is None:
        return pinned(tx, row)
    if version_id == NO_PACK:
        return None
    pack = finding.find_by_id(tx, row.guild_id, version_id)
    require_game(pack, find_game(row.game))
    return pack


def settle_options(
    game: Game, options: Mapping[str, str], before: PackVersion | None, after: PackVersion | None
) -> dict[str, str]:
    """Where the pack changes, so does what it recommended, and what only it offered, such as its map."""
    if before != after:
        was, now = (game.recommended_for(content_of(pack)) for pack in (before, after))
        lost = (_offered(game, before) - _offered(game, after)) | was.items()
        options = now | dict(options.items() - lost)
    try:
        return game.settle_options(options, content_of(after))
    except ValueError as error:
        raise Refusal(str(error)) from error


def preset_options(game: Game, preset: Preset, pack: PackVersion | None) -> dict[str, str]:
    """With whatever the pack recommends in place of the usual."""
    return settle_options(game, game.settle_options(preset.options), None, pack)


def _offered(game: Game, pack: PackVersion | None) -> set[tuple[str, str]]:
    return {
        (option.key, value.key) for option in game.options_for(content_of(pack)) for value in option.values
    }
