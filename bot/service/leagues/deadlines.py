"""A round's deadline. An unfinished match goes to the side that has used less time."""

from statistics import fmean

from sqlmodel import col, select

from bot.errors import Damaged
from bot.service.clocks import running
from bot.service.leagues import posts, scoring, stored
from bot.service.leagues.letters import DeadlineNear
from bot.service.matches import progress
from bot.service.matches.stored import StoredMatch, load
from bot.service.posts import sending
from bot.service.transaction import Transaction
from bot.store.tables import LeagueRow, MatchRow, PairingRow, PauseRow, SeatRow
from bot.values import DAY, HOUR, Stage
from engine.core.events import Ending

LEVEL = HOUR
"""Sides whose times are this close draw."""


def warning_time(league: LeagueRow) -> float:
    return min(2 * DAY, league.round_days * DAY / 4)


def next_overdue(tx: Transaction, league: LeagueRow) -> PairingRow | None:
    """A match that is paused, or is or has been out of reach, is left for `put_off`."""
    held = select(MatchRow.id).where(
        MatchRow.id == PairingRow.match_id,
        MatchRow.stage == Stage.LIVE,
        col(MatchRow.paused) | col(MatchRow.trouble).is_not(None) | (col(MatchRow.held_for) > HOUR),
    )
    return next(iter(stored.unfinished(tx, league, ~held.exists(), limit=1)), None)


def put_off(tx: Transaction, league: LeagueRow) -> None:
    """Give the matches that are left the time in which they could not be played, and at least a day."""
    owed: float = DAY
    for pairing in stored.unfinished(tx, league):
        match = tx.db.get_one(MatchRow, pairing.match_id)
        owed = max(owed, match.held_for)
        pairing.warned, match.held_for = pairing.warned and not match.held_for, 0
    league.deadline = tx.now + owed
    posts.refresh(tx, league)


def warn(tx: Transaction, league: LeagueRow, pairing: PairingRow) -> None:
    pairing.warned = True
    try:
        match = load(tx, pairing.match_id or 0)
    except Damaged:
        return
    if match.row.stage is Stage.LIVE:
        letter = DeadlineNear(league.deadline or tx.now, time_used(tx, match))
        sending.tell_table(tx, match, letter, match.people)


def decide(tx: Transaction, league: LeagueRow, pairing: PairingRow) -> None:
    try:
        match = load(tx, pairing.match_id or 0)
        position = match.match if match.row.stage is Stage.LIVE else None
    except Damaged:
        position = None
    if position is None:
        scoring.call_off(tx, league, pairing, Ending.ABORTED)
        posts.changed(tx, league)
        return
    first, second = time_used(tx, match)
    for seat in match.seats:
        running.keep(tx, seat, running.stopped_clock(tx, seat))
    sides = [[match.seats[number] for number in side.seats] for side in match.game.sides]
    nobody_came = not any(seat.turned_up for seat in match.seats)
    if nobody_came and all(any(map(scoring.has_had_a_chance, side)) for side in sides):
        after = position.end(Ending.NO_SHOW)
    else:
        winners = () if abs(first - second) < LEVEL else match.game.sides[first > second].seats
        after = position.end(Ending.DEADLINE, winners)
    progress.advance(tx, match, after, None)


def time_used(tx: Transaction, match: StoredMatch) -> tuple[float, ...]:
    """For each side, the average of the seats that people hold."""
    sides = ([match.seats[number] for number in side.seats] for side in match.game.sides)
    return tuple(fmean([_used(tx, match, seat) for seat in side if seat.user_id] or [0]) for side in sides)


def _used(tx: Transaction, match: StoredMatch, seat: SeatRow) -> float:
    """Time away counts here, or whoever was ahead could go away until the deadline."""
    began = match.row.created_at
    absences = tx.db.exec(select(PauseRow).where(PauseRow.user_id == seat.user_id, PauseRow.end > began))
    away = sum(max(0, min(pause.end, tx.now) - max(pause.start, began)) for pause in absences)
    return running.stopped_clock(tx, seat).used + away
