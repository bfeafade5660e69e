"""What happens as a clock runs down: one reminder, then a timeout."""

from sqlmodel import col, select, update

from bot.service import clocks, letters, progress, seating
from bot.service.letters import Letter
from bot.service.stored import Stored, load
from bot.service.timeline import HOUR
from bot.service.work import Work
from bot.store.tables import MatchRow, SeatRow
from engine.events import Departure, Ending, Penalty, TimedOut

_SLACK = 0.001
"""Sums of float seconds may fall a hair short of the moment that they were scheduled for."""


def due_matches(work: Work) -> list[int]:
    query = select(SeatRow.match_id).where(col(SeatRow.due_at) <= work.now).order_by(col(SeatRow.due_at))
    return list(dict.fromkeys(work.db.exec(query.limit(200))))


def check_clocks(work: Work, match_id: int) -> None:
    stored = load(work, match_id)
    to_remind = set()
    for seat in stored.seats:
        left = clocks.time_left(work, seat) if seat.since is not None else None
        if left is None:
            continue
        if left <= _SLACK:
            _time_out(work, stored, seat)
            continue
        if seat.user_id and not seat.reminded and left <= (seat.allotted or 0) / 4 + _SLACK:
            seat.reminded = True
            to_remind.add(seat.user_id)
        clocks.schedule(work, seat)
    if to_remind:
        pings = tuple(sorted(to_remind))
        text = "A reminder: the table is waiting for you."
        letters.send(work, stored, Letter(text=text, pings=pings, buttons="play", while_awaited=True))


def set_aside(work: Work, match_id: int) -> None:
    """Look at a failing match again in an hour, so that it cannot crowd out the rest."""
    later = work.now + HOUR
    due = update(SeatRow).where(col(SeatRow.match_id) == match_id, col(SeatRow.due_at).is_not(None))
    work.db.exec(due.values(due_at=later))
    thinking = update(MatchRow).where(col(MatchRow.id) == match_id, col(MatchRow.computer_due).is_not(None))
    work.db.exec(thinking.values(computer_due=later))


def _time_out(work: Work, stored: Stored, seat: SeatRow) -> None:
    match, number = stored.match, seat.seat
    reacting = match.status.interrupted is not None
    if not reacting:
        # However many decisions set-up has, it counts as one turn.
        seat.strikes = seat.strikes + 1 if match.turn else 1
    if reacting or seat.strikes < 2:
        after = match.note(TimedOut(number, Penalty.SEAT, reacting))
        while number in after.waiting_on and after.turn == match.turn:
            after = after.play(number, after.default_action(number))
        progress.advance(work, stored, after, None)
    elif len(stored.game.side_of(number).seats) > 1:
        seating.vacate(work, stored, [seat], Departure.TIMED_OUT)
    else:
        progress.advance(work, stored, match.end(Ending.FORFEIT, stored.game.opponents(number), number), None)
