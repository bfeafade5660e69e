"""What the bot hears from Discord besides slash commands, and how it speaks unprompted."""

import logging

import discord
from discord import app_commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.service import delivery
from cogs import routes
from cogs.call import Call, Interaction
from cogs.courier import Courier

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def listen(bot: Longtable) -> None:
    async def retry_posts(
        changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        """A permission may have come back."""
        if await bot.app.read(delivery.troubled_matches, changed.guild.id):
            await bot.app.write(delivery.retry_guild, changed.guild.id)

    bot.app.outbox.courier = Courier(bot)
    bot.add_listener(_on_press, "on_interaction")
    for event in ("on_guild_channel_update", "on_guild_role_update", "on_member_update"):
        bot.add_listener(retry_posts, event)
    bot.tree.error(_on_command_error)


async def _on_press(interaction: Interaction) -> None:
    if interaction.type in _PRESSES:
        call, pressed_id = Call(interaction), str(dict(interaction.data or {}).get("custom_id"))
        await call.run(lambda: routes.dispatch(call, pressed_id))


async def _on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Handlers catch their own errors, so this is a command that never reached one."""

    async def refuse() -> None:
        if isinstance(error, app_commands.TransformerError):
            raise Refusal("I cannot find the person or channel that you named in this server.")
        log.warning("A command did not match its definition (%s).", type(error).__name__)
        raise Refusal("That command has just changed. Wait a minute, then try again.")

    await Call(interaction).run(refuse)
