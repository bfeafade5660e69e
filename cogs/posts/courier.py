"""Turns the outbox's parcels into messages, and Discord's errors into what the outbox should do next."""

from collections.abc import Awaitable, Callable
from typing import Any, Final, TypeVar

import discord

from bot.client import Longtable, is_passing
from bot.service.dispatch import delivery
from bot.service.dispatch.delivery import Receipt
from bot.service.dispatch.parcels import Parcel
from bot.service.posts.letters import Board, Letter, SeedCheck, Settled
from bot.service.upkeep import restoring
from bot.values import Destination, Trouble
from bot.workers.outbox import Blocked, Rejected, TryLater
from cogs.posts import boards, notices, seeds  # noqa: F401 (importing them registers their composers)
from cogs.posts.composing import compose
from cogs.ui import permissions, rendering, wording
from cogs.ui.interaction import NETWORK_ERRORS
from cogs.ui.screen import clip

_UNKNOWN_CHANNEL = 10003
_ALREADY_THREADED = 160004
_ARCHIVED, _LOCKED = 50083, 160005
_AUTOMOD = (200000, 200001)
WEEK_IN_MINUTES: Final = 10080

Kind = TypeVar("Kind", bound=Letter)
Errand = Callable[[Longtable, Parcel, Kind], Awaitable[Receipt | None]]

_errands: dict[type[Letter], Errand[Any]] = {}


def delivers(kind: type[Kind]) -> Callable[[Errand[Kind]], Errand[Kind]]:
    """For a letter that is not simply a new message."""

    def add(errand: Errand[Kind]) -> Errand[Kind]:
        _errands[kind] = errand
        return errand

    return add


def is_errand(letter: Letter) -> bool:
    return type(letter) in _errands


