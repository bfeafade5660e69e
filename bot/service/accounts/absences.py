"""/away: stopping a person's clocks in every match."""

from sqlmodel import select

from bot.errors import Refusal
from bot.service.clocks import running
from bot.service.lifecycle import listing
from bot.service.posts import sending
from bot.service.posts.letters import Away
from bot.service.transaction import Transaction
from bot.store.tables import PauseRow
from bot.values import DAY, Stage

AWAY_DAYS = 30


def absence(tx: Transaction, user_id: int) -> tuple[float | None, float]:
    """When the person's present absence ends, and the days of allowance that they have left."""
    year_ago = tx.now - 365 * DAY
    pauses = _absences_since(tx, user_id, year_ago)
    used = sum(pause.end - max(pause.start, year_ago) for pause in pauses)
    return next((pause.end for pause in pauses if pause.end > tx.now), None), AWAY_DAYS - used / DAY


def go_away(tx: Transaction, user_id: int, days: int) -> None:
    """Stop the person's clocks for `days` from now. 0 brings them back, and unused time is kept."""
    current = _absences_since(tx, user_id, tx.now)
    if not days and not current:
        raise Refusal("You are not away.")
    for pause in current:
        pause.end = tx.now
    left = absence(tx, user_id)[1]
    if days > left + 1e-6:
        raise Refusal(f"You have {left:.1f} of your {AWAY_DAYS} days a year left.")
    until = tx.now + days * DAY if days else None
    if until:
        tx.db.add(PauseRow(user_id=user_id, start=tx.now, end=until))
    tx.pauses_changed()
    for stored in listing.stored_matches_of(tx, user_id, Stage.LIVE):
        seats = stored.seats_of(user_id)
        for seat in seats:
            # Someone who says that they are back needs no ping to tell them so.
            running.restart(tx, seat)
            running.rearm(tx, seat)
        if len(stored.people) > 1:
            sending.tell_table(tx, stored, Away(seats[0].seat, until))


def _absences_since(tx: Transaction, user_id: int, moment: float) -> list[PauseRow]:
    return list(tx.db.exec(select(PauseRow).where(PauseRow.user_id == user_id, PauseRow.end > moment)))
