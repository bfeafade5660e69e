"""The one place that decides whether a seat's clock may run, and that keeps it in its row."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, or_, select

from bot.service.clocks.seat_clock import Pauses, SeatClock, shortest_wait
from bot.service.matches.stored import StoredMatch
from bot.service.people import preferences
from bot.service.timeline import QuietHours
from bot.service.transaction import Transaction
from bot.store.tables import PauseRow, SeatRow
from bot.values import DAY, HOUR, Barrier, Trouble

QUIET_HOURS_HOLD = 7 * DAY
_ASK_AGAIN = HOUR
"""Discord does not say when someone rejoins, or is given a role."""
_PAUSES = select(PauseRow.start, PauseRow.end, PauseRow.user_id).where(
    or_(col(PauseRow.user_id) == bindparam("user_id"), col(PauseRow.user_id).is_(None)),
    col(PauseRow.end) > bindparam("since"),
)


class Absence(NamedTuple):
    """A pause that is the holder's own."""

    start: float
    end: float


def may_run(stored: StoredMatch, seat: SeatRow) -> bool:
    """Only for a person who has been told that they are awaited, and who can play.

    Quiet hours, absences and outages are taken off when the clock is read.
    """
    is_held = stored.row.paused or stored.row.trouble or seat.barrier
    return bool(seat.awaited and seat.user_id and seat.told and not is_held)


def sync(tx: Transaction, stored: StoredMatch) -> None:
    """Start and stop the match's clocks. Call it after anything that `may_run` depends on has changed."""
    for seat in stored.seats:
        if may_run(stored, seat) and seat.since is None:
            keep(tx, seat, clock_of(seat).started(tx.now))
        elif not may_run(stored, seat) and seat.since is not None:
            keep(tx, seat, stopped_clock(tx, seat))


def clock_of(seat: SeatRow) -> SeatClock:
    quiet = QuietHours.parse(seat.quiet)
    return SeatClock(seat.budget, seat.since, seat.allotted, seat.reminded, quiet, seat.bank, seat.time_used)


def keep(tx: Transaction, seat: SeatRow, clock: SeatClock) -> None:
    """Store a seat's clock, with when it next needs looking at."""
    seat.budget, seat.since, seat.allotted, seat.reminded = (
        clock.budget,
        clock.since,
        clock.allotted,
        clock.reminded,
    )
    seat.quiet, seat.bank, seat.time_used = str(clock.quiet or ""), clock.bank, clock.used
    seat.due_at = seat.deadline = None
    if seat.awaited and seat.barrier:
        seat.due_at = tx.now + _ASK_AGAIN
    elif seat.awaited and seat.user_id and clock.budget is not None:
        paused = pauses(tx, seat)
        seat.due_at = clock.next_check(preferences.of(tx, seat.user_id).reminders, paused)
        seat.deadline = clock.deadline(tx.now, paused)
    if (back := _return_time(tx, seat)) is not None:
        seat.due_at = min(back, seat.due_at or back)


def is_back(tx: Transaction, seat: SeatRow) -> bool:
    """Whether an absence of the holder's has ended since this clock started."""
    return (back := _return_time(tx, seat)) is not None and back <= tx.now


def _return_time(tx: Transaction, seat: SeatRow) -> float | None:
    paused = () if seat.since is None else pauses(tx, seat)
    return max((pause.end for pause in paused if isinstance(pause, Absence)), default=None)


def pauses(tx: Transaction, seat: SeatRow) -> Pauses:
    """The holder's absences and the bot's outages, since the clock started."""
    since = tx.now if seat.since is None else seat.since
    key = seat.user_id, since
    if key not in tx.pauses:
        found = tx.db.connection().execute(_PAUSES, {"user_id": seat.user_id, "since": since})
        tx.pauses[key] = [Absence(start, end) if who else (start, end) for start, end, who in found]
    return tx.pauses[key]


def stopped_clock(tx: Transaction, seat: SeatRow) -> SeatClock:
    return clock_of(seat).stopped(tx.now, () if seat.since is None else pauses(tx, seat))