class Courier:
    def __init__(self, bot: Longtable) -> None:
        self._bot = bot

    async def __call__(self, parcel: Parcel) -> Receipt | None:
        try:
            return await self._deliver(parcel)
        except discord.HTTPException as error:
            raise _meaning(error) from error
        except (*NETWORK_ERRORS, OSError) as error:
            raise TryLater(f"the connection failed ({type(error).__name__})") from error

    async def _deliver(self, parcel: Parcel) -> Receipt | None:
        if parcel.to is Destination.DM:
            return await self._send((await self._bot.create_dm(discord.Object(parcel.address))).id, parcel)
        if not self._bot.is_ready():
            raise TryLater("the bot has yet to hear of its servers")
        guild = self._bot.get_guild(parcel.guild_id)
        if guild is None or guild.unavailable:
            raise Blocked(Trouble.NO_SERVER)
        if errand := _errands.get(type(parcel.letter)):
            return await errand(self._bot, parcel, parcel.letter)
        if parcel.to is Destination.TABLE:
            return await self._to_table(guild, parcel)
        if parcel.to is Destination.CHANNEL or parcel.revealed or await self._may_be_shown(guild, parcel):
            return await self._send(parcel.address, parcel)
        source = permissions.ruling_channel(guild, parcel.match.home)
        if parcel.to is Destination.MIRROR and not (source and permissions.is_hidden(source)):
            raise Blocked(Trouble.REFUSED)
        return None

    async def _may_be_shown(self, guild: discord.Guild, parcel: Parcel) -> bool:
        """Checked for each post, since a channel can be made private at any time."""
        if parcel.about is None:
            return True
        destination = guild.get_channel_or_thread(parcel.address) or await guild.fetch_channel(parcel.address)
        return permissions.readers_can_see(permissions.public_channel(guild, parcel.about.home), destination)

    async def _to_table(self, guild: discord.Guild, parcel: Parcel) -> Receipt:
        home = parcel.match.home
        if trouble := permissions.trouble_at(self._bot, home):
            raise Blocked(trouble)
        place = home.place_id or await self._settle(guild, parcel, parcel.match.lobby_message_id)
        try:
            return await self._send(place, parcel)
        except discord.HTTPException as error:
            if error.code == _ARCHIVED and await self._reopen(place):
                return await self._send(place, parcel)
            if error.code in (_UNKNOWN_CHANNEL, _ARCHIVED, _LOCKED) and place != home.channel_id:
                return await self._send(await self._settle(guild, parcel, None), parcel)
            raise

    async def _reopen(self, thread_id: int) -> bool:
        try:
            thread = await self._bot.fetch_channel(thread_id)
            if isinstance(thread, discord.Thread):
                await thread.edit(archived=False)
        except (discord.Forbidden, discord.NotFound):
            return False
        return True

    async def _settle(self, guild: discord.Guild, parcel: Parcel, anchor_id: int | None) -> int:
        """Give the match a new thread, or failing that its channel."""
        match, home = parcel.match, parcel.match.home
        anchor_id = anchor_id if match.lobby_channel_id == home.channel_id else None
        place = await self._new_thread(guild, parcel, anchor_id) or home.channel_id
        board_is_lost = home.place_id is not None and not isinstance(parcel.letter, Board)
        await self._bot.app.write(delivery.settle_in, match.id, place, board_is_lost)
        return place

    async def _new_thread(self, guild: discord.Guild, parcel: Parcel, anchor_id: int | None) -> int | None:
        channel = guild.get_channel(parcel.match.home.channel_id)
        if not isinstance(channel, discord.TextChannel) or permissions.missing(
            channel, permissions.FOR_THREADS
        ):
            return None
        try:
            thread = await channel.create_thread(
                name=clip(wording.label(parcel.match), 100),
                message=discord.Object(anchor_id) if anchor_id else None,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=WEEK_IN_MINUTES,
            )
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            if error.code == _ALREADY_THREADED:
                # A crash came between making the thread and noting it. It has its message's id.
                return anchor_id
            return await self._new_thread(guild, parcel, None) if anchor_id else None
        return thread.id

    async def _send(self, channel_id: int, parcel: Parcel) -> Receipt:
        screen = await self._bot.app.in_background(compose, parcel)
        arguments = rendering.to_send(screen, self._bot.command_ids, private=False)
        # The nonce makes Discord drop a repeat that follows a crash.
        message = await self._bot.get_partial_messageable(channel_id).send(**arguments, nonce=parcel.nonce)
        return Receipt(channel_id, message.id)


@delivers(Settled)
async def _take_buttons_off(bot: Longtable, parcel: Parcel, letter: Settled) -> None:
    await edit_if_possible(
        bot,
        parcel.address,
        letter.message_id,
        content=notices.settled(parcel, letter) or discord.utils.MISSING,
        view=None,
        allowed_mentions=discord.AllowedMentions.none(),
    )


async def edit_if_possible(bot: Longtable, channel_id: int, message_id: int, **arguments: Any) -> bool:
    """The message may be gone, or in an archived thread. Its buttons then say that they are stale."""
    try:
        await bot.get_partial_messageable(channel_id).get_partial_message(message_id).edit(**arguments)
    except discord.HTTPException as error:
        if is_passing(error):
            raise
        return False
    return True


@delivers(SeedCheck)
async def _look_for_the_seed(bot: Longtable, parcel: Parcel, letter: SeedCheck) -> None:
    await bot.app.write(restoring.carry_on, parcel.match.id, await seeds.secrecy(bot, parcel, letter.since))


def _meaning(error: discord.HTTPException) -> Exception:
    if is_passing(error):
        return TryLater(f"Discord answered {error.status}")
    if error.code in (_UNKNOWN_CHANNEL, _ARCHIVED, _LOCKED):
        return Blocked(Trouble.CHANNEL_GONE)
    if error.status in (403, 404) and error.code not in _AUTOMOD:
        return Blocked(Trouble.REFUSED)
    return Rejected(f"Discord answered {error.status}, code {error.code}")
