"""/admin. A server can show it to anyone, so every use checks the permission again."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.limits import EXPORTS
from bot.service import servers
from bot.service.dispatch import reach
from bot.service.leagues.export import server_rows
from bot.service.puzzles import daily
from bot.tournament import spreadsheet
from bot.values import Pace
from cogs.admin.moderating import Abort, Pause, Reseat, Resume
from cogs.admin.results import Decide
from cogs.admin.screens import server_settings
from cogs.match import seats
from cogs.ui import choices, permissions, wording
from cogs.ui.access import require_moderator
from cogs.ui.controls import MatchControl
from cogs.ui.interaction import Request, answered
from cogs.ui.match_option import match_option, run_on_match
from cogs.ui.screen import Screen


async def _configure(request: Request, **changes: object) -> None:
    require_moderator(request)
    await request.tell(
        server_settings(await request.app.write(servers.configure, request.guild_id, **changes))
    )


def _writable(channel: discord.TextChannel | None) -> int | None:
    if channel and (lost := permissions.missing(channel, permissions.IN_CHANNEL)):
        raise Refusal(f"I am missing {wording.listed(lost)} in that channel.")
    return channel.id if channel else None


async def _moderate(request: Request, typed: str | None, control_for: Callable[[int], MatchControl]) -> None:
    require_moderator(request)
    await run_on_match(request, typed, control_for)


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class Admin(
    commands.GroupCog, name="admin", description="Set Longtable up for this server, and moderate its matches."
):
    @app_commands.command(description="Choose where matches may be opened. With none listed, anywhere.")
    @app_commands.describe(
        allow="Add a channel to the list.", remove="Take one off it.", clear="Empty the list."
    )
    @answered
    async def channels(
        self,
        request: Request,
        allow: discord.TextChannel | discord.ForumChannel | None = None,
        remove: discord.TextChannel | discord.ForumChannel | None = None,
        clear: bool = False,
    ) -> None:
        require_moderator(request)
        added, removed = (channel.id if channel else None for channel in (allow, remove))
        settings = await request.app.write(servers.change_channels, request.guild_id, added, removed, clear)
        await request.tell(server_settings(settings))

    @app_commands.command(description="Whether new matches get a thread, or play in the channel.")
    @app_commands.describe(enabled="Give each match a thread.")
    @answered
    async def threads(self, request: Request, enabled: bool) -> None:
        await _configure(request, threads=enabled)

    @app_commands.command(description="The pace of matches that do not choose one.")
    @app_commands.describe(pace="Time for each turn, or a bank for the whole match.")
    @app_commands.choices(pace=choices.PACES)
    @answered
    async def pace(self, request: Request, pace: str) -> None:
        await _configure(request, pace=Pace(pace))

    @app_commands.command(description="Name a channel for open lobbies, seeks, starts and results.")
    @app_commands.describe(channel="Leave it out to have none.")
    @answered
    async def feed(self, request: Request, channel: discord.TextChannel | None = None) -> None:
        require_moderator(request)
        await _configure(request, feed_id=_writable(channel))

    @app_commands.command(description="Name a channel in which I post each day's puzzle.")
    @app_commands.describe(channel="Leave it out to have none.", game="Each in turn, unless you say.")
    @app_commands.choices(game=choices.PUZZLE_GAMES)
    @answered
    async def puzzles(
        self, request: Request, channel: discord.TextChannel | None = None, game: str | None = None
    ) -> None:
        require_moderator(request)
        if game and not channel:
            raise Refusal("Name the channel as well.")
        settings = await request.app.write(daily.subscribe, request.guild_id, _writable(channel), game)
        await request.tell(server_settings(settings))

    @app_commands.command(description="Name a role that a new seek pings, for members who opt in to it.")
    @app_commands.describe(
        role="Leave it out to have none.", hours="The least time between two pings. 6, unless you say."
    )
    @answered
    async def ping(
        self, request: Request, role: discord.Role | None = None, hours: app_commands.Range[int, 1, 168] = 6
    ) -> None:
        require_moderator(request)
        if role and role.is_default():
            raise Refusal("Everyone has that role. Name one that members choose to have.")
        if role and not (role.mentionable or request.interaction.app_permissions.mention_everyone):
            raise Refusal("I cannot ping that role. In its settings, allow anyone to mention it.")
        await _configure(request, ping_role_id=role.id if role else None, ping_hours=hours)

    @app_commands.command(description="Name a role whose holders may run leagues, as moderators may.")
    @app_commands.describe(role="Leave it out to have none.")
    @answered
    async def organisers(self, request: Request, role: discord.Role | None = None) -> None:
        await _configure(request, organiser_role_id=role.id if role else None)

    @app_commands.command(description="Download all of this server's results, for a spreadsheet.")
    @answered
    async def export(self, request: Request) -> None:
        require_moderator(request)
        request.app.spend(EXPORTS, request.user_id)
        rows = await request.app.read(server_rows, request.guild_id)
        files = await request.app.for_a_press(spreadsheet.as_file, "longtable-results", rows)
        await request.tell(Screen("A row for each seat of each finished match. Times are UTC.", files=files))

    @app_commands.command(description="Name any permission that I am missing.")
    @app_commands.describe(channel="Where. This channel, unless you say.")
    @answered
    async def check(self, request: Request, channel: discord.TextChannel | None = None) -> None:
        require_moderator(request)
        guild, venue = request.interaction.guild, request.venue
        target = channel or (guild.get_channel(venue.parent_id or venue.channel_id) if guild else None)
        if target is None:
            raise Refusal("I cannot see this channel: I am missing View Channel.")
        lost = permissions.missing(target, permissions.EVERYTHING)
        stuck = await request.app.write(reach.retry_server, request.guild_id)
        verdict = f"I am missing {wording.listed(lost)}" if lost else "I have every permission that I need"
        numbers = ", ".join(f"#{number}" for number in stuck[:50])
        retried = f"Posts are held up in {numbers}; I am trying them again." if stuck else ""
        optional = (
            ""
            if target.permissions_for(target.guild.me).create_private_threads
            else "Optional: with Create Private Threads, I give each team a thread of its own."
        )
        await request.tell(wording.stacked(f"{verdict} in {target.mention}.", optional, retried))

    @app_commands.command(description="Stop a match's clocks and play.")
    @match_option
    @answered
    async def pause(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Pause)

    @app_commands.command(description="Let a paused match go on.")
    @match_option
    @answered
    async def resume(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Resume)

    @app_commands.command(description="Call a match off, unrated. You are asked to confirm.")
    @match_option
    @answered
    async def abort(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Abort)

    @app_commands.command(description="End a match with a winner, or as a draw. You are asked which.")
    @match_option
    @answered
    async def decide(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Decide)

    @app_commands.command(description="Change a finished match's result, and put ratings right.")
    @match_option
    @answered
    async def correct(self, request: Request, match: str | None = None) -> None:
        await _moderate(request, match, Decide)

    @app_commands.command(description="Offer a seat to someone else, or hand it to the computer.")
    @app_commands.describe(
        seat="Its number, in the order that the match's first post names the players.",
        to="Who should take it. They must accept.",
        computer="Hand it to the computer instead. You are asked to confirm.",
    )
    @match_option
    @answered
    async def substitute(
        self,
        request: Request,
        seat: app_commands.Range[int, 1, 9],
        to: discord.Member | None = None,
        computer: bool = False,
        match: str | None = None,
    ) -> None:
        require_moderator(request)
        taker = seats.successor_id(to, computer)
        await run_on_match(request, match, lambda match_id: Reseat(match_id, seat, taker))


async def setup(bot: Longtable) -> None:
    await bot.add_cog(Admin())
