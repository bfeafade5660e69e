"""A league's week in one post: its closest live match and its best comeback."""

from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import ColumnElement
from sqlmodel import col, or_, select

from bot.errors import Damaged
from bot.service.leagues import posts
from bot.service.leagues.letters import Digest
from bot.service.matches.stored import load_all
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow, PairingRow
from bot.values import WEEK, LeagueStage
from engine.core.events import Ending
from engine.play import trend
from engine.play.chances import EVEN
from engine.play.trend import Reading
from engine.registry import find_game


def post_if_due(tx: Transaction, league: LeagueRow) -> float | None:
    """Returns when the next may be due. A week in which nobody played has none."""
    if league.stage is not LeagueStage.RUNNING:
        return None
    since = league.digest_from
    if since is not None and tx.now < since + WEEK:
        return since + WEEK
    if since is not None and _has_moved(tx, league, since):
        posts.announce(tx, league, Digest(league.id, _closest(tx, league), _best_comeback(tx, league, since)))
    league.digest_from = tx.now
    return tx.now + WEEK


def _has_moved(tx: Transaction, league: LeagueRow, since: float) -> bool:
    was_played = (col(MatchRow.updated_at) > since) & (col(MatchRow.turn) > 0)
    query = select(PairingRow.id).join(MatchRow).where(PairingRow.league_id == league.id)
    found = query.where(or_(was_played, col(PairingRow.ended_at) > since)).limit(1)
    return tx.db.exec(found).first() is not None


def _closest(tx: Transaction, league: LeagueRow) -> int:
    """Every match begins even, so one that is past its opening comes first."""
    game = find_game(league.game)
    ranked = [
        (trend.is_early(game, now), abs(now.chance - EVEN), -now.turn, match_id)
        for match_id, _, readings in _matches(tx, league, col(PairingRow.ended_at).is_(None))
        for now in readings[-1:]
        if now.turn and now.chance is not None and not now.is_result
    ]
    return min(ranked)[-1] if ranked else 0


def _best_comeback(tx: Transaction, league: LeagueRow, since: float) -> int:
    """Only a win on the board counts, and not one that a clock or a moderator gave."""
    game = find_game(league.game)
    on_the_board = col(PairingRow.ending).in_((Ending.RULES, Ending.RESIGNATION))
    ranked = [
        (low, match_id)
        for match_id, winners, readings in _matches(
            tx, league, col(PairingRow.ended_at) > since, on_the_board
        )
        if (low := trend.comeback(game, readings, winners)) is not None
    ]
    return min(ranked)[-1] if ranked else 0


def _matches(
    tx: Transaction, league: LeagueRow, *conditions: ColumnElement[bool]
) -> Iterator[tuple[int, list[int], list[Reading]]]:
    """Each as its id, winners and trend. The league's readers may not be able to see any other channel's."""
    here = PairingRow.league_id == league.id, MatchRow.channel_id == league.channel_id
    for stored in load_all(tx, tx.db.exec(select(MatchRow.id).join(PairingRow).where(*here, *conditions))):
        with suppress(Damaged):  # It must not hold up the season.
            yield stored.id, stored.row.winners, stored.trend
