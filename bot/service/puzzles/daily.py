"""Posting the day's puzzle in a server's channel."""

from sqlmodel import col, select

from bot.service import servers
from bot.service.posts import sending
from bot.service.posts.letters import DailyPuzzle
from bot.service.puzzles import days
from bot.service.servers import ServerSettings
from bot.service.transaction import Transaction
from bot.store.tables import GuildRow
from bot.values import Destination


def subscribe(tx: Transaction, guild_id: int, channel_id: int | None, game_id: str | None) -> ServerSettings:
    """With no game, they take turns. A change posts today's at once."""
    before = servers.settings(tx, guild_id)
    if (before.puzzle_channel_id, before.puzzle_game) == (channel_id, game_id):
        return before
    settings = servers.configure(
        tx, guild_id, puzzle_channel_id=channel_id, puzzle_game=game_id, puzzle_day=None
    )
    post(tx, guild_id)
    return settings


def due(tx: Transaction) -> list[int]:
    behind = col(GuildRow.puzzle_day) < days.day_at(tx.now)
    return list(tx.db.exec(select(GuildRow.id).where(behind, col(GuildRow.removed_at).is_(None))))


def post(tx: Transaction, guild_id: int) -> None:
    """Only today's, however many days were missed."""
    row, today, games = tx.db.get(GuildRow, guild_id), days.day_at(tx.now), days.games()
    if row and row.puzzle_channel_id and row.puzzle_day != today:
        row.puzzle_day = today
        letter = DailyPuzzle(row.puzzle_game or games[today % len(games)].id, today)
        lane = f"puzzle {guild_id}"
        sending.send(tx, letter, Destination.FEED, row.puzzle_channel_id, guild_id=guild_id, lane=lane)
