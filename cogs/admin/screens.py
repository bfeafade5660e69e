"""A server's settings in words."""

from bot.service.servers import ServerSettings
from cogs.ui.wording import pace_name, stacked
from engine.core import words
from engine.registry import find_game


def server_settings(settings: ServerSettings) -> str:
    channels = " ".join(f"<#{channel_id}>" for channel_id in settings.channels)
    role = f"<@&{settings.ping_role_id}>, at most once in {words.counted(settings.ping_hours, 'hour')}"
    organisers = settings.organiser_role_id
    game = find_game(settings.puzzle_game).name if settings.puzzle_game else "each game in turn"
    puzzles = f"<#{settings.puzzle_channel_id}>, for {game}" if settings.puzzle_channel_id else "no channel"
    return stacked(
        f"Matches can be opened in: {channels or 'any channel'}",
        f"Each match gets a thread: {'yes' if settings.threads else 'no'}",
        f"Default pace: {pace_name(settings.pace)}",
        f"Starts and results go to: {f'<#{settings.feed_id}>' if settings.feed_id else 'no channel'}",
        f"The day's puzzle goes to: {puzzles}",
        f"A new seek pings: {role if settings.ping_role_id else 'no role'}",
        f"Leagues are run by: moderators{f' and <@&{organisers}>' if organisers else ''}",
    )
