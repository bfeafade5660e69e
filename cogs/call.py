"""One interaction: who is asking, and answering them once, in time, whatever goes wrong."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord
from discord import app_commands

from bot.client import Longtable
from bot.errors import Refusal
from bot.service.lobby import Venue
from bot.service.stored import Stored
from bot.service.work import Person
from cogs import wording
from cogs.screen import MAX_CHOICES, Screen, clip
from engine import IllegalAction

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Longtable]
Arguments = ParamSpec("Arguments")

PATIENCE = 1.0
"""Seconds to work on an answer before telling Discord to wait. Most answers then take one call."""
NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refusal("A bot cannot hold a seat. To play against me, choose a computer level.")
    return Person(user.id, user.display_name, user.name)


class Call:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.app = self.bot.app
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.public = False
        """Set by a command whose answer everyone will see, since deferring fixes that."""
        self.about: Stored | None = None
        """The match that a refusal's seats are named from."""
        self._answering = asyncio.Lock()
        self._placeholder = False

    @property
    def person(self) -> Person:
        return person(self.interaction.user)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu, or typed in a form."""
        data: dict[str, Any] = dict(self.interaction.data or {})
        fields = (
            part for row in data.get("components", ()) for part in row.get("components") or [row["component"]]
        )
        return [*data.get("values", ()), *(field.get("value") or "" for field in fields)]

    @property
    def is_moderator(self) -> bool:
        permissions = self.interaction.permissions
        return bool(self.guild_id) and (permissions.manage_guild or permissions.administrator)

    @property
    def venue(self) -> Venue:
        channel = self.interaction.channel
        if not self.guild_id:
            raise Refusal("Matches are played in a server's channels.")
        if isinstance(channel, discord.Thread):
            in_place = channel.is_private() or not isinstance(channel.parent, discord.TextChannel)
            return Venue(self.guild_id, channel.id, channel.parent_id, in_place)
        return Venue(self.guild_id, self.channel_id, in_place=not isinstance(channel, discord.TextChannel))

    async def tell(self, screen: Screen | str) -> None:
        """Answer with a new private message."""
        await self._send(Screen(screen) if isinstance(screen, str) else screen, private=True)

    async def publish(self, screen: Screen) -> int | None:
        """Answer with a message that everyone sees, and return its id."""
        return await self._send(screen, private=False)

    async def show(self, screen: Screen | str) -> None:
        """Answer privately: in place, if a control of a private message was used."""
        message = self.interaction.message
        await (self.update if message and message.flags.ephemeral else self.tell)(screen)

    async def update(self, screen: Screen | str) -> None:
        """Replace the message whose control was used."""
        arguments = (Screen(screen) if isinstance(screen, str) else screen).to_edit()
        async with self._answering:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(**arguments)
            else:
                await self.interaction.response.edit_message(**arguments)

    async def ask(self, form: discord.ui.Modal) -> None:
        # Its answer is routed by id, like a press, so it outlives a restart.
        form.stop()
        async with self._answering:
            await self.interaction.response.send_modal(form)

    async def run(self, handler: Callable[[], Awaitable[None]]) -> None:
        """The one error handler."""
        timer = asyncio.create_task(self._defer_if_slow())
        try:
            try:
                await handler()
            except (Refusal, IllegalAction) as refusal:
                text = str(refusal)
                await self.tell(wording.told(text, self.about) if self.about else wording.escape(text))
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            log.warning("An answer did not reach Discord: %s", error)
            await self._apologise(
                "Discord did not take my answer. Press **Play** or use /turns to see where things stand."
            )
        except Exception:
            log.exception("An interaction failed.")
            await self._apologise("Something went wrong on my side. Your matches are safe; please try again.")
        finally:
            timer.cancel()

    async def _send(self, screen: Screen, *, private: bool) -> int | None:
        interaction = self.interaction
        async with self._answering:
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(**screen.to_send(), ephemeral=private)
                return sent.message_id
            placeholder, self._placeholder = self._placeholder, False
            if placeholder and private != self.public:
                return (await interaction.edit_original_response(**screen.to_edit())).id
            if placeholder:
                # It was deferred in public, and a refusal is private.
                await interaction.edit_original_response(content="Nothing was started.")
            message = await interaction.followup.send(**screen.to_send(), ephemeral=private, wait=True)
            return int(message.id)

    async def _defer_if_slow(self) -> None:
        await asyncio.sleep(PATIENCE)
        async with self._answering:
            if not self.interaction.response.is_done():
                thinking = self.interaction.message is None
                try:
                    await self.interaction.response.defer(ephemeral=not self.public, thinking=thinking)
                    self._placeholder = thinking
                except (discord.HTTPException, *NETWORK_ERRORS) as error:
                    log.warning("Discord could not be asked to wait: %s", error)

    async def _apologise(self, text: str) -> None:
        try:
            await self.tell(text)
        except (discord.HTTPException, *NETWORK_ERRORS):
            log.warning("An interaction was left without an answer, since Discord refused that too.")


def answered(
    handler: Callable[Concatenate[Call, Arguments], Awaitable[None]],
) -> Callable[Concatenate[Interaction, Arguments], Coroutine[Any, Any, None]]:
    """Makes a slash command's callback from a function of a Call."""

    @functools.wraps(handler)
    async def callback(
        interaction: Interaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        call = Call(interaction)
        await call.run(lambda: handler(call, *args, **kwargs))

    return callback


def suggesting(
    suggest: Callable[[Call, str], Awaitable[list[tuple[str, str]]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Makes an autocomplete callback from a function that gives (label, value) pairs."""

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = await suggest(Call(interaction), typed)
        except (Refusal, IllegalAction):
            found = []
        choices = [app_commands.Choice(name=clip(label, 100), value=value) for label, value in found]
        return [choice for choice in choices if 0 < len(choice.value) <= 100][:MAX_CHOICES]

    return callback
