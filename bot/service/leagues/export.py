"""Results as the rows of a spreadsheet, headings first."""

from datetime import UTC, datetime

from sqlalchemy import Executable
from sqlmodel import col, select

from bot.service.leagues.info import ERASED, LeagueInfo
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow, ResultRow
from bot.tournament.spreadsheet import Cell

_LEAGUE = ("round", "match", "game", "side", "player", "result", "points", "ended", "ending", "player_id")
_SERVER = (
    *("match", "game", "league", "side", "player", "result"),
    *("rated", "rating", "ended", "ending", "player_id"),
)


def league_rows(league: LeagueInfo) -> list[tuple[Cell, ...]]:
    """One for each player of each pairing."""
    rows: list[tuple[Cell, ...]] = [_LEAGUE]
    sides = [_side(side.name, side.seats[0]) for side in league.game.sides]
    left_out = {row.entrant for row in league.standings if row.is_left_out}
    for table in league.tables:
        pairing = table.pairing
        counts = left_out.isdisjoint(pairing.entrants)
        for number in pairing.entrants:
            entrant, result = league.in_round(number, pairing.round), pairing.result_of(number)
            rows.append(
                (
                    pairing.round,
                    table.match_id,
                    league.game.id,
                    None if pairing.is_bye else sides[pairing.side_of(number)],
                    entrant.name,
                    result,
                    (league.points.earned(league.format, pairing, number) if counts else 0)
                    if result
                    else None,
                    _moment(table.ended_at),
                    table.ending,
                    entrant.user_id,
                )
            )
    return rows


def server_rows(tx: Transaction, guild_id: int) -> list[tuple[Cell, ...]]:
    """One for each seat of each finished match."""
    query: Executable = (
        select(ResultRow, col(MatchRow.ending), col(LeagueRow.name).label("league"))
        .join(MatchRow, col(MatchRow.id) == ResultRow.match_id)
        .outerjoin(LeagueRow, col(LeagueRow.id) == MatchRow.league_id)
        .where(col(ResultRow.guild_id) == guild_id)
        .order_by(col(ResultRow.id))
    )
    # On the bare connection it gives plain columns, which are far quicker to load than rows.
    return [_SERVER] + [
        (
            row.match_id,
            row.game,
            row.league,
            _side(row.side, row.seat),
            f"Computer ({row.computer})" if row.computer else row.name or ERASED,
            row.score,
            "yes" if row.rated else "no",
            row.rating,
            _moment(row.ended_at),
            row.ending,
            row.user_id,
        )
        for row in tx.db.connection().execute(query)
    ]


def _side(name: str, seat: int) -> str:
    """Where sides are alike, a seat's number says nothing of who went first."""
    return name or f"seat {seat + 1}"


def _moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
