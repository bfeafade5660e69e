"""What a moderator can do to a match. Each act is announced in it."""

from sqlmodel import col, delete

from bot.errors import Refusal
from bot.service import clocks, letters, lobby, progress, seating
from bot.service.letters import Letter
from bot.service.stored import Damaged, Stored, load, load_live
from bot.service.work import Person, Work
from bot.store.tables import LIVE, LOBBY, OutboxRow
from engine.events import Departure, Ending


def set_paused(work: Work, match_id: int, moderator: int, paused: bool) -> None:
    stored = load_live(work, match_id)
    if stored.row.paused == paused:
        raise Refusal(f"Match #{match_id} is {'already' if paused else 'not'} paused.")
    stored.row.paused = paused
    clocks.sync(work, stored)
    progress.wake_computer(work, stored)
    if paused:
        letters.announce(work, stored, f"<@{moderator}> paused the match. Its clocks are stopped.")
        return
    awaited = tuple(sorted({seat.user_id for seat in stored.seats if seat.awaited and seat.user_id}))
    letters.send(
        work, stored, Letter(text=f"<@{moderator}> resumed the match.", pings=awaited, buttons="play")
    )


def substitute(work: Work, match_id: int, moderator: int, number: int, to: Person | None) -> None:
    stored = load_live(work, match_id)
    seat = seating.find_seat(stored, number)
    check_impartial(stored, moderator)
    letters.announce(work, stored, f"<@{moderator}> handed on seat {number + 1}.")
    seating.note_leaving(work, seat, barred=True)
    if to:
        seating.reseat(work, stored, seat, to)
    else:
        seating.vacate(work, stored, [seat], Departure.REMOVED)


def abort(work: Work, match_id: int, moderator: int) -> None:
    stored = load(work, match_id)
    if stored.row.stage == LOBBY:
        lobby.close(stored, "A moderator closed it.")
        return
    try:
        _end(work, stored, moderator, Ending.ABORTED, ())
    except Damaged:
        _abandon(work, stored, moderator)


def _abandon(work: Work, stored: Stored, moderator: int) -> None:
    """Close a match whose position cannot be read. Its log is kept, in case the host can mend it."""
    lobby.close(stored, "A moderator called it off, as its saved data is damaged.")
    stored.row.computer_due = None
    for seat in stored.seats:
        seat.awaited, seat.since, seat.due_at, seat.offered_to = False, None, None, None
    work.db.exec(delete(OutboxRow).where(col(OutboxRow.match_id) == stored.id))
    letters.announce(work, stored, f"<@{moderator}> called the match off, as its saved data is damaged.")


def decide(work: Work, match_id: int, moderator: int, winner: int | None) -> None:
    """End the match in favour of a seat's side, or with no seat as a draw."""
    stored = load(work, match_id)
    winners = () if winner is None else stored.game.side_of(seating.find_seat(stored, winner).seat).seats
    _end(work, stored, moderator, Ending.DECISION, winners)


def check_impartial(stored: Stored, moderator: int) -> None:
    if stored.row.stage == LIVE and stored.row.rated and moderator in stored.people:
        raise Refusal("You play in this rated match, so another moderator must do that.")


def _end(work: Work, stored: Stored, moderator: int, ending: Ending, winners: tuple[int, ...]) -> None:
    stored.require_live()
    check_impartial(stored, moderator)
    letters.announce(work, stored, f"<@{moderator}> ended the match.")
    progress.advance(work, stored, stored.match.end(ending, winners), None)
