"""A server's own settings, and the channels that watch its matches."""

from sqlmodel import col, delete, select

from bot.errors import Refusal
from bot.limits import MAX_WATCHES
from bot.service import letters
from bot.service.letters import Letter
from bot.service.stored import load_live
from bot.service.work import Work
from bot.store.tables import GuildRow, WatchRow

MAX_CHANNELS = 50


def settings(work: Work, guild_id: int) -> GuildRow:
    return work.db.get(GuildRow, guild_id) or GuildRow(id=guild_id)


def configure(work: Work, guild_id: int, /, **changes: object) -> GuildRow:
    guild = settings(work, guild_id)
    guild.sqlmodel_update(changes)
    work.db.add(guild)
    return guild


def check_allowed(guild: GuildRow, channel_id: int) -> None:
    if guild.channels and channel_id not in guild.channels:
        raise Refusal("Matches cannot be opened in this channel. /help topic:server lists where they can.")


def allow_channel(work: Work, guild_id: int, channel_id: int, allowed: bool) -> GuildRow:
    channels = [other for other in settings(work, guild_id).channels if other != channel_id]
    if allowed and len(channels) >= MAX_CHANNELS:
        raise Refusal(f"The list holds at most {MAX_CHANNELS} channels.")
    return configure(work, guild_id, channels=[*channels, channel_id] if allowed else channels)


def watch(work: Work, match_id: int, channel_id: int, approved: bool) -> None:
    stored = load_live(work, match_id)
    row = stored.row
    watching = list(work.db.exec(select(WatchRow.channel_id).where(WatchRow.match_id == match_id)))
    if channel_id == row.place_id or channel_id in watching:
        raise Refusal(f"Match #{match_id} is already posted in that channel.")
    if len(watching) >= MAX_WATCHES:
        raise Refusal(f"A match can be mirrored into at most {MAX_WATCHES} channels.")
    work.db.add(WatchRow(match_id=match_id, channel_id=channel_id, approved=approved))
    letters.send(work, stored, Letter("mirror", channel_id, approved, row.posted_frame, row.posted_entries))


def is_revealed_in(work: Work, match_id: int, channel_id: int) -> bool:
    found = work.db.get(WatchRow, (match_id, channel_id))
    return found is not None and found.approved


def unwatch(work: Work, match_id: int, channel_id: int) -> bool:
    gone = delete(WatchRow).where(col(WatchRow.match_id) == match_id, col(WatchRow.channel_id) == channel_id)
    return bool(work.db.exec(gone).rowcount)
