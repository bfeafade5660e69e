"""One interaction: who is asking, and answering them once, in time, whatever goes wrong."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

import aiohttp
import discord
from discord import app_commands

from bot import discord_internals
from bot.client import Longtable
from bot.errors import NotSeated, Refusal
from bot.service.matches.info import MatchInfo
from bot.values import Person, Venue
from cogs.ui import buttons, links, rendering, wording
from cogs.ui.screen import MAX_CHOICES, Button, Screen, clip
from engine import IllegalAction

log = logging.getLogger(__name__)

Interaction = discord.Interaction[Longtable]
Arguments = ParamSpec("Arguments")
Cog = TypeVar("Cog")

PATIENCE = 1.0
"""Seconds to work on an answer before telling Discord to wait. Most answers then take one call."""
UPLOAD_BY = 2.0
"""Seconds into an interaction at which a first answer that is still uploading gives way to a deferral."""
NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, TimeoutError)

_SLOW_SPELL = 300
_ALREADY_ANSWERED = 40060
_slow_until: WeakKeyDictionary[Longtable, float] = WeakKeyDictionary()
"""After one slow upload, answers with files are deferred from the start for a while."""


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refusal("A bot cannot hold a seat. To play against me, choose a computer level.")
    return Person(user.id, user.display_name, user.name)


@dataclass(frozen=True)
class Sent:
    message_id: int | None
    is_new: bool
    """Otherwise it went as an edit, which notifies nobody."""


class Request:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.app = self.bot.app
        self.user_id = interaction.user.id
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.public = False
        """Set by a command whose answer everyone will see, since deferring fixes that."""
        self.about: MatchInfo | None = None
        """The match that a refusal's seats are named from."""
        self._arrived = asyncio.get_running_loop().time()
        self._answering = asyncio.Lock()
        self._acknowledged = self._placeholder = False
        self._revised_pictures: dict[str, rendering.Kept] = {}
        self._menu_is_stuck = bool(self.values)
        """A client does not send the same choice twice, until the menu's message has been edited."""

    @property
    def person(self) -> Person:
        return person(self.interaction.user)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu."""
        return list(self._data.get("values", ()))

    @property
    def fields(self) -> dict[str, list[str]]:
        """What was typed, picked or uploaded in a form, by the id of its field."""
        rows = self._data.get("components", ())
        parts = (part for row in rows for part in row.get("components") or [row.get("component")] if part)
        return {part["custom_id"]: part.get("values") or [part.get("value") or ""] for part in parts}

    def upload(self, attachment_id: str) -> discord.Attachment:
        return discord_internals.attachment(self.bot, self._data["resolved"]["attachments"][attachment_id])

    @property
    def is_moderator(self) -> bool:
        permissions = self.interaction.permissions
        return bool(self.guild_id) and (permissions.manage_guild or permissions.administrator)

    @property
    def is_in_private(self) -> bool:
        """A control of a private message was used."""
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    @property
    def pictures_on_show(self) -> dict[str, rendering.Kept]:
        message = self.interaction.message
        return rendering.pictures_in(message) if message and self.is_in_private else {}

    def require_invited(self) -> None:
        if not self.guild_id:
            raise Refusal("Matches are played in a server's channels.")
        if self.bot.get_guild(self.guild_id) is None:
            raise NotInvited

    @property
    def venue(self) -> Venue:
        channel = self.interaction.channel
        self.require_invited()
        if isinstance(channel, discord.Thread):
            in_place = channel.is_private() or not isinstance(channel.parent, discord.TextChannel)
            return Venue(self.guild_id, channel.id, channel.parent_id, in_place, channel.is_private())
        return Venue(self.guild_id, self.channel_id, in_place=not isinstance(channel, discord.TextChannel))

    async def tell(self, screen: Screen | str) -> None:
        """Answer with a new private message."""
        await self._send(_as_screen(screen), private=True)

    async def publish(self, screen: Screen) -> Sent:
        """Answer with a message that everyone sees."""
        return await self._send(screen, private=False)

    async def show(self, screen: Screen | str) -> None:
        """Answer privately: in place, if a control of a private message was used."""
        await (self.update if self.is_in_private else self.tell)(screen)

    async def show_drawn(
        self, draw: Callable[[], Screen], prepare: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """Make a screen off the event loop, and show it."""
        screen = await self.app.for_a_press(draw)
        if prepare:
            await prepare()
        await self.show(screen)

    async def update(self, screen: Screen | str) -> None:
        """Replace the message whose control was used. A picture that is on show is not sent again."""
        shown, on_show = _as_screen(screen), self.pictures_on_show
        try:
            await self._edit(shown, on_show)
        except discord.HTTPException as error:
            if error.status != 400 or not any(picture.fingerprint in on_show for picture in shown.pictures):
                raise
            # An answer to another press has replaced the attachment meanwhile.
            await self._edit(shown, {})

    async def revise(self, screen: Screen) -> None:
        """Replace the private screen that `show` gave as the answer, as slow work goes on."""
        edit = rendering.to_edit(screen, self.bot.command_ids, private=True, on_show=self._revised_pictures)
        self._revised_pictures = rendering.pictures_in(await self.interaction.edit_original_response(**edit))

    async def _edit(self, shown: Screen, on_show: dict[str, rendering.Kept]) -> None:
        interaction = self.interaction
        arguments = functools.partial(
            rendering.to_edit,
            shown,
            self.bot.command_ids,
            private=self.is_in_private,
            on_show=on_show,
        )
        async with self._answering:
            if not await self._answer_first(shown, lambda: interaction.response.edit_message(**arguments())):
                await interaction.edit_original_response(**arguments())
            self._menu_is_stuck = False

    async def ask(self, form: discord.ui.Modal) -> None:
        # Its answer is routed by id, like a press, so it outlives a restart.
        form.stop()
        async with self._answering:
            if self._acknowledged:
                raise Refusal("I was too slow to open the form. Please try again.")
            await self.interaction.response.send_modal(form)
            self._acknowledged = True
            await self._free_menu()

    async def run(self, handler: Callable[[], Awaitable[None]]) -> None:
        """The one error handler."""
        timer = asyncio.create_task(self._defer_if_slow())
        try:
            try:
                await handler()
            except NotInvited:
                await self.tell(
                    "This server has my commands, but not me, so I could post nothing here. "
                    f"A moderator can [invite me]({self.bot.invite_url})."
                )
            except NotSeated as refusal:
                number = refusal.match_id
                row = [Button("Board", links.Board(number)), buttons.inspect(number), buttons.replay(number)]
                await self.tell(Screen(str(refusal), [row]))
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

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {})

    async def _send(self, screen: Screen, *, private: bool) -> Sent:
        interaction, commands = self.interaction, self.bot.command_ids
        arguments = functools.partial(rendering.to_send, screen, commands, private=private)
        message_id = None

        async def respond() -> None:
            nonlocal message_id
            message_id = (
                await interaction.response.send_message(**arguments(), ephemeral=private)
            ).message_id

        async with self._answering:
            await self._free_menu()
            if await self._answer_first(screen, respond):
                return Sent(message_id, is_new=True)
            placeholder, self._placeholder = self._placeholder, False
            if placeholder and private != self.public:
                edit = rendering.to_edit(screen, commands, private=private)
                return Sent((await interaction.edit_original_response(**edit)).id, is_new=False)
            if placeholder:
                # It was deferred in public, and a refusal is private.
                await interaction.edit_original_response(content="Nothing was started.")
            message = await interaction.followup.send(**arguments(), ephemeral=private, wait=True)
            return Sent(int(message.id), is_new=True)

    async def _free_menu(self) -> None:
        """Edit the menu's message, changing nothing, for an answer that would leave it alone."""
        interaction, nobody = self.interaction, discord.AllowedMentions.none()
        if not self._menu_is_stuck or interaction.message is None:
            return
        self._menu_is_stuck = False
        # The message may be gone, and the answer matters more.
        with suppress(discord.HTTPException):
            if not self._acknowledged:
                await interaction.response.edit_message(allowed_mentions=nobody)
                self._acknowledged = True
            elif (
                interaction.response.type is discord.InteractionResponseType.modal and not self.is_in_private
            ):
                await interaction.message.edit(allowed_mentions=nobody)
            else:
                await interaction.edit_original_response(allowed_mentions=nobody)

    async def _answer_first(self, screen: Screen, respond: Callable[[], Awaitable[object]]) -> bool:
        """Give the screen as the first response if there is time. If not, Discord is told to wait."""
        if self._acknowledged:
            return False
        uploads, now = (
            bool(screen.files) or any(picture.data for picture in screen.pictures),
            asyncio.get_running_loop().time(),
        )
        if uploads and now < _slow_until.get(self.bot, 0):
            return not await self._defer()
        try:
            async with asyncio.timeout_at(self._arrived + UPLOAD_BY if uploads else None):
                await respond()
        except TimeoutError:
            _slow_until[self.bot] = now + _SLOW_SPELL
            return not await self._defer()
        self._acknowledged = True
        return True

    async def _defer(self) -> bool:
        """False if an answer that was given up on got there after all."""
        thinking = self.interaction.message is None
        try:
            await self.interaction.response.defer(ephemeral=not self.public, thinking=thinking)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            self._acknowledged = True
            return False
        self._acknowledged, self._placeholder = True, thinking
        return True

    async def _defer_if_slow(self) -> None:
        await asyncio.sleep(PATIENCE)
        async with self._answering:
            try:
                if not self._acknowledged:
                    await self._defer()
            except (discord.HTTPException, *NETWORK_ERRORS) as error:
                log.warning("Discord could not be asked to wait: %s", error)

    async def _apologise(self, text: str) -> None:
        try:
            await self.tell(text)
        except (discord.HTTPException, *NETWORK_ERRORS):
            log.warning("An interaction was left without an answer, since Discord refused that too.")


class NotInvited(Exception):
    """The server has the bot's commands, but not the bot."""


def _as_screen(screen: Screen | str) -> Screen:
    return Screen(screen) if isinstance(screen, str) else screen


def answered(
    handler: Callable[Concatenate[Cog, Request, Arguments], Awaitable[None]],
) -> Callable[Concatenate[Cog, Interaction, Arguments], Coroutine[Any, Any, None]]:
    """Makes a slash command's callback from a cog's method that takes a Request."""

    @functools.wraps(handler)
    async def callback(
        cog: Cog, interaction: Interaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        request = Request(interaction)
        await request.run(lambda: handler(cog, request, *args, **kwargs))

    return callback


def suggesting(
    suggest: Callable[[Request, str], Awaitable[list[tuple[str, str]]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Makes an autocomplete callback from a function that gives (label, value) pairs.

    A phone may send the label in place of the value, so the command must be able to read both.
    """

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = await suggest(Request(interaction), typed)
        except (Refusal, IllegalAction):
            found = []
        choices = [app_commands.Choice(name=clip(label, 100), value=value) for label, value in found]
        return [choice for choice in choices if 0 < len(choice.value) <= 100][:MAX_CHOICES]

    return callback
