"""Time that the bot was away, which counts against nobody; and a system clock that has been wrong."""

from sqlmodel import col, delete, select, update

from bot.service import facts
from bot.service.clocks import running
from bot.service.transaction import Transaction
from bot.store.tables import EXPIRIES, MatchRow, OutboxRow, PauseRow, SeatRow

_LAST_ALIVE, _TURNED_BACK = "last alive", "turned back"
_JITTER = 60
"""A step back this small is a clock being kept right, not one that was wrong."""


def last_alive(tx: Transaction) -> float:
    return float(facts.recall(tx, _LAST_ALIVE) or tx.now)


def note_alive(tx: Transaction, after_outage: bool) -> None:
    """Record that the bot is up. After an outage, the time since it last was is given back."""
    last = last_alive(tx)
    if last > tx.now + _JITTER:
        _turn_back(tx, last - tx.now)
    elif after_outage and last < tx.now:
        _give_back(tx, last)
    facts.remember(tx, _LAST_ALIVE, str(tx.now))
    tx.pauses_changed()


def _give_back(tx: Transaction, start: float) -> None:
    going_on = select(PauseRow).where(col(PauseRow.user_id).is_(None), PauseRow.end == start)
    pause = tx.db.exec(going_on).first() or PauseRow(user_id=None, start=start, end=start)
    pause.end = tx.now
    tx.db.add(pause)
    _move_expiries(tx, tx.now - start)
    if 0 < (step := float(facts.recall(tx, _TURNED_BACK) or 0)) <= tx.now - start + _JITTER:
        # It was the step back that was wrong, so the absences that went back with it come forward again.
        facts.forget(tx, _TURNED_BACK)
        going = col(PauseRow.user_id).is_not(None), col(PauseRow.end) > start
        tx.db.exec(
            update(PauseRow).where(*going).values(start=PauseRow.start + step, end=PauseRow.end + step)
        )


def _move_expiries(tx: Transaction, seconds: float) -> None:
    for column in EXPIRIES:
        tx.db.exec(update(column.class_).where(column.is_not(None)).values({column: column + seconds}))


def _turn_back(tx: Transaction, seconds: float) -> None:
    """Nothing that was stamped while the system clock ran ahead may wait for that future."""
    now, is_outage = tx.now, col(PauseRow.user_id).is_(None)
    tx.db.exec(delete(PauseRow).where(is_outage, col(PauseRow.start) >= now))
    tx.db.exec(update(PauseRow).where(is_outage, col(PauseRow.end) > now).values(end=now))
    shifted = {"start": PauseRow.start - seconds, "end": PauseRow.end - seconds}
    tx.db.exec(update(PauseRow).where(col(PauseRow.start) > now).values(shifted))
    _move_expiries(tx, -seconds)
    facts.remember(tx, _TURNED_BACK, str(seconds))
    tx.db.exec(update(OutboxRow).where(col(OutboxRow.not_before) > now).values(not_before=now))
    for table, name in ((MatchRow, "computer_due"), (MatchRow, "updated_at"), (SeatRow, "since")):
        column = getattr(table, name)
        tx.db.exec(update(table).where(column > now).values({column: now}))
    tx.pauses_changed()
    for seat in tx.db.exec(select(SeatRow).where(col(SeatRow.due_at).is_not(None))).all():
        running.keep(tx, seat, running.clock_of(seat))
