"""What happens as a clock runs down: a reminder, more time from an opponent, or a timeout."""

import math
from collections.abc import Mapping
from dataclasses import replace

from sqlmodel import col, select, update

from bot.errors import Refusal
from bot.service.clocks import running
from bot.service.matches import progress, seating
from bot.service.matches.seating import Aftermath
from bot.service.matches.stored import StoredMatch, load, load_live
from bot.service.people import preferences
from bot.service.posts import sending, sight
from bot.service.posts.letters import Occasion, TimeGiven
from bot.service.transaction import Transaction
from bot.store.tables import MatchRow, SeatRow
from bot.values import HOUR, Barrier, Person
from engine.core.events import Departure, Ending, Penalty, TimedOut

_SLACK = 0.001
"""Sums of float seconds may fall a hair short of the moment that they were scheduled for."""
_TRY_AGAIN = 60
"""Seconds that a timeout is put off for, if Discord cannot say whether its player could see it."""


def due_matches(tx: Transaction) -> list[int]:
    query = select(SeatRow.match_id).where(col(SeatRow.due_at) <= tx.now).order_by(col(SeatRow.due_at))
    return list(dict.fromkeys(tx.db.exec(query.limit(200))))


def check_clocks(tx: Transaction, match_id: int) -> None:
    """Send reminders. A timeout waits for `settle`, once Discord has said who can see the match."""
    stored = load(tx, match_id)
    for seat in stored.seats:
        if not (seat.user_id and seat.due_at and seat.due_at <= tx.now):
            continue
        clock, left = running.clock_of(seat), _left(tx, seat)
        if seat.barrier or left <= _SLACK:
            tx.sight_checks.add(match_id)
        elif left <= clock.warning(preferences.of(tx, seat.user_id).reminders) + _SLACK:
            clock = replace(clock, reminded=True)
            sending.nudge(tx, stored, seat.user_id, Occasion.REMINDER)
            tx.sight_checks.add(match_id)
        running.keep(tx, seat, clock)
        if left <= _SLACK:
            seat.due_at = tx.now + _TRY_AGAIN


def settle(
    tx: Transaction, match_id: int, found: Mapping[int, Barrier | None], moderators: sight.Moderators
) -> None:
    """Stop the clocks of those who cannot see the match, and time out those who can and are late."""
    stored = load(tx, match_id)
    sight.note(tx, stored, found, moderators)
    for seat in stored.seats:
        if seat.user_id in found and _left(tx, seat) <= _SLACK:
            _time_out(tx, stored, seat)


def _left(tx: Transaction, seat: SeatRow) -> float:
    """Endless for a clock that is stopped, or has no limit."""
    left = None if seat.since is None else running.clock_of(seat).left(tx.now, running.pauses(tx, seat))
    return math.inf if left is None else left


def extend(tx: Transaction, match_id: int, person: Person, hours: int) -> None:
    """Give more time to the opponents whose clocks are running."""
    stored = load_live(tx, match_id)
    giver = stored.held_seat(person.id).seat
    opponents = (stored.seats[number] for number in stored.game.opponents(giver))
    timed = [seat for seat in opponents if seat.awaited and seat.user_id and seat.budget is not None]
    if not timed:
        raise Refusal("No opponent's clock is running, so there is nobody to give time to.")
    for seat in timed:
        running.keep(tx, seat, running.clock_of(seat).extended(hours * HOUR))
        running.rearm(tx, seat)
    until = running.deadline(tx, stored, timed[0])
    sending.tell_table(tx, stored, TimeGiven(giver, tuple(seat.seat for seat in timed), hours, until))


def set_aside(tx: Transaction, match_id: int) -> None:
    """Look at a failing match again in an hour, so that it cannot crowd out the rest."""
    due = update(SeatRow).where(col(SeatRow.match_id) == match_id, col(SeatRow.due_at).is_not(None))
    tx.db.exec(due.values(due_at=tx.now + HOUR))
    for column in (col(MatchRow.computer_due), col(MatchRow.expires_at), col(MatchRow.archive_at)):
        later = update(MatchRow).where(col(MatchRow.id) == match_id, column.is_not(None))
        tx.db.exec(later.values({column: tx.now + HOUR}))


def _time_out(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    match, number, banked = stored.match, seat.seat, bool(stored.row.pace.increment)
    nobody_came = not any(other.turned_up for other in stored.seats)
    # While nobody has come, nobody wins by it: turns are passed until each has had a chance to.
    too_early = nobody_came and not all(map(_has_had_a_chance, stored.seats))
    if match.status.interrupted is not None:
        note = TimedOut(number, reacting=True)
    elif not too_early and (banked or (seat.strikes and match.turn)):
        seat.strikes += 1
        if nobody_came:
            progress.advance(tx, stored, match.end(Ending.NO_SHOW), None)
        else:
            seating.vacate(tx, stored, [seat], Departure.TIMED_OUT, Ending.EMPTY_BANK if banked else None)
        return
    elif banked:
        note = TimedOut(number)
        if not match.turn:
            running.add_increment(tx, stored, seat)
    else:
        # However many decisions set-up has, it counts as one turn, and brings one warning.
        lost = seating.aftermath_of(stored, [seat], Departure.TIMED_OUT) is Aftermath.LOST
        penalty = Penalty.PLACE if nobody_came else Penalty.MATCH if lost else Penalty.SEAT
        note, seat.strikes = TimedOut(number, Penalty.NONE if seat.strikes else penalty), 1
    after = match.note(note)
    while number in after.waiting_on and after.turn == match.turn:
        after = after.play(number, after.default_action(number))
    progress.advance(tx, stored, after, None)


def _has_had_a_chance(seat: SeatRow) -> bool:
    """Under a bank, one player's can run out before the other has ever been awaited."""
    return bool(seat.strikes or seat.time_used or seat.awaited or not seat.user_id)
