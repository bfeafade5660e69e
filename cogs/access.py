"""Which matches a person may look at or act in, from where they are."""

import discord

from bot.errors import Refusal
from bot.service import delivery
from bot.service.stored import Stored, load
from bot.store.tables import LIVE
from cogs.call import Call


def may_see(call: Call, stored: Stored) -> bool:
    """Whether a command here may show the match: it is this server's, and they can read its channel."""
    row, guild, user = stored.row, call.interaction.guild, call.interaction.user
    if row.guild_id != call.guild_id:
        return False
    if (
        stored.seats_of(call.user_id)
        or call.is_moderator
        or call.channel_id in (row.place_id, row.channel_id)
    ):
        return True
    channel = guild.get_channel_or_thread(row.channel_id) if guild else None
    if channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
        return False
    return isinstance(user, discord.Member) and channel.permissions_for(user).view_channel


async def named_match(call: Call, typed: str) -> Stored:
    """The match whose number was typed, as "12" or "#12"."""
    digits = typed.strip().rpartition("#")[2].split(" ")[0]
    if not (digits.isascii() and digits.isdigit() and len(digits) < 16):
        raise Refusal("Give the match by its number, such as 12. /matches lists them.")
    missing = Refusal(f"There is no match #{int(digits)} that you can see in this server.")
    try:
        stored = await call.app.read(load, int(digits))
    except Refusal:
        raise missing from None
    if not may_see(call, stored):
        raise missing
    return stored


async def pressed_match(call: Call, match_id: int) -> Stored:
    """The match of a control. From outside its server, only a player who is still a member may press."""
    stored = await call.app.read(load, match_id)
    if stored.row.guild_id != call.guild_id:
        if not any(call.user_id in (seat.user_id, seat.offered_to) for seat in stored.seats):
            raise Refusal(f"You do not hold a seat in match #{match_id}.")
        if not await member(call, stored.row.guild_id, call.user_id):
            raise Refusal(f"You are no longer a member of the server that match #{match_id} is played in.")
    await arrive(call, stored)
    return stored


async def arrive(call: Call, stored: Stored) -> None:
    """Note that the call is about this match. One without a channel moves to where a player opens it."""
    call.about, row = stored, stored.row
    if row.homeless and row.stage == LIVE and row.guild_id == call.guild_id and stored.seats_of(call.user_id):
        await call.app.write(delivery.rehome, row.id, call.channel_id)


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
