"""The subcommands of /match."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.limits import ANNOUNCEMENTS
from bot.service.matches.info import MatchInfo
from bot.service.turns import timeouts
from cogs.match import draws, history, replay, review, seats  # noqa: F401 (importing registers their controls)
from cogs.ui import links
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request, answered
from cogs.ui.match_option import match_option, run_on_match
from cogs.ui.routing import handles_match
from engine.core.words import counted

MAX_EXTENSION = 168


class Extend(MatchControl, frozen=True, tag="extend"):
    hours: int


@handles_match(Extend)
async def _extend(request: Request, control: Extend, match: MatchInfo) -> None:
    request.app.spend(ANNOUNCEMENTS, request.user_id)
    await request.app.write(timeouts.extend, match.id, request.person, control.hours)
    await request.show(f"You have given {counted(control.hours, 'more hour')}.")


@app_commands.guild_only()
class Match(commands.GroupCog, name="match", description="Undo, resign, look back and more."):
    @app_commands.command(
        description="Take back your last action this turn, if nothing was rolled or revealed."
    )
    @match_option
    @answered
    async def undo(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, links.Undo)

    @app_commands.command(description="Give up the match. You are asked to confirm.")
    @match_option
    @answered
    async def resign(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, links.Resign)

    @app_commands.command(description="Offer a draw, or agree to one.")
    @match_option
    @answered
    async def draw(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, links.Draw)

    @app_commands.command(description="Read everything that has happened.")
    @match_option
    @answered
    async def log(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, links.Log)

    @app_commands.command(description="Step through the match, or watch it animated.")
    @match_option
    @answered
    async def replay(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, links.Replay)

    @app_commands.command(description="Go over a finished match: choices, luck and mistakes.")
    @match_option
    @answered
    async def review(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, links.Review, finished=True)

    @app_commands.command(description="Download the match's record.")
    @match_option
    @answered
    async def export(self, request: Request, match: str | None = None) -> None:
        await run_on_match(request, match, history.Export)

    @app_commands.command(description="Give your opponent more time for this turn.")
    @app_commands.describe(hours="How many more hours. 24, unless you say.")
    @match_option
    @answered
    async def extend(
        self,
        request: Request,
        hours: app_commands.Range[int, 1, MAX_EXTENSION] = 24,
        match: str | None = None,
    ) -> None:
        await run_on_match(request, match, lambda match_id: Extend(match_id, hours))

    @app_commands.command(description="Hand your seat to someone else, or to the computer.")
    @app_commands.describe(
        to="Who should take it. They must accept.",
        computer="Hand it to the computer instead. You are asked to confirm.",
        seat="Which seat, if you hold several, or its player has left the server.",
    )
    @match_option
    @answered
    async def substitute(
        self,
        request: Request,
        to: discord.Member | None = None,
        computer: bool = False,
        seat: app_commands.Range[int, 1, 9] | None = None,
        match: str | None = None,
    ) -> None:
        taker = seats.successor_id(to, computer)
        await run_on_match(request, match, lambda match_id: seats.Substitute(match_id, taker, seat or 0))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Match())
