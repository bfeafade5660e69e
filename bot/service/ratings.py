"""OpenSkill ratings, for each server, game and named side."""

from math import lcm
from statistics import fmean
from typing import Any

from openskill.models import PlackettLuce
from sqlmodel import col, select

from bot.service.stored import Stored
from bot.service.work import Work
from bot.store.tables import LOBBY, RatingRow, SeatRow
from engine.contract import Outcome

ABORTED = "aborted"
LEADERBOARD_SIZE = 15

_model = PlackettLuce()


def shown(mu: float, sigma: float) -> int:
    """A cautious estimate, scaled so that a newcomer stands at 1000."""
    return round(1000 + 40 * (mu - 3 * sigma))


def trajectory(row: RatingRow) -> list[int]:
    """The rating as shown, from before the first match."""
    return [shown(_model.mu, _model.sigma), *row.history]


def why_unrated(stored: Stored) -> str:
    """ "" if the match counts for ratings as things stand."""
    if any(seat.computer for seat in stored.seats):
        return "a computer plays"
    if any(value.house_rule for _, value in stored.game.chosen_values(stored.row.options)):
        return "house rule"
    if stored.row.friendly:
        return "friendly"
    return "" if stored.row.rated or stored.row.stage == LOBBY else "a computer has played"


def rate_match(work: Work, stored: Stored, outcome: Outcome) -> None:
    nobody_came = outcome.way == "forfeit" and all(seat.strikes for seat in stored.seats)
    too_soon = stored.match.status.round <= 1 and (outcome.way in ("resignation", "agreement") or nobody_came)
    if why_unrated(stored) or too_soon or outcome.ending.is_void:
        stored.row.rated = False
        return
    sides = stored.game.sides
    # OpenSkill adds up a team's strength, so a lone seat against three counts three times over.
    size = lcm(*(len(side.seats) for side in sides))
    teams = [
        [_rating(work, stored, stored.seats[seat]) for seat in side.seats * (size // len(side.seats))]
        for side in sides
    ]
    won = [side.seats[0] in outcome.winners for side in sides]
    before = [[_model.rating(row.mu, row.sigma) for row in team] for team in teams]
    after = _model.rate(before, ranks=[0 if side_won else 1 for side_won in won])
    for team, results, side_won in zip(teams, after, won, strict=True):
        for row in {row.user_id: row for row in team}.values():
            theirs = [result for other, result in zip(team, results, strict=True) if other is row]
            row.mu, row.sigma = fmean(r.mu for r in theirs), fmean(r.sigma for r in theirs)
            row.history = [*row.history, shown(row.mu, row.sigma)]
            row.wins += side_won
            row.draws += not outcome.winners
            row.losses += bool(outcome.winners) and not side_won


def of_person(work: Work, guild_id: int, user_id: int) -> list[RatingRow]:
    query = select(RatingRow).where(RatingRow.user_id == user_id, RatingRow.guild_id == guild_id)
    return list(work.db.exec(query.order_by(col(RatingRow.game), col(RatingRow.side))))


def leaders(work: Work, guild_id: int, game: str, side: str) -> list[RatingRow]:
    query = (
        select(RatingRow)
        .where(RatingRow.guild_id == guild_id, RatingRow.game == game, RatingRow.side == side)
        .order_by((col(RatingRow.mu) - 3 * col(RatingRow.sigma)).desc())
    )
    return list(work.db.exec(query.limit(LEADERBOARD_SIZE)))


def _rating(work: Work, stored: Stored, seat: SeatRow) -> RatingRow:
    key = _key(stored, seat)
    row = work.db.get(RatingRow, key)
    if row is None:
        row = RatingRow(**key, name=seat.name, mu=_model.mu, sigma=_model.sigma)
        work.db.add(row)
        work.db.flush()
    row.name = seat.name
    return row


def last_changes(work: Work, stored: Stored) -> dict[int, tuple[int, int]]:
    """For each person at the table: their rating, and how far their last match moved it."""
    changes = {}
    for seat in stored.seats:
        if row := work.db.get(RatingRow, _key(stored, seat)):
            before, now = trajectory(row)[-2:]
            changes[row.user_id] = now, now - before
    return changes


def _key(stored: Stored, seat: SeatRow) -> dict[str, Any]:
    side = stored.game.side_of(seat.seat).name
    return {"guild_id": stored.row.guild_id, "game": stored.row.game, "side": side, "user_id": seat.user_id}
