"""What the bot may do in a channel, and who can read it, judged from the cache without a call."""

import discord

from bot.errors import Refusal
from bot.service.matches.info import Home, MatchInfo
from bot.values import Trouble
from cogs.ui import wording

Channel = discord.abc.GuildChannel | discord.Thread

_TO_POST = {"view_channel": "View Channel", "attach_files": "Attach Files"}
IN_CHANNEL = _TO_POST | {"send_messages": "Send Messages"}
IN_THREAD = _TO_POST | {"send_messages_in_threads": "Send Messages in Threads"}
FOR_THREADS = IN_THREAD | {
    "create_public_threads": "Create Public Threads",
    "read_message_history": "Read Message History",
}
FOR_TEAMS = IN_THREAD | {"create_private_threads": "Create Private Threads"}
"""Optional, and so no part of `EVERYTHING`."""
EVERYTHING = IN_CHANNEL | FOR_THREADS | {"embed_links": "Embed Links"}


def lacking(permissions: discord.Permissions, needed: dict[str, str]) -> list[str]:
    return [label for flag, label in needed.items() if not getattr(permissions, flag)]


def missing(channel: Channel, needed: dict[str, str]) -> list[str]:
    """The needed permissions that the bot lacks there, as Discord's settings name them."""
    ruling = channel.parent if isinstance(channel, discord.Thread) else channel
    if ruling is None:
        return []
    permissions = ruling.permissions_for(channel.guild.me)
    if not permissions.view_channel:
        return [needed["view_channel"]]
    # discord.py clears Attach Files where Send Messages is denied, though it still counts in threads.
    if not permissions.send_messages:
        permissions.update(attach_files=True, embed_links=True)
    return lacking(permissions, needed)


def to_post_in(channel: Channel) -> dict[str, str]:
    return IN_THREAD if isinstance(channel, discord.Thread) else IN_CHANNEL


def ruling_channel(guild: discord.Guild | None, home: Home) -> Channel | None:
    """The channel whose permissions rule a match. An archived thread leaves the cache; its parent stays."""
    return guild.get_channel_or_thread(home.parent_id or home.channel_id) if guild else None


def public_channel(guild: discord.Guild | None, home: Home) -> Channel | None:
    """The channel whose readers can all see the match; None if it is played in a private thread."""
    channel = ruling_channel(guild, home)
    return None if home.private or (isinstance(channel, discord.Thread) and channel.is_private()) else channel


def is_hidden(channel: Channel) -> bool:
    """A channel that is hidden from the bot says nothing true about who else can read it."""
    return not channel.permissions_for(channel.guild.me).view_channel


def require_reader(member: discord.Member, channel_id: int, where: str) -> None:
    """Refuse only where the cache shows that they cannot read the channel."""
    channel = member.guild.get_channel_or_thread(channel_id)
    if channel is None:
        return
    if is_hidden(channel):
        raise Refusal(f"I am missing View Channel in {where}. A moderator can grant it.")
    if not channel.permissions_for(member).view_channel:
        raise Refusal(f"That player cannot see {where}.")


def trouble_at(client: discord.Client, home: Home) -> Trouble | None:
    """Why a match's posts cannot be sent, where the cache shows it."""
    guild = client.get_guild(home.guild_id)
    if guild is None or guild.unavailable:
        return Trouble.NO_SERVER if client.is_ready() else None
    channel = ruling_channel(guild, home)
    if channel is None:
        return Trouble.CHANNEL_GONE if home.parent_id else None
    return Trouble.NO_PERMISSION if _missing_at(channel, home) else None


def trouble_text(client: discord.Client, match: MatchInfo) -> str:
    """The cause and its remedy, in Discord's markup; "" where there is no trouble."""
    home = match.home
    trouble = (
        match.trouble if match.trouble is Trouble.CHANNEL_GONE else trouble_at(client, home) or match.trouble
    )
    guild = client.get_guild(home.guild_id)
    channel, where = ruling_channel(guild, home), f"<#{home.parent_id or home.channel_id}>"
    # Discord tells the bot only of the private threads that it is in. An older match's may be archived.
    shut_out = home.private and match.frames <= 1 and guild and guild.get_thread(home.channel_id) is None
    if trouble is None and not shut_out:
        return ""
    if trouble is Trouble.NO_SERVER:
        return "I cannot reach the server that this match is played in."
    if trouble is Trouble.CHANNEL_GONE:
        return "Its channel is gone or locked. Open it in another, and press **Move it here**."
    if trouble is Trouble.REJECTED:
        return "Discord rejects my pings here. A moderator can exempt me from this server's AutoMod rules."
    if trouble is Trouble.DISCORD_DOWN:
        return "Discord is not taking my posts just now. I keep trying."
    if channel and (lost := _missing_at(channel, home)):
        return f"I am missing {wording.listed(lost)} in {where}."
    if home.private:
        return f"I am not in the private thread <#{home.channel_id}>. Mention me there to add me."
    return f"Discord refuses my posts in <#{home.link_id}>. A moderator can look into it with /admin check."


def _missing_at(channel: Channel, home: Home) -> list[str]:
    if home.place_id is None and not missing(channel, FOR_THREADS):
        return []
    return missing(channel, to_post_in(channel) if home.place_id in (None, channel.id) else IN_THREAD)


def readers_can_see(source: Channel | None, destination: Channel | None) -> bool:
    """Whether all who can read `destination` can surely read `source` too."""
    if isinstance(source, discord.Thread):
        source = None if source.is_private() else source.parent
    if isinstance(destination, discord.Thread):
        destination = destination.parent
    if source is None or destination is None:
        return False
    shut_out = _overwritten(source, False)
    if shut_out and not (
        shut_out <= _overwritten(destination, False)
        and _overwritten(destination, True) <= _overwritten(source, True)
    ):
        return False
    return source.guild.id in _readers(source) or _readers(destination) <= _readers(source)


def _overwritten(channel: discord.abc.GuildChannel, allowed: bool) -> set[int]:
    """The roles and members, bar @everyone and the bot, that the channel itself lets in or shuts out."""
    found = {
        target.id for target, overwrite in channel.overwrites.items() if overwrite.view_channel is allowed
    }
    return found - {channel.guild.id, channel.guild.me.id}


def _readers(channel: discord.abc.GuildChannel) -> set[int]:
    roles = {role.id for role in channel.guild.roles if channel.permissions_for(role).view_channel}
    return roles | _overwritten(channel, True)