def wind(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    """Give the seat a full clock for the decision that it faces."""
    reacting = stored.match.status.interrupted not in (None, seat.seat)
    _follow_quiet_hours(tx, stored, seat)
    clock = stopped_clock(tx, seat)
    keep(tx, seat, clock.wound(stored.row.pace, reacting, clock.quiet))


def take_up_quiet_hours(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    """For a seat's new holder: those that they have in this match already, or else their settings'."""
    others = [
        other for other in stored.seats_of(seat.user_id or 0) if other is not seat and other.quiet_changed_at
    ]
    own = preferences.of(tx, seat.user_id).quiet if seat.user_id else None
    seat.quiet, seat.quiet_changed_at = (
        (others[0].quiet, others[0].quiet_changed_at) if others else (str(own or ""), None)
    )


def _follow_quiet_hours(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    """At most once a week, or hours that are moved before each turn would stop a clock for ever."""
    if seat.user_id is None:
        return
    wanted, changed_at = preferences.of(tx, seat.user_id).quiet, seat.quiet_changed_at
    if wanted == clock_of(seat).quiet or (changed_at and tx.now < changed_at + QUIET_HOURS_HOLD):
        return
    for each in stored.seats_of(seat.user_id):
        since = None if each.since is None else tx.now
        keep(tx, each, replace(stopped_clock(tx, each), quiet=wanted, since=since))
        each.quiet_changed_at = tx.now


def hand_on(tx: Transaction, stored: StoredMatch, seat: SeatRow, kept: SeatClock | None) -> None:
    """Set the clock of a seat that has a new holder: as it was, or else full."""
    if seat.awaited or seat.seat == stored.match.status.interrupted:
        wind(tx, stored, seat)
    if kept:
        keep(tx, seat, replace(kept, quiet=clock_of(seat).quiet))
    elif stored.row.pace.increment:
        keep(tx, seat, clock_of(seat).topped_up(DAY))


def add_increment(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> None:
    if stored.row.pace.increment:
        keep(tx, seat, stopped_clock(tx, seat).extended(stored.row.pace.increment))


def rearm(tx: Transaction, seat: SeatRow) -> None:
    keep(tx, seat, clock_of(seat).rearmed(tx.now, pauses(tx, seat)))


def restart(tx: Transaction, seat: SeatRow) -> None:
    """Settle a running clock's account, so that no absence which has ended is in it."""
    if seat.since is not None:
        keep(tx, seat, stopped_clock(tx, seat).started(tx.now))


def await_pings(stored: StoredMatch) -> None:
    """After a long stop, clocks wait until their players have been told, and reminders start afresh."""
    for seat in stored.seats:
        if seat.awaited and seat.user_id:
            seat.told, seat.wait_frame = False, stored.row.frames
            if seat.reminded:
                seat.reminded, seat.allotted = False, seat.budget


def set_trouble(tx: Transaction, stored: StoredMatch, trouble: Trouble | None) -> None:
    row = stored.row
    lasted = 0 if row.trouble_since is None else tx.now - row.trouble_since
    if bool(trouble) != bool(row.trouble):
        row.trouble_since = tx.now if trouble else None
    row.trouble = trouble
    for seat in stored.seats if not trouble and lasted > HOUR else ():
        rearm(tx, seat)
    sync(tx, stored)


def set_barrier(tx: Transaction, stored: StoredMatch, user_id: int, barrier: Barrier | None) -> None:
    """Nobody knows since when they could not see the match, so all of this wait's time is given back."""
    for seat in stored.seats_of(user_id):
        seat.barrier, seat.barrier_since = barrier, tx.now if barrier else None
        if seat.awaited:
            seat.told, seat.wait_frame = False, stored.row.frames
            keep(tx, seat, stopped_clock(tx, seat).refilled(shortest_wait(stored.row.pace)))


def deadline(tx: Transaction, stored: StoredMatch, seat: SeatRow) -> float | None:
    """When an awaited person's time runs out; for a clock yet to start, as if it started now."""
    if stored.row.paused or seat.barrier or not (seat.awaited and seat.user_id) or seat.budget is None:
        return None
    return clock_of(seat).deadline(tx.now, pauses(tx, seat))


def deadlines(tx: Transaction, stored: StoredMatch) -> dict[int, float]:
    """By seat."""
    return {seat.seat: due for seat in stored.seats if (due := deadline(tx, stored, seat))}
