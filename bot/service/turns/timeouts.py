"""What happens as a clock runs down: a reminder, more time from an opponent, or a timeout."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlmodel import col, select, update

from bot.errors import Refusal
from bot.service.clocks import running
from bot.service.lifecycle import misses, progress, seating
from bot.service.lifecycle.seating import Aftermath
from bot.service.matches.stored import StoredMatch, load, load_live
from bot.service.people import preferences
from bot.service.posts import sending
from bot.service.posts.letters import Missed, Occasion, SeatLost, TimeGiven
from bot.service.transaction import Transaction
from bot.service.turns import sight
from bot.store.tables import MatchRow, SeatRow
from bot.values import HOUR, Barrier, Person
from engine.core.events import Departure, Ending, Penalty, TimedOut
from engine.match import Match

_SLACK = 0.001
"""Sums of float seconds may fall a hair short of the moment that they were scheduled for."""
_TRY_AGAIN = 60
"""Seconds that a timeout is put off for, if Discord cannot say whether its player could see it."""


def due_matches(tx: Transaction) -> list[int]:
    query = select(SeatRow.match_id).where(col(SeatRow.due_at) <= tx.now).order_by(col(SeatRow.due_at))
    return list(dict.fromkeys(tx.db.exec(query.limit(200))))


def check_clocks(tx: Transaction, match_id: int) -> None:
    """Remind players, and call them back. A timeout is left to `settle`, once it is known who can see it."""
    stored = load(tx, match_id)
    for seat in stored.seats:
        if not (seat.user_id and seat.due_at and seat.due_at <= tx.now):
            continue
        clock, left = running.clock_of(seat), _left(tx, seat)
        if seat.barrier or left <= _SLACK:
            tx.sight_checks.add(match_id)
        elif running.is_back(tx, seat):
            seat.told, seat.wait_frame, clock = False, stored.row.frames, running.stopped_clock(tx, seat)
            sending.nudge(tx, stored, seat.user_id, Occasion.BACK)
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
    if misses.is_final(stored, seat):
        _give_up(tx, stored, seat)
    elif stored.match.status.interrupted is not None:
        progress.advance(tx, stored, _passed(stored.match, TimedOut(seat.seat, reacting=True), [seat]), None)
    else:
        _miss(tx, stored, seat)


def _give_up(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    user_id, seats = seat.user_id or 0, misses.seats_at_stake(stored, seat)
    for each in seats:
        each.strikes += 1
    if misses.nobody_came(stored):
        progress.advance(tx, stored, stored.match.end(Ending.NO_SHOW), None)
        return
    if seating.aftermath_of(stored, seats, Departure.TIMED_OUT) is Aftermath.PLAYS_ON:
        # No later post calls someone who has no seat.
        sending.tell_table(tx, stored, SeatLost(len(seats)), [user_id])
    ending = Ending.EMPTY_BANK if stored.row.pace.increment else None
    seating.vacate(tx, stored, seats, Departure.TIMED_OUT, ending)


def _miss(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    """Pass the turn. Seats that are late together are one miss, or the second would come unwarned."""
    match, user_id, banked = stored.match, seat.user_id or 0, stored.row.pace.increment
    theirs = stored.seats_of(user_id)
    late = [each for each in theirs if _left(tx, each) <= _SLACK]
    # However many decisions set-up has, it counts as one turn, and brings one warning.
    warned = Penalty.NONE if banked or seat.strikes else misses.penalty(stored, seat)
    for each in () if banked else theirs:
        each.strikes = 1
    for each in late if not match.turn else ():
        running.add_increment(tx, stored, each)
    after = _passed(match, TimedOut(seat.seat, warned), late)
    is_called_anyway = after.outcome or (
        after.turn != match.turn and any(each.seat in after.waiting_on for each in theirs)
    )
    if not is_called_anyway:
        sending.tell_table(tx, stored, Missed(), [user_id])
    progress.advance(tx, stored, after, None)


def _passed(match: Match, note: TimedOut, seats: Sequence[SeatRow]) -> Match:
    """With the seats played harmlessly to the end of their wait, or of the turn."""
    after, numbers = match.note(note), {seat.seat for seat in seats}
    while (awaited := numbers.intersection(after.waiting_on)) and after.turn == match.turn:
        after = after.play(min(awaited), after.default_action(min(awaited)))
    return after
