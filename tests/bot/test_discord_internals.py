"""These fail when discord.py changes the private names that the bot uses."""

from bot import discord_internals


async def test_a_server_can_be_forgotten(world):
    bot = world.server.bot
    discord_internals.forget_server(bot, bot.get_guild(world.guild.id))
    assert bot.get_guild(world.guild.id) is None and not bot.guilds


async def test_an_attachment_can_be_read_from_its_description_alone(world):
    await world.begin()
    posted = (await world.last_post()).attachments[0]
    made = discord_internals.attachment(world.server.bot, posted.to_dict())
    assert made.filename == posted.filename and (await made.read()).startswith(b"\x89PNG")
