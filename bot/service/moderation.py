"""What a moderator can do to a match. Each act is announced in it."""

from sqlmodel import col, delete

from bot.errors import Damaged, Refusal
from bot.service import questions
from bot.service.clocks import running
from bot.service.lifecycle import progress, seating
from bot.service.lifecycle.seating import Aftermath, Consequence, Grounds, Offer
from bot.service.lobbies import lobby
from bot.service.matches import notes, stakes
from bot.service.matches.stored import StoredMatch, load, load_live
from bot.service.past import holders
from bot.service.posts import sending
from bot.service.posts.letters import Corrected, Moderated, ModeratorsAct, Occasion, YourTurn
from bot.service.ratings import results
from bot.service.transaction import Transaction
from bot.store.tables import OutboxRow
from bot.values import Person, Stage
from engine.core.events import Departure, Ended, Ending
from engine.core.wording import outcome_of


def check_impartial(tx: Transaction, match_id: int, moderator: int) -> StoredMatch:
    """The match, unless something rides on it and the moderator has ever had a seat in it."""
    stored = load(tx, match_id)
    if (
        stored.row.stage is not Stage.LOBBY
        and stakes.counts(stored)
        and holders.has_played(tx, stored, moderator)
    ):
        raise Refusal("You have played in this match, and it counts, so another moderator must do that.")
    return stored


def set_paused(tx: Transaction, match_id: int, moderator: int, paused: bool) -> None:
    stored = check_impartial(tx, match_id, moderator) if paused else load(tx, match_id)
    stored.require_live()
    if stored.row.paused == paused:
        raise Refusal(f"Match #{match_id} is {'already' if paused else 'not'} paused.")
    stored.row.paused = paused
    sending.tell_table(
        tx, stored, Moderated(moderator, ModeratorsAct.PAUSED if paused else ModeratorsAct.RESUMED)
    )
    if not paused:
        running.await_pings(stored)
        if stored.awaited_people:
            sending.tell_table(tx, stored, YourTurn(Occasion.TURN), stored.awaited_people)
    progress.set_going(tx, stored)


def offer_seat(tx: Transaction, match_id: int, moderator: int, number: int, to: Person) -> Offer:
    stored = _live(tx, match_id, moderator)
    seat = stored.find_seat(number)
    sending.tell_table(tx, stored, Moderated(moderator, ModeratorsAct.OFFERED_SEAT, number))
    return seating.offer(tx, stored, seat, Grounds.MODERATOR, moderator, to)


def foresee_removing(tx: Transaction, match_id: int, moderator: int, number: int) -> Consequence:
    stored = _live(tx, match_id, moderator)
    return seating.consequence(tx, stored, [stored.find_seat(number)], Departure.REMOVED)


def remove(tx: Transaction, match_id: int, moderator: int, number: int) -> Aftermath:
    stored = _live(tx, match_id, moderator)
    seat = stored.find_seat(number)
    sending.tell_table(tx, stored, Moderated(moderator, ModeratorsAct.REMOVED, number))
    return seating.vacate(tx, stored, [seat], Departure.REMOVED)


def abort(tx: Transaction, match_id: int, moderator: int) -> None:
    stored = load(tx, match_id)
    if stored.row.stage is Stage.LOBBY:
        lobby.close(stored, "A moderator closed it.")
        lobby.refresh_message(tx, stored)
        return
    try:
        _end(tx, _live(tx, match_id, moderator), moderator, Ended(Ending.ABORTED))
    except Damaged:
        _abandon(tx, stored, moderator)


def check_may_decide(tx: Transaction, match_id: int, moderator: int) -> StoredMatch:
    stored = check_impartial(tx, match_id, moderator)
    if stored.row.stage is not Stage.OVER:
        stored.require_live()
    return stored


def decide(tx: Transaction, match_id: int, moderator: int, winner: int | None, void: bool = False) -> None:
    """Give a match a result, which ends it if it is live. With no winning seat it is a draw, or `void`."""
    stored = check_may_decide(tx, match_id, moderator)
    ended = Ended(Ending.ABORTED) if void else Ended(Ending.DECISION, _side(stored, winner))
    if stored.row.stage is Stage.LIVE:
        _end(tx, stored, moderator, ended)
    else:
        _correct(tx, stored, moderator, ended)


def _correct(tx: Transaction, stored: StoredMatch, moderator: int, ended: Ended) -> None:
    """Its log and record still show how it was played."""
    row, outcome, void = stored.row, outcome_of(ended), ended.ending.is_void
    is_same = (list(outcome.winners), void) == (row.winners, bool(row.ending and row.ending.is_void))
    # A result that a restore lost stands in for the true one, even if that is void too.
    if is_same and row.ending is not Ending.SEED_REVEALED:
        raise Refusal("That is already its result.")
    progress.set_result(tx, stored, outcome)
    owners = {result.user_id for result in results.of_match(tx, stored.id) if result.user_id}
    sending.tell_table(tx, stored, Corrected(moderator), stored.people | owners)
    sending.tell_feed(tx, stored, Corrected(moderator))


def _live(tx: Transaction, match_id: int, moderator: int) -> StoredMatch:
    stored = load_live(tx, match_id)
    check_impartial(tx, match_id, moderator)
    return stored


def _side(stored: StoredMatch, seat: int | None) -> tuple[int, ...]:
    return () if seat is None else stored.game.side_of(stored.find_seat(seat).seat).seats


def _end(tx: Transaction, stored: StoredMatch, moderator: int, ended: Ended) -> None:
    after = stored.match.end(ended.ending, ended.winners)
    sending.tell_table(tx, stored, Moderated(moderator, ModeratorsAct.ENDED))
    progress.advance(tx, stored, after, None)


def _abandon(tx: Transaction, stored: StoredMatch, moderator: int) -> None:
    """Close a match whose position cannot be read. Its log is kept, in case the host can mend it."""
    lobby.close(stored, "A moderator called it off, as its saved data is damaged.")
    for seat in stored.seats:
        seat.awaited = False
    progress.set_going(tx, stored)
    tx.db.exec(delete(OutboxRow).where(col(OutboxRow.match_id) == stored.id))
    questions.close_all(tx, stored.id)
    notes.forget_all(tx, stored)
    sending.tell_table(tx, stored, Moderated(moderator, ModeratorsAct.ABANDONED))
