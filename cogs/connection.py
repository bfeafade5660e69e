"""What the bot hears from Discord besides slash commands."""

import logging
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.service import servers
from bot.service.dispatch import reach
from bot.values import Trouble
from cogs.posts import teams  # noqa: F401 (importing it registers its errands)
from cogs.posts.courier import Courier
from cogs.ui import permissions
from cogs.ui.interaction import Interaction, Request
from cogs.ui.routing import follow

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_SEEN_IN_THE_CACHE = (None, Trouble.NO_SERVER, Trouble.NO_PERMISSION)


class Connection(commands.Cog):
    def __init__(self, bot: Longtable) -> None:
        self.bot = bot
        self._has_started = False

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _PRESSES:
            request, custom_id = Request(interaction), str(dict(interaction.data or {}).get("custom_id"))
            await request.run(lambda: follow(request, custom_id))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._has_started:
            self._has_started = True
            await self._survey_all()

    @commands.Cog.listener()
    async def on_shard_ready(self, _: int) -> None:
        """A new session. With several shards, no `on_ready` follows it."""
        if self._has_started:
            await self._survey_all()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    async def on_server_change(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            await self._survey(guild.id, membership=True)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    async def on_permission_change(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        await self._survey(changed.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._survey(thread.guild_id, deleted=thread.thread_id)

    @commands.Cog.listener("on_thread_join")
    @commands.Cog.listener("on_thread_create")
    async def on_thread_seen(self, thread: discord.Thread) -> None:
        if thread.is_private():
            await self._retry_thread(thread.guild.id, thread.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, thread: discord.RawThreadUpdateEvent) -> None:
        await self._retry_thread(thread.guild_id, thread.thread_id)

    @commands.Cog.listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if after.locked and not before.locked:
            await self._survey(after.guild.id, locked=after.id)

    async def _retry_thread(self, guild_id: int, thread_id: int) -> None:
        """The bot may have been added to it, or it may have been unlocked."""
        with suppress(Refusal):
            homes = await self.bot.app.read(reach.live_homes, guild_id)
            if any(trouble and home.channel_id == thread_id for home, trouble in homes.values()):
                await self._survey(guild_id)

    async def _survey_all(self) -> None:
        """Anything may have changed while the bot was away."""
        for guild_id in await self.bot.app.read(servers.known):
            await self._survey(guild_id, membership=True)

    async def _survey(
        self, guild_id: int, *, membership: bool = False, deleted: int = 0, locked: int = 0
    ) -> None:
        """Stop the clocks of matches that cannot be reached, and start those that can again."""
        app, changes = self.bot.app, {}
        try:
            if membership:
                await app.write(servers.note_membership, [guild_id], self.bot.get_guild(guild_id) is not None)
            for match_id, (home, known) in (await app.read(reach.live_homes, guild_id)).items():
                found = (
                    Trouble.CHANNEL_GONE
                    if home.channel_id == deleted
                    else permissions.trouble_at(self.bot, home)
                )
                # Trouble that only a refused post showed ends only when one gets through.
                if found != known and (found or known in _SEEN_IN_THE_CACHE):
                    changes[match_id] = found
            if changes:
                await app.write(reach.set_troubles, changes)
            if deleted or locked:
                await app.write(reach.leave_thread, deleted or locked)
            if await app.read(reach.is_held_up, guild_id):
                await app.write(reach.retry_server, guild_id)
        except Refusal as refusal:
            log.warning("A change in server %d could not be noted: %s", guild_id, refusal)


async def _on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Handlers catch their own errors, so this is a command that never reached one."""

    async def refuse() -> None:
        if isinstance(error, app_commands.TransformerError):
            raise Refusal("I cannot find the person or channel that you named in this server.")
        log.warning("A command did not match its definition (%s).", type(error).__name__)
        raise Refusal("That command has just changed. Wait a minute, then try again.")

    await Request(interaction).run(refuse)


async def setup(bot: Longtable) -> None:
    bot.app.outbox.courier = Courier(bot)
    bot.tree.error(_on_command_error)
    await bot.add_cog(Connection(bot))
