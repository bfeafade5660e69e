"""Each seat's clock: setting it, stopping it and reading it."""

from sqlmodel import col, or_, select

from bot.service.stored import Stored
from bot.service.timeline import DAY, HOUR, QuietHours, Timeline
from bot.service.work import Work
from bot.store.tables import FactRow, PauseRow, PersonRow, SeatRow

PACES: dict[str, int | None] = {"12h": 12 * HOUR, "1d": DAY, "3d": 3 * DAY, "7d": 7 * DAY, "none": None}
_LAST_ALIVE = "last alive"


def reaction_time(pace: str) -> float:
    return min(max((PACES[pace] or 3 * DAY) / 3, 8 * HOUR), DAY)


def quiet_hours(work: Work, user_id: int | None) -> QuietHours | None:
    person = work.db.get(PersonRow, user_id) if user_id else None
    if person is None or person.quiet_from is None or person.quiet_to is None:
        return None
    return QuietHours(person.zone, person.quiet_from, person.quiet_to)


def wind(work: Work, stored: Stored, seat: SeatRow) -> None:
    """Give the seat a full clock for the decision that it now faces."""
    reacting = stored.match.status.interrupted is not None
    seat.allotted = seat.budget = reaction_time(stored.row.pace) if reacting else PACES[stored.row.pace]
    seat.since, seat.reminded = None, False
    seat.quiet = str(quiet_hours(work, seat.user_id) or "")


def sync(work: Work, stored: Stored) -> None:
    """Start and stop clocks, so that one runs only for a person who knows that they are awaited."""
    for seat in stored.seats:
        runs = seat.awaited and seat.told and seat.user_id and not (stored.row.paused or stored.row.trouble)
        if runs and seat.since is None and seat.budget is not None:
            seat.since = work.now
            schedule(work, seat)
        elif not runs:
            seat.budget, seat.since, seat.due_at = time_left(work, seat), None, None


def schedule(work: Work, seat: SeatRow) -> None:
    """Set when the seat next needs looking at. A later pause only makes that look early, and harmless."""
    if seat.since is not None and seat.budget is not None:
        reserve = 0 if seat.reminded else (seat.allotted or 0) / 4
        seat.due_at = _timeline(work, seat, seat.since).after(seat.since, seat.budget - reserve)


def time_left(work: Work, seat: SeatRow) -> float | None:
    if seat.budget is None or seat.since is None:
        return seat.budget
    return seat.budget - _timeline(work, seat, seat.since).between(seat.since, work.now)


def deadlines(work: Work, stored: Stored) -> dict[int, float]:
    """By seat, when each awaited person's time runs out; for a clock yet to start, as if it started now."""
    found = {}
    for seat in () if stored.row.paused else stored.seats:
        if seat.awaited and seat.user_id and seat.budget is not None:
            start = work.now if seat.since is None else seat.since
            found[seat.seat] = _timeline(work, seat, start).after(start, seat.budget)
    return found


def note_alive(work: Work, after_outage: bool) -> None:
    """Record that the bot is up. After an outage, the time since it last was counts against nobody."""
    fact = work.db.get(FactRow, _LAST_ALIVE) or FactRow(key=_LAST_ALIVE, value=str(work.now))
    if after_outage and float(fact.value) < work.now:
        work.db.add(PauseRow(user_id=None, start=float(fact.value), end=work.now))
    fact.value = str(work.now)
    work.db.add(fact)


def _timeline(work: Work, seat: SeatRow, since: float) -> Timeline:
    theirs = or_(col(PauseRow.user_id) == seat.user_id, col(PauseRow.user_id).is_(None))
    pauses = work.db.exec(select(PauseRow.start, PauseRow.end).where(theirs, PauseRow.end > since))
    return Timeline(QuietHours.parse(seat.quiet), [(start, end) for start, end in pauses])
