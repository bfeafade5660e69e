"""Whether a player is still in a server and can play in a channel, and whom to tell if not."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.service.turns import sight
from bot.service.turns.sight import CannotTell, Moderators
from bot.values import Barrier
from cogs.ui import permissions
from cogs.ui.interaction import NETWORK_ERRORS

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013
_MOST_ROLES = 3


class Sight(commands.Cog):
    def __init__(self, bot: Longtable) -> None:
        self.bot = bot

    async def barrier(
        self, guild_id: int, channel_id: int, user_id: int, private_thread: int
    ) -> Barrier | None:
        guild = self.bot.get_guild(guild_id)
        if guild is None or guild.unavailable:
            raise CannotTell
        absence = Barrier.LEFT
        try:
            member = await guild.fetch_member(user_id)
            channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
            if permissions.is_hidden(channel):
                raise CannotTell
            allowed = channel.permissions_for(member)
            if allowed.view_channel and private_thread and not allowed.manage_threads:
                absence = Barrier.SHUT_OUT
                await self.bot.http.get_thread_member(private_thread, user_id)
        except discord.HTTPException as error:
            if error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                return absence
            raise CannotTell from error
        except (*NETWORK_ERRORS, OSError) as error:
            raise CannotTell from error
        if not allowed.view_channel:
            return Barrier.SHUT_OUT
        return Barrier.MUTED if member.is_timed_out() else None

    def moderators(self, guild_id: int) -> Moderators:
        """The owner too, who sees every channel, since a role's mention notifies only where it is allowed."""
        guild = self.bot.get_guild(guild_id)
        if guild is None:
            return Moderators()
        roles = [
            role.id
            for role in guild.roles
            if (role.permissions.manage_guild or role.permissions.administrator)
            and not (role.managed or role.is_default())
        ]
        return Moderators((guild.owner_id,) if guild.owner_id else (), tuple(roles[:_MOST_ROLES]))

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            await self._check(after.guild.id, after.id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions.view_channel != after.permissions.view_channel:
            await self._check(after.guild.id, None)

    async def _check(self, guild_id: int, channel_id: int | None) -> None:
        # Whatever is missed here is found before the clock runs out.
        with suppress(Refusal):
            self.bot.app.lookout.wake(await self.bot.app.read(sight.ruled_by, guild_id, channel_id))


async def setup(bot: Longtable) -> None:
    cog = Sight(bot)
    bot.app.lookout.ask, bot.app.lookout.moderators = cog.barrier, cog.moderators
    await bot.add_cog(cog)
