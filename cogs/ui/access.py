"""Which matches a person may look at or act in, from where they are."""

import re
from collections.abc import Set

import discord

from bot.errors import Refusal
from bot.service import questions, servers
from bot.service.matches.info import Home, MatchInfo, look_up
from bot.service.posts import watching
from cogs.ui import permissions
from cogs.ui.interaction import Request
from engine.core.words import whole_number


class Outsider(Refusal):
    """The person, or the bot, is no longer in the match's server."""


def may_see(request: Request, match: MatchInfo) -> bool:
    """Whether a command here may show the match: it is this server's, and they can read its channel."""
    home = match.home
    if home.guild_id != request.guild_id:
        return False
    here = request.channel_id in (home.place_id, home.channel_id, match.lobby_channel_id)
    if here or match.seats_of(request.user_id) or request.is_moderator:
        return True
    return can_read(request, home)


def can_read(request: Request, home: Home) -> bool:
    user, channel = request.interaction.user, permissions.public_channel(request.interaction.guild, home)
    return (
        channel is not None
        and isinstance(user, discord.Member)
        and channel.permissions_for(user).view_channel
    )


async def named_match(request: Request, typed: str) -> MatchInfo:
    """The match whose number was typed, as "12" or "#12"."""
    number = whole_number(next(iter(re.findall(r"#\s*(\d+)", typed)), typed.strip()), 15)
    if number is None:
        raise Refusal("Give the match by its number, such as 12. /matches lists them.")
    missing = Refusal(f"There is no match #{number} that you can see in this server.")
    try:
        match = await request.app.read(look_up, number)
    except Refusal:
        raise missing from None
    if not may_see(request, match):
        raise missing
    return match


async def pressed_match(request: Request, match_id: int) -> MatchInfo:
    """The match of a control, however old. From another server, only its players may press."""
    read, known = request.app.read, request.about
    match = known if known and known.id == match_id else await read(look_up, match_id)
    here = match.home.guild_id == request.guild_id
    if not (here and may_see(request, match)):
        involved = bool(match.seats_of(request.user_id)) or await read(
            questions.is_offered_a_seat, match_id, request.user_id
        )
        if here and not (involved or await read(watching.is_revealed_in, match_id, request.channel_id)):
            raise Refusal(f"You cannot see the channel that match #{match_id} is played in.")
        if not (here or involved):
            raise Refusal(f"You do not hold a seat in match #{match_id}.")
        if not here:
            await require_member(request, match.home.guild_id, match_id)
    request.about = match
    return match


async def require_member(request: Request, guild_id: int, match_id: int) -> None:
    if request.bot.get_guild(guild_id) is None:
        raise Outsider(
            f"I am no longer in the server that match #{match_id} is played in. /turns lets you leave it."
        )
    if not await member(request, guild_id, request.user_id):
        raise Outsider(f"You are no longer a member of the server that match #{match_id} is played in.")


async def member(request: Request, guild_id: int, user_id: int) -> discord.Member | None:
    """Asked of Discord each time, since without the members intent no cache hears of a ban."""
    guild = request.bot.get_guild(guild_id)
    if guild is None:
        return None
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        return None
    except discord.HTTPException as error:
        raise Refusal("Discord cannot say who is in that server just now. Try again shortly.") from error


async def require_readers(request: Request, people: Set[int]) -> None:
    """Before a match is put here: its pings would never reach someone who cannot read the channel."""
    venue = request.venue
    for user_id in people - {request.user_id}:
        if found := await member(request, venue.guild_id, user_id):
            permissions.require_reader(found, venue.parent_id or venue.channel_id, "this channel")


async def is_organiser(request: Request) -> bool:
    user, settings = request.interaction.user, await request.app.read(servers.settings, request.guild_id)
    roles = [role.id for role in user.roles] if isinstance(user, discord.Member) else []
    return request.is_moderator or settings.organiser_role_id in roles


async def require_organiser(request: Request) -> None:
    if not await is_organiser(request):
        raise Refusal(
            "That is for organisers: people with Manage Server, or the role that /admin organisers names."
        )


def require_moderator(request: Request, match: MatchInfo | None = None) -> None:
    if not request.is_moderator or (match and match.home.guild_id != request.guild_id):
        raise Refusal("That needs the Manage Server permission.")
