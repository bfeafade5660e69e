"""What it costs to run out of time. Timeouts and their warnings both come from here, so warnings are true."""

from collections.abc import Sequence

from bot.service.lifecycle import seating
from bot.service.lifecycle.seating import Aftermath
from bot.service.matches.stored import StoredMatch
from bot.store.tables import SeatRow
from bot.values import DAY
from engine.core.events import Departure, Penalty


def nobody_came(stored: StoredMatch) -> bool:
    return not any(seat.turned_up for seat in stored.seats)


def is_final(stored: StoredMatch, seat: SeatRow) -> bool:
    """Whether running out of time now would cost more than the turn. Set-up counts as one turn."""
    # While nobody has come, nobody wins by it: turns are passed until each has had a chance to.
    too_early = nobody_came(stored) and not all(map(_has_had_a_chance, stored.seats))
    if too_early or stored.match.status.interrupted is not None:
        return False
    return bool(stored.row.pace.increment or (seat.strikes and stored.match.turn))


def seats_at_stake(stored: StoredMatch, seat: SeatRow) -> Sequence[SeatRow]:
    """A bank is a seat's own, but misses are a person's."""
    return [seat] if stored.row.pace.increment else stored.seats_of(seat.user_id or 0)


def penalty(stored: StoredMatch, seat: SeatRow) -> Penalty:
    """What a final timeout would cost."""
    if nobody_came(stored):
        return Penalty.PLACE
    aftermath = seating.aftermath_of(stored, seats_at_stake(stored, seat), Departure.TIMED_OUT)
    return Penalty.MATCH if aftermath is Aftermath.LOST else Penalty.SEAT


def stake(stored: StoredMatch, seat: SeatRow, now: float) -> Penalty:
    """What an awaited person must be warned of: after a miss, or once their bank is low."""
    increment = stored.row.pace.increment
    is_low = seat.reminded or (seat.deadline is not None and seat.deadline - now <= DAY + increment)
    is_near = seat.strikes or (increment and is_low)
    is_timed = seat.awaited and seat.user_id and not stored.row.paused
    return penalty(stored, seat) if is_near and is_timed and is_final(stored, seat) else Penalty.NONE


def _has_had_a_chance(seat: SeatRow) -> bool:
    """Under a bank, one player's can run out before the other has ever been awaited."""
    return bool(seat.strikes or seat.time_used or seat.awaited or not seat.user_id)
