"""Choosing a pack: as a command's `pack` option, or from a menu."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.service.packs import finding, pinning
from bot.service.packs.finding import Listed
from bot.values import Pace, PackVersion, Terms
from cogs.ui import wording
from cogs.ui.interaction import Request, suggesting
from cogs.ui.screen import Choice
from engine.core.packs.names import key_of
from engine.registry import find_game

PACK = "pack"
"""The key of a menu's `key=value`."""


async def suggestions(
    request: Request, typed: str, game: str | None = None, *, playable: bool = True
) -> list[tuple[str, str]]:
    packs = await request.app.read(finding.listed, request.guild_id, game, playable=playable)
    return [(pack.name, pack.name) for pack in packs if key_of(typed) in key_of(pack.name)]


@suggesting
async def suggest_packs(request: Request, typed: str) -> list[tuple[str, str]]:
    """This server's; and if the command names a game, only that game's."""
    return await suggestions(request, typed, request.interaction.namespace.game or None)


async def named_pack(request: Request, typed: str | None, game_id: str | None) -> PackVersion | None:
    """Its newest version; None if no pack is named."""
    if not (typed and typed.strip()):
        return None
    if not request.guild_id:
        raise Refusal("A pack belongs to a server, so ask in that server.")
    pack = await request.app.read(finding.find, request.guild_id, typed)
    if game_id:
        pinning.require_game(pack, find_game(game_id))
    return pack


async def typed_terms(
    request: Request, game_id: str, pace: str | None, rated: bool | None, pack_name: str | None
) -> Terms:
    """From the options that /play and /league create share."""
    venue, pack = request.venue, await named_pack(request, pack_name, game_id)
    if pack and rated:
        raise Refusal(
            "A match with a pack cannot be rated: ratings are for the standard game. Leave out “rated”."
        )
    return Terms(
        find_game(game_id), venue, pace=Pace(pace) if pace else None, friendly=rated is False, pack=pack
    )


def choices(packs: Sequence[Listed], in_use: PackVersion | None) -> list[Choice]:
    """First what is in use, which changes nothing. Empty where there is nothing else."""
    others = [
        Choice(wording.pack_label(each), f"{PACK}={each.id}", each.about)
        for each in packs
        if in_use is None or (each.name, each.number) != (in_use.name, in_use.number)
    ]
    standard = Choice("No pack", f"{PACK}={pinning.NO_PACK}", "The standard game.")
    if in_use:
        return [Choice(wording.pack_label(in_use), f"{PACK}="), standard, *others]
    return [standard, *others] if others else []


def take_choice(wanted: dict[str, str]) -> int | None:
    """Removes it from what was picked."""
    picked = wanted.pop(PACK, "")
    return int(picked) if picked else None
