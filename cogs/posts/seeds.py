"""What the bot posts about a match's dice seeds, and finding those posts again after a restore."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

import discord

from bot.client import Longtable
from bot.service.dispatch.parcels import Parcel
from bot.service.posts.letters import Secrecy
from cogs.ui import permissions
from engine.core.dice import seed_hash

_MOST_MESSAGES_SEARCHED = 2000
_MOST_SEEDS_POSTED = 4
"""For the post to fit. The record holds them all."""


def commitment(seed: bytes, *, new: bool = False) -> str:
    return f"-# SHA-256 of the {'new ' if new else ''}dice seed: `{seed_hash(seed)}`"


def revealed(seeds: Sequence[bytes]) -> str:
    later = (f", then `{seed.hex()}`" for seed in seeds[1:][1 - _MOST_SEEDS_POSTED :])
    return f"-# Dice seed: `{seeds[0].hex()}`{''.join(later)}"


async def secrecy(bot: Longtable, parcel: Parcel, since: float) -> Secrecy:
    """Whether the bot has posted the match's seed. It can read its own messages without any intent."""
    home, seed, count = parcel.match.home, parcel.seeds[0], 0
    channel = permissions.ruling_channel(bot.get_guild(home.guild_id), home)
    # Without this permission Discord answers with no messages, rather than with an error.
    if channel is None or not channel.permissions_for(channel.guild.me).read_message_history:
        return Secrecy.UNKNOWN
    place = bot.get_partial_messageable(home.place_id or parcel.match.lobby_message_id or home.channel_id)
    with suppress(discord.Forbidden, discord.NotFound):
        async for message in place.history(limit=_MOST_MESSAGES_SEARCHED):
            count += 1
            if message.author.id != channel.guild.me.id:
                continue
            # The backticks tell these from a player's text that the bot repeats, where they would be escaped.
            if f"`{seed.hex()}`" in message.content:
                return Secrecy.REVEALED
            if f"`{seed_hash(seed)}`" in message.content:
                return Secrecy.KEPT
        all_read = count < _MOST_MESSAGES_SEARCHED or message.created_at < datetime.fromtimestamp(since, UTC)
        return Secrecy.KEPT if all_read else Secrecy.UNKNOWN
    return Secrecy.UNKNOWN
