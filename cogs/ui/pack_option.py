"""Completing a command's `pack` option."""

from bot.service.packs import finding
from cogs.ui.interaction import Request, suggesting


@suggesting
async def suggest_packs(request: Request, typed: str) -> list[tuple[str, str]]:
    """This server's; and if the command names a game, only that game's."""
    game = request.interaction.namespace.game or None
    packs = await request.app.read(finding.listed, request.guild_id, game)
    return [(pack.name, pack.name) for pack in packs if finding.key_of(typed) in finding.key_of(pack.name)]
