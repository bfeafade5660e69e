"""Turns the outbox's parcels into messages, and Discord's errors into what the outbox should do next."""

from typing import Final

import discord

from bot.client import Longtable
from bot.outbox import Blocked, Rejected, TryLater
from bot.service import delivery
from bot.service.delivery import Parcel
from cogs import places, posts, wording
from cogs.call import NETWORK_ERRORS
from cogs.screen import clip

_UNKNOWN_CHANNEL = 10003
_ALREADY_THREADED = 160004
_ARCHIVED, _LOCKED = 50083, 160005
_AUTOMOD = (200000, 200001)
_WEEK_IN_MINUTES: Final = 10080


class Courier:
    def __init__(self, bot: Longtable) -> None:
        self._bot = bot

    async def __call__(self, parcel: Parcel) -> None:
        try:
            await self._deliver(parcel)
        except discord.HTTPException as error:
            raise _meaning(error, parcel) from error
        except (*NETWORK_ERRORS, OSError, discord.RateLimited) as error:
            raise TryLater(f"the connection failed ({type(error).__name__})") from error

    async def _deliver(self, parcel: Parcel) -> None:
        letter, row = parcel.letter, parcel.stored.row
        if letter.to == "dm":
            direct = await self._bot.create_dm(discord.Object(letter.address))
            await self._send(direct.id, parcel)
            return
        guild = self._bot.get_guild(row.guild_id)
        if guild is None or guild.unavailable:
            raise Blocked("I cannot reach the server that this match is played in.")
        if letter.to == "table":
            await self._to_table(guild, parcel)
        elif letter.to == "lobby":
            await self._send(row.lobby_channel_id, parcel)
        elif letter.approved or await self._may_be_shown(guild, parcel):
            await self._send(letter.address, parcel)
        elif letter.to == "mirror":
            raise Blocked("Its readers can no longer see the match's own channel.")

    async def _may_be_shown(self, guild: discord.Guild, parcel: Parcel) -> bool:
        """Checked for each post, since a channel can be made private at any time."""
        source, destination = [
            guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
            for channel_id in (parcel.stored.row.channel_id, parcel.letter.address)
        ]
        return places.readers_can_see(source, destination)

    async def _to_table(self, guild: discord.Guild, parcel: Parcel) -> None:
        row = parcel.stored.row
        if trouble := places.trouble_at_table(self._bot, row):
            raise Blocked(trouble)
        place = row.place_id or await self._settle(guild, parcel, row.lobby_message_id)
        try:
            await self._send(place, parcel)
        except discord.HTTPException as error:
            if error.code == _ARCHIVED and await self._reopen(place):
                await self._send(place, parcel)
            elif error.code in (_UNKNOWN_CHANNEL, _ARCHIVED, _LOCKED) and place != row.channel_id:
                await self._send(await self._settle(guild, parcel, None), parcel)
            else:
                raise

    async def _reopen(self, thread_id: int) -> bool:
        try:
            await self._bot.http.edit_channel(thread_id, archived=False)
        except (discord.Forbidden, discord.NotFound):
            return False
        return True

    async def _settle(self, guild: discord.Guild, parcel: Parcel, anchor_id: int | None) -> int:
        """Give the match a new thread, or failing that its channel."""
        row = parcel.stored.row
        anchor_id = anchor_id if row.lobby_channel_id == row.channel_id else None
        place = await self._new_thread(guild, parcel, anchor_id) or row.channel_id
        board_is_lost = row.place_id is not None and parcel.letter.frame is None
        await self._bot.app.write(delivery.settle_in, row.id, place, board_is_lost)
        return place

    async def _new_thread(self, guild: discord.Guild, parcel: Parcel, anchor_id: int | None) -> int | None:
        stored = parcel.stored
        channel = guild.get_channel(stored.row.channel_id)
        if not isinstance(channel, discord.TextChannel) or places.missing(channel, places.FOR_THREADS):
            return None
        name = f"{wording.title(stored)} · {wording.versus(stored, stored.names)}"
        try:
            thread = await channel.create_thread(
                name=clip(name, 100),
                message=discord.Object(anchor_id) if anchor_id else None,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=_WEEK_IN_MINUTES,
            )
        except discord.HTTPException as error:
            if _is_passing(error):
                raise
            if error.code == _ALREADY_THREADED:
                # A crash came between making the thread and noting it. It has its message's id.
                return anchor_id
            return await self._new_thread(guild, parcel, None) if anchor_id else None
        return thread.id

    async def _send(self, channel_id: int, parcel: Parcel) -> None:
        screen = await self._bot.app.in_background(posts.compose, parcel)
        # The nonce makes Discord drop a repeat that follows a crash.
        await self._bot.get_partial_messageable(channel_id).send(**screen.to_send(), nonce=parcel.nonce)


def _is_passing(error: discord.HTTPException) -> bool:
    return error.status in (401, 429) or error.status >= 500


def _meaning(error: discord.HTTPException, parcel: Parcel) -> Exception:
    if _is_passing(error):
        return TryLater(f"Discord answered {error.status}")
    if error.code in (_UNKNOWN_CHANNEL, _ARCHIVED, _LOCKED):
        return Blocked(
            "Its channel is gone or locked. Open it in another, and press **Move it here**.", gone=True
        )
    if error.status in (403, 404) and error.code not in _AUTOMOD:
        row = parcel.stored.row
        needed = places.IN_CHANNEL if row.place_id in (None, row.channel_id) else places.IN_THREAD
        return Blocked(
            f"Discord refuses my posts. I need {wording.listed(needed.values())} in <#{row.channel_id}>."
        )
    return Rejected(f"Discord answered {error.status}, code {error.code}")
