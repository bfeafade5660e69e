"""Challenge, on a member's right-click menu."""

import discord
from discord import app_commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.values import Terms
from cogs.play.commands import challenge
from cogs.ui import access, wording
from cogs.ui.controls import Control
from cogs.ui.interaction import Interaction, Request, person
from cogs.ui.routing import handles
from cogs.ui.screen import MAIN, Button, Screen, button_rows
from engine.registry import all_games, find_game


class Challenge(Control, frozen=True, tag="challenge"):
    opponent: int
    game: str


@handles(Challenge)
async def _challenge(request: Request, control: Challenge) -> None:
    terms = Terms(find_game(control.game), request.venue)
    opponent = await access.member(request, request.guild_id, control.opponent)
    if opponent is None:
        raise Refusal("That player is no longer in this server.")
    await challenge(request, terms, opponent, None)


async def _offer_games(request: Request, member: discord.Member) -> None:
    opponent = person(member)
    if opponent.id == request.user_id:
        raise Refusal("You cannot challenge yourself. /seek finds an opponent.")
    games = button_rows(Button(game.name, Challenge(opponent.id, game.id), MAIN) for game in all_games())
    await request.tell(Screen(f"Challenge {wording.name(opponent.name)} to which game?", games))


async def setup(bot: Longtable) -> None:
    @bot.tree.context_menu(name="Challenge")
    @app_commands.guild_only()
    async def on_member(interaction: Interaction, member: discord.Member) -> None:
        request = Request(interaction)
        await request.run(lambda: _offer_games(request, member))
