"""The one place where a match moves on: log, snapshot, decisions, clocks, posts and the ending."""

import logging
from typing import Literal

from sqlmodel import col, delete

from bot.service import clocks, letters, ratings
from bot.service.stored import Stored
from bot.service.work import Work
from bot.store.tables import OVER, DraftRow, EntryRow, FormerRow, SeatRow
from engine.contract import Outcome
from engine.log import encode_entry
from engine.match import Match

log = logging.getLogger(__name__)

Actor = int | Literal["computer"] | None
"""Who caused a change: a person's id, the computer, or None for a clock or a moderator."""


def begin(work: Work, stored: Stored, match: Match) -> None:
    log.info("Match %d begins: %s.", stored.id, stored.game.name)
    _save(work, stored, match, 0)
    _start_waits(work, stored, set(match.waiting_on), None)
    letters.post(work, stored, stored.people)
    letters.tell_feed(work, stored, "has begun.")
    _set_going(work, stored)


def advance(work: Work, stored: Stored, after: Match, actor: Actor, reseated: tuple[int, ...] = ()) -> None:
    """Save what has happened since `stored.match`. The `reseated` seats have just changed hands."""
    before = stored.match
    acted = {entry.seat for entry in after.log[len(before.log) :]}
    _save(work, stored, after, len(before.log))
    new_turn = after.turn != before.turn
    for seat in stored.seats:
        if seat.seat in acted or seat.seat in reseated or _choices_changed(before, after, seat.seat):
            seat.decision += 1
    if after.outcome:
        _finish(work, stored, after.outcome, actor)
        return

    fresh = {
        seat for seat in after.waiting_on if new_turn or seat in reseated or seat not in before.waiting_on
    }
    if not after.turn:
        # Set-up has no turns, so there each decision that cannot be taken back earns a new clock.
        played = after.last_entry.kind == "play" and not stored.game.is_aside(after.last_entry.action.split())
        fresh |= {seat for seat in after.waiting_on if played and seat in acted and not after.can_undo(seat)}
    resumed = None if new_turn or before.status.interrupted in reseated else before.status.interrupted
    pings = _start_waits(work, stored, fresh, actor, resumed)
    same_sitting = {_holder(stored.seats[seat]) for seat in after.waiting_on} == {actor}
    if pings or reseated or (new_turn and not same_sitting):
        letters.post(work, stored, pings)
    elif new_turn:
        letters.add_frame(work, stored)
    if stored.row.draw_round is not None and after.status.round > stored.row.draw_round + 1:
        withdraw_draw(stored)
    _set_going(work, stored)


def withdraw_draw(stored: Stored) -> None:
    stored.row.draw_round = None
    for seat in stored.seats:
        seat.wants_draw = False


def wake_computer(work: Work, stored: Stored) -> None:
    due = stored.computer_to_act() is not None
    stored.row.computer_due = work.now if due else None
    if due:
        work.computers.add(stored.id)


def _holder(seat: SeatRow) -> Actor:
    return seat.user_id or "computer"


def _save(work: Work, stored: Stored, match: Match, already_saved: int) -> None:
    row = stored.row
    entries = match.log[already_saved:]
    for entry in entries:
        work.db.add(EntryRow(match_id=row.id, number=row.entries, data=encode_entry(entry)))
        row.entries += 1
    # Lists of matches are ordered by this time, so a private aside must not touch it.
    if any(entry.events_for(None) for entry in entries):
        row.updated_at = work.now
    stored.match, row.snapshot, row.turn = match, match.snapshot(), match.turn
    for seat in stored.seats:
        seat.awaited = seat.seat in match.waiting_on


def _choices_changed(before: Match, after: Match, seat: int) -> bool:
    def outline(match: Match) -> list[object]:
        verbs = match.choices(seat).options
        return [verbs, *(match.choices(seat, (v.token,)).options for v in verbs)]

    return (seat in before.waiting_on) != (seat in after.waiting_on) or outline(before) != outline(after)


def _start_waits(
    work: Work, stored: Stored, fresh: set[int], actor: Actor, resumed: int | None = None
) -> set[int]:
    """Wind the clocks of newly awaited seats, and return the people who must be told."""
    pings = set()
    for seat in (stored.seats[number] for number in fresh):
        if seat.seat != resumed:
            clocks.wind(work, stored, seat)
        seat.told = seat.user_id is None or seat.user_id == actor
        if seat.user_id and not seat.told:
            pings.add(seat.user_id)
    return pings


def _set_going(work: Work, stored: Stored) -> None:
    clocks.sync(work, stored)
    wake_computer(work, stored)


def _finish(work: Work, stored: Stored, outcome: Outcome, actor: Actor) -> None:
    row = stored.row
    log.info("Match %d ends in turn %d: %s.", row.id, row.turn, outcome.way)
    stored.set_stage(OVER)
    row.result, row.winners, row.paused = outcome.reason, list(outcome.winners), False
    withdraw_draw(stored)
    for seat in stored.seats:
        seat.offered_to = seat.offered_by = None
    ratings.rate_match(work, stored, outcome)
    _set_going(work, stored)
    letters.post(work, stored, (person for person in stored.people if person != actor))
    letters.tell_feed(work, stored, f"is over. {outcome.reason}")
    for table in (DraftRow, FormerRow):
        work.db.exec(delete(table).where(col(table.match_id) == row.id))
