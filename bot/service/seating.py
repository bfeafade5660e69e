"""Seats changing hands in a live match."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.service import clocks, courtesy, letters, lobby, progress
from bot.service.letters import Letter
from bot.service.stored import Stored, load_live, seat_holder
from bot.service.work import Person, Work
from bot.store.tables import LIVE, FormerRow, SeatRow
from engine.contract import player
from engine.events import Departure, Ending, SeatLeft, SeatTaken

STAND_IN_LEVEL = "normal"


def substitute(
    work: Work, match_id: int, asker: Person, number: int | None, to: Person | None, holder_gone: bool
) -> str:
    """Hand a seat to a person, or with no person to the computer, and say what was done.

    It must be the asker's own; or else one that the computer only keeps warm, or whose holder is gone.
    """
    stored = load_live(work, match_id)
    if number is None:
        vacant = [seat for seat in stored.seats if seat.stand_in]
        taking = to is not None and to.id == asker.id
        seat = vacant[0] if taking and vacant else stored.held_seat(asker.id)
    else:
        seat = find_seat(stored, number)
    if seat.user_id != asker.id:
        if not (seat.stand_in or holder_gone):
            raise Refusal("Only its holder or a moderator can hand that seat on.")
        if to is None or to.id != asker.id:
            stored.held_seat(asker.id)
    if to is None:
        vacate(work, stored, [seat], Departure.STEPPED_OUT)
        return "The computer has the seat until someone takes it."
    if to.id == asker.id:
        _check_welcome(work, stored, to)
    elif not stored.seats_of(to.id) or courtesy.is_blocked(work, asker.id, to.id):
        return offer(work, stored, seat, asker.id, to)
    reseat(work, stored, seat, to)
    return "The seat has changed hands."


def offer(work: Work, stored: Stored, seat: SeatRow, asker_id: int, to: Person) -> str:
    _check_may_sit(work, stored, seat, to)
    courtesy.check_welcome(work, asker_id, to.id, "seat offer")
    if any(other.offered_to == to.id for other in stored.seats):
        raise Refusal("That player has yet to answer an offer of a seat here.")
    seat.offered_to, seat.offered_by = to.id, asker_id
    text = f"Will you take over the seat of {player(seat.seat)}?"
    letters.send(work, stored, Letter(text=text, pings=(to.id,), buttons="offer", seat=seat.seat))
    return "I have asked them. Nothing changes until they accept."


def take(work: Work, match_id: int, number: int, person: Person) -> None:
    """Accept an offered seat, or take one from the computer that stands in."""
    stored = load_live(work, match_id)
    seat = find_seat(stored, number)
    if seat.offered_to != person.id and not seat.stand_in:
        raise Refusal("That seat is not on offer to you.")
    _check_welcome(work, stored, person)
    reseat(work, stored, seat, person)


def decline(work: Work, match_id: int, number: int, person: Person) -> None:
    stored = load_live(work, match_id)
    seat = find_seat(stored, number)
    if seat.offered_to != person.id:
        raise Refusal("That seat is not on offer to you.")
    courtesy.declined(work, seat.offered_by or 0, person.id, "seat offer")
    seat.offered_to = seat.offered_by = None
    letters.announce(work, stored, f"The offer of the seat of {player(number)} was declined.")


def reseat(work: Work, stored: Stored, seat: SeatRow, person: Person) -> None:
    _check_may_sit(work, stored, seat, person)
    if not stored.seats_of(person.id):
        lobby.check_room(work, person.id)
    # Between teammates the clock runs on, or passing a seat to and fro would buy time without end.
    between_teammates = seat.user_id and seat.awaited and stored.seats_of(person.id)
    left = clocks.time_left(work, seat)
    note_leaving(work, seat)
    seat_holder(seat, person)
    progress.withdraw_draw(stored)
    note = SeatTaken(seat.seat)
    progress.advance(work, stored, stored.match.note(note), None, (seat.seat,))
    if between_teammates:
        seat.budget = left


def vacate(work: Work, stored: Stored, seats: Sequence[SeatRow], why: Departure) -> None:
    """Leave seats to the computer until someone takes them. With nobody left, the match is called off."""
    match = stored.match
    for seat in seats:
        if seat.computer:
            raise Refusal("The computer already has that seat.")
        note_leaving(work, seat)
        seat_holder(seat, computer=STAND_IN_LEVEL)
        seat.stand_in = True
        match = match.note(SeatLeft(seat.seat, why))
    stored.row.rated = False
    progress.withdraw_draw(stored)
    if not stored.people:
        match = match.end(Ending.DESERTED)
    progress.advance(work, stored, match, None, tuple(seat.seat for seat in seats))
    for seat in seats if stored.row.stage == LIVE else ():
        text = f"Seat {seat.seat + 1} is open to anyone who would like to take over."
        letters.send(work, stored, Letter(text=text, buttons="vacancy", seat=seat.seat))


def find_seat(stored: Stored, number: int) -> SeatRow:
    if number not in stored.game.seats:
        raise Refusal(f"The seats of this match are numbered 1 to {len(stored.seats)}.")
    return stored.seats[number]


def note_leaving(work: Work, seat: SeatRow, *, barred: bool = False) -> None:
    if seat.user_id and (barred or not work.db.get(FormerRow, (seat.match_id, seat.user_id))):
        work.db.merge(FormerRow(match_id=seat.match_id, user_id=seat.user_id, seat=seat.seat, barred=barred))


def _check_welcome(work: Work, stored: Stored, person: Person) -> None:
    former = work.db.get(FormerRow, (stored.id, person.id))
    if (former and former.barred) or any(
        courtesy.is_blocked(work, person.id, each) for each in stored.people
    ):
        raise Refusal("You cannot join this match.")


def _check_may_sit(work: Work, stored: Stored, seat: SeatRow, person: Person) -> None:
    if seat.user_id == person.id:
        raise Refusal("That player already holds the seat.")
    known = [*stored.seats_of(person.id), work.db.get(FormerRow, (stored.id, person.id))]
    if any(held and held.seat in stored.game.opponents(seat.seat) for held in known):
        raise Refusal("Nobody can sit on both sides of a match.")
