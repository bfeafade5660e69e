"""Who held each seat when, and who may not come back to it."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from bot.service.clocks import running
from bot.service.matches import notes
from bot.service.matches.stored import StoredMatch, give_seat, holder_of
from bot.service.posts import teams
from bot.service.transaction import Transaction
from bot.store.tables import FormerRow, SeatRow, TenureRow
from bot.values import Holder, Person


@dataclass(frozen=True)
class Tenure:
    seat: int
    holder: Holder
    until: int
    """The first entry of the log that belongs to the next holder."""


@dataclass(frozen=True)
class Succession:
    """Everyone who has held a match's seats."""

    present: tuple[Holder, ...]
    past: Sequence[Tenure]
    """Oldest first."""

    def at(self, entry: int) -> tuple[Holder, ...]:
        if not self.past:
            return self.present
        earlier = {tenure.seat: tenure.holder for tenure in reversed(self.past) if entry < tenure.until}
        return tuple(earlier.get(seat, holder) for seat, holder in enumerate(self.present))

    def was_given_up(self, seat: int) -> bool:
        return any(tenure.seat == seat for tenure in self.past)

    @property
    def everyone(self) -> set[int]:
        holders = (*self.present, *(tenure.holder for tenure in self.past))
        return {holder.id for holder in holders if isinstance(holder, Person)}


def succession(tx: Transaction, stored: StoredMatch) -> Succession:
    query = select(TenureRow).where(TenureRow.match_id == stored.id).order_by(col(TenureRow.id))
    past = [
        Tenure(
            row.seat, Person(row.user_id, row.name, row.handle) if row.user_id else row.computer, row.until
        )
        for row in (tx.db.exec(query) if stored.row.handovers else ())
    ]
    return Succession(tuple(map(holder_of, stored.seats)), past)


def owner(tx: Transaction, stored: StoredMatch, seats: Sequence[SeatRow]) -> Holder:
    """Who began the match in these seats, which one person holds: that person, if in any of them."""
    first = succession(tx, stored).at(0)
    owners = [first[seat.seat] for seat in seats]
    own = (each for each in owners if isinstance(each, Person) and each.id == seats[0].user_id)
    return next(own, owners[0])


def hand_over(
    tx: Transaction,
    stored: StoredMatch,
    seat: SeatRow,
    to: Holder,
    *,
    barred: bool = False,
    timed_out: bool = False,
) -> None:
    """Change a seat's holder in a live match. With `barred`, only a moderator may seat the leaver again."""
    tx.db.add(
        TenureRow(
            match_id=stored.id,
            seat=seat.seat,
            until=stored.row.entries,
            user_id=seat.user_id,
            name=seat.name,
            handle=seat.handle,
            computer=seat.computer,
            never_came=timed_out and not seat.turned_up,
        )
    )
    if seat.user_id and (barred or not former(tx, stored, seat.user_id)):
        tx.db.merge(FormerRow(match_id=stored.id, user_id=seat.user_id, seat=seat.seat, barred=barred))
    stored.row.handovers += 1
    leaver = seat.user_id
    # Their time so far is counted by their own quiet hours, which then leave the row with them.
    running.keep(tx, seat, running.stopped_clock(tx, seat))
    give_seat(seat, to)
    seat.barrier = seat.barrier_since = None
    running.take_up_quiet_hours(tx, stored, seat)
    if leaver and not stored.seats_of(leaver):
        notes.forget_those_of(tx, stored, leaver)
    teams.gather(tx, stored, stored.game.side_of(seat.seat), leaver)


def former(tx: Transaction, stored: StoredMatch, user_id: int) -> FormerRow | None:
    keys = (user_id, pseudonym(stored, user_id))
    query = select(FormerRow).where(FormerRow.match_id == stored.id, col(FormerRow.user_id).in_(keys))
    return tx.db.exec(query.order_by(col(FormerRow.barred).desc())).first()


def pseudonym(stored: StoredMatch, user_id: int) -> int:
    """Stands for someone who has erased their data, until the match ends, so that erasing lifts no bar."""
    return -1 - int.from_bytes(hmac.digest(stored.row.seed, f"person {user_id}".encode(), "sha256")[:7])


def has_played(tx: Transaction, stored: StoredMatch, user_id: int) -> bool:
    return user_id in succession(tx, stored).everyone or former(tx, stored, user_id) is not None
