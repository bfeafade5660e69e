"""What the bot may do in a channel, and who can read it, judged from the cache without a call."""

import discord

from bot.store.tables import MatchRow
from cogs import wording

Channel = discord.abc.GuildChannel | discord.Thread

_TO_POST = {"view_channel": "View Channel", "attach_files": "Attach Files"}
IN_CHANNEL = _TO_POST | {"send_messages": "Send Messages"}
IN_THREAD = _TO_POST | {"send_messages_in_threads": "Send Messages in Threads"}
FOR_THREADS = IN_THREAD | {
    "create_public_threads": "Create Public Threads",
    "read_message_history": "Read Message History",
}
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


def trouble_at_table(client: discord.Client, row: MatchRow) -> str:
    """Why the match's posts cannot be sent, where the cache shows it."""
    guild = client.get_guild(row.guild_id)
    channel = guild.get_channel_or_thread(row.channel_id) if guild else None
    if channel is None or (row.place_id is None and not missing(channel, FOR_THREADS)):
        return ""
    lost = missing(channel, to_post_in(channel) if row.place_id in (None, channel.id) else IN_THREAD)
    return f"I am missing {wording.listed(lost)} in <#{channel.id}>." if lost else ""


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
