"""The messages that offer a seek or a lobby, from posting them to taking them down."""

import discord

from bot.client import Longtable, is_passing
from bot.service.dispatch.parcels import Parcel
from bot.service.lobbies import openings as service
from bot.service.lobbies.seeks import Seek
from bot.service.posts import adverts
from bot.service.posts.letters import Advert, AdvertOver, SeekEnded
from cogs.play.screens import lobby_screen
from cogs.posts.composing import composes, mentions
from cogs.posts.courier import delivers, edit_if_possible
from cogs.seek import openings
from cogs.ui import buttons, permissions, rendering
from cogs.ui.screen import Screen
from engine.registry import find_game


@delivers(Advert)
async def _show(bot: Longtable, parcel: Parcel, letter: Advert) -> None:
    found, guild = await bot.app.read(service.advertised, letter.number), bot.get_guild(parcel.guild_id)
    if found is None or guild is None:
        return
    opening, message_id = found
    is_at_home = isinstance(opening, Seek) and opening.venue.channel_id == parcel.address
    if not is_at_home and not permissions.readers_can_see(
        permissions.public_channel(guild, opening.home), guild.get_channel(parcel.address)
    ):
        return
    row = openings.buttons_for(opening)
    row += [openings.cancel(opening)] if isinstance(opening, Seek) else buttons.pack_changes(opening)
    screen = Screen(openings.describe(opening, named=not parcel.plain), [row])
    if message_id:
        arguments = rendering.to_edit(screen, bot.command_ids, private=False)
        await edit_if_possible(bot, parcel.address, message_id, **arguments)
        return
    if role := guild.get_role(letter.role or 0):
        screen.text, screen.roles = f"{role.mention} {screen.text}", [role.id]
    arguments = rendering.to_send(screen, bot.command_ids, private=False)
    message = await bot.get_partial_messageable(parcel.address).send(**arguments, nonce=parcel.nonce)
    await bot.app.write(adverts.posted, letter.number, guild.id, parcel.address, message.id)


@delivers(AdvertOver)
async def _take_down(bot: Longtable, parcel: Parcel, letter: AdvertOver) -> None:
    if parcel.about:
        arguments = rendering.to_edit(lobby_screen(parcel.about), bot.command_ids, private=False)
        await edit_if_possible(bot, parcel.address, letter.message_id, **arguments)
        return
    try:
        await bot.get_partial_messageable(parcel.address).get_partial_message(letter.message_id).delete()
    except discord.HTTPException as error:
        if is_passing(error):
            raise


@composes(SeekEnded)
def _seek_ended(parcel: Parcel, letter: SeekEnded) -> Screen:
    why = "has expired, as too few joined it" if letter.expired else "has ended, as I could not seat you"
    if letter.restored:
        why = "is closed, as my data was restored from a backup"
    return Screen(
        f"{mentions(parcel)}Your seek for **{find_game(letter.game).name}** {why}. /seek opens another."
    )
