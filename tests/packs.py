"""The smallest packs, for tests of what the bot does with one."""

from bot.service.packs import finding, uploads
from engine.registry import read_pack


def gems(starting_lp, name="Quick"):
    return f'game = "soul-gems"\nname = "{name}"\n\n[numbers]\nstarting_lp = {starting_lp}\n'.encode()


def imps(health=2, name="Imps"):
    return (
        f'game = "whisperer"\nname = "{name}"\n\n[[card]]\nname = "Cinder Imp"\nhealth = {health}\n'.encode()
    )


def plain(map_name, name="Plains", more=""):
    rows = "\n".join(["." * 15] * 15)
    text = (
        f'game = "cataclysm"\nname = "{name}"\n{more}\n[[map]]\nname = "{map_name}"\nrows = """\n{rows}"""\n'
    )
    return text.encode()


async def keep(app, guild_id, file):
    """As an upload does, without its trial. Gives the version's id."""
    return (await app.write(uploads.save, guild_id, 99, read_pack(file), file))[0]


async def remove(app, guild_id, name):
    newest = await app.read(finding.named, guild_id, name)
    await app.write(uploads.remove, guild_id, newest.id, uploads.Which.ALL)
