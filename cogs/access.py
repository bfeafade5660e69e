"""Which matches a person may look at or act in, from where they are."""

import re

import discord

from bot.errors import Refusal
from bot.service import guilds
from bot.service.stored import Stored, load
from cogs.call import Call
from engine.words import whole_number


def may_see(call: Call, stored: Stored) -> bool:
    """Whether a command here may show the match: it is this server's, and they can read its channel."""
    row, guild, user = stored.row, call.interaction.guild, call.interaction.user
    if row.guild_id != call.guild_id:
        return False
    if (
        stored.seats_of(call.user_id)
        or call.is_moderator
        or call.channel_id in (row.place_id, row.channel_id, row.lobby_channel_id)
    ):
        return True
    channel = guild.get_channel_or_thread(row.channel_id) if guild else None
    if channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
        return False
    return isinstance(user, discord.Member) and channel.permissions_for(user).view_channel


async def named_match(call: Call, typed: str) -> Stored:
    """The match whose number was typed, as "12" or "#12"."""
    number = whole_number(next(iter(re.findall(r"#\s*(\d+)", typed)), typed.strip()), 15)
    if number is None:
        raise Refusal("Give the match by its number, such as 12. /matches lists them.")
    missing = Refusal(f"There is no match #{number} that you can see in this server.")
    try:
        stored = await call.app.read(load, number)
    except Refusal:
        raise missing from None
    if not may_see(call, stored):
        raise missing
    return stored


async def pressed_match(call: Call, match_id: int) -> Stored:
    """The match of a control, however old. From another server, only its players may press."""
    stored = await call.app.read(load, match_id)
    row = stored.row
    involved = any(call.user_id in (seat.user_id, seat.offered_to) for seat in stored.seats)
    if row.guild_id == call.guild_id:
        seen = involved or may_see(call, stored)
        if not (seen or await call.app.read(guilds.is_revealed_in, match_id, call.channel_id)):
            raise Refusal(f"You cannot see the channel that match #{match_id} is played in.")
    elif not involved:
        raise Refusal(f"You do not hold a seat in match #{match_id}.")
    elif call.bot.get_guild(row.guild_id) is None:
        raise Refusal(f"I am no longer in the server that match #{match_id} is played in.")
    elif not await member(call, row.guild_id, call.user_id):
        raise Refusal(f"You are no longer a member of the server that match #{match_id} is played in.")
    call.about = stored
    return stored


def can_read(user: discord.Member, channel_id: int) -> bool:
    """False only where the cache shows that they cannot."""
    channel = user.guild.get_channel_or_thread(channel_id)
    return channel is None or channel.permissions_for(user).view_channel


async def member(call: Call, guild_id: int, user_id: int) -> discord.Member | None:
    """Asked of Discord each time, since without the members intent no cache hears of a ban."""
    guild = call.bot.get_guild(guild_id)
    if guild is None:
        return None
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        return None
    except discord.HTTPException as error:
        raise Refusal("Discord cannot say who is in that server just now. Try again shortly.") from error
