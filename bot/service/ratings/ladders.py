"""Ratings as they stand, for each server, game and named side."""

from dataclasses import dataclass

from sqlmodel import col, select

from bot.service.ratings.model import Skill
from bot.service.ratings.results import ESTABLISHED
from bot.service.transaction import Transaction
from bot.store.tables import RatingRow

LEADERBOARD_SIZE = 15


@dataclass(frozen=True)
class Rating:
    name: str
    game: str
    side: str
    trajectory: list[int]
    """As shown, from before the first match to now."""
    wins: int
    draws: int
    losses: int
    provisional: bool


def of_person(tx: Transaction, guild_id: int, user_id: int) -> list[Rating]:
    query = select(RatingRow).where(RatingRow.user_id == user_id, RatingRow.guild_id == guild_id)
    return list(map(_rating, tx.db.exec(query.order_by(col(RatingRow.game), col(RatingRow.side)))))


def leaders(tx: Transaction, guild_id: int, game: str, side: str) -> list[Rating]:
    """Provisional ratings come after the others."""
    query = (
        select(RatingRow)
        .where(RatingRow.guild_id == guild_id, RatingRow.game == game, RatingRow.side == side)
        .order_by(
            col(RatingRow.opponents) < ESTABLISHED, (col(RatingRow.mu) - 3 * col(RatingRow.sigma)).desc()
        )
    )
    return list(map(_rating, tx.db.exec(query.limit(LEADERBOARD_SIZE))))


def _rating(row: RatingRow) -> Rating:
    trajectory = [Skill().shown, *row.history]
    return Rating(
        row.name, row.game, row.side, trajectory, row.wins, row.draws, row.losses, row.opponents < ESTABLISHED
    )
