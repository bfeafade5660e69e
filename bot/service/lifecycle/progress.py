"""The one place where a match moves on: log, snapshot, decisions, clocks, posts and the ending."""

import logging
from typing import Literal

from sqlmodel import col, delete

from bot.service import questions
from bot.service.clocks import running
from bot.service.matches import archive, entries, notes
from bot.service.matches.stored import StoredMatch
from bot.service.packs.results import note_play
from bot.service.posts import sending
from bot.service.posts.letters import Finished
from bot.service.ratings import results
from bot.service.transaction import Transaction
from bot.store.tables import DraftRow, FormerRow
from bot.values import Stage, Topic
from engine.core.contract import Option, Outcome, Words
from engine.core.log import is_move
from engine.match import Match

log = logging.getLogger(__name__)

Actor = int | Literal["computer"] | None
"""Who caused a change: a person's id, the computer, or None for a clock or a moderator."""


def begin(tx: Transaction, stored: StoredMatch, match: Match) -> None:
    log.info("Match %d begins: %s.", stored.id, stored.game.name)
    _save(tx, stored, match, 0)
    for seat in stored.seats:
        running.take_up_quiet_hours(tx, stored, seat)
    _start_waits(tx, stored, set(match.waiting_on), None)
    sending.post(tx, stored, stored.people)
    set_going(tx, stored)


def advance(
    tx: Transaction, stored: StoredMatch, after: Match, actor: Actor, reseated: tuple[int, ...] = ()
) -> None:
    """Save what has happened since `stored.match`. The `reseated` seats have just changed hands."""
    before, game = stored.match, stored.game
    news = after.log[len(before.log) :]
    acted = {entry.seat for entry in news}
    _save(tx, stored, after, len(before.log))
    for seat in stored.seats:
        if seat.seat in acted or seat.seat in reseated or _meaning_changed(before, after, seat.seat):
            seat.decision += 1
    if after.outcome:
        _finish(tx, stored, after.outcome, actor)
        return

    new_turn = after.turn != before.turn
    fresh = {
        seat for seat in after.waiting_on if new_turn or seat in reseated or seat not in before.waiting_on
    }
    if not after.turn and is_move(game, after.last_entry):
        # Set-up has no turns, so there each decision that cannot be taken back earns a new clock.
        fresh |= {seat for seat in after.waiting_on if seat in acted and not after.can_undo(seat)}
    if new_turn and before.turn:
        mover = after.last_entry.seat if before.status.interrupted is None else before.status.interrupted
        if mover is not None:
            running.add_increment(tx, stored, stored.seats[mover])
    pings = _start_waits(tx, stored, fresh, actor, None if new_turn else before.status.interrupted)
    if pings or reseated or (new_turn and _turn_needs_a_post(stored, actor)):
        sending.post(tx, stored, pings)
    elif new_turn:
        entries.add_frame(tx, stored)
    if stored.row.draw_round is not None and after.status.round > stored.row.draw_round + 1:
        drop_draw_offer(tx, stored)
    set_going(tx, stored)


def drop_draw_offer(tx: Transaction, stored: StoredMatch) -> None:
    if stored.row.draw_round is not None:
        stored.row.draw_round = None
        for seat in stored.seats:
            seat.wants_draw = False
        questions.close_all(tx, stored.id, Topic.DRAW)


def set_going(tx: Transaction, stored: StoredMatch) -> None:
    """Bring the clocks and the computer into line with whom the match waits on."""
    running.sync(tx, stored)
    due = stored.computer_to_act() is not None
    stored.row.computer_due = tx.now if due else None
    if due:
        tx.computers.add(stored.id)


def set_result(tx: Transaction, stored: StoredMatch, outcome: Outcome) -> None:
    """Give a finished match its result, or another in its place."""
    row = stored.row
    row.result, row.winners, row.ending = outcome.reason, list(outcome.winners), outcome.ending
    results.record(tx, stored, outcome)
    tx.on_result(tx, stored)


def _turn_needs_a_post(stored: StoredMatch, actor: Actor) -> bool:
    """For a new turn that calls nobody. What is not posted now is told by the next post."""
    awaited = {_actor_in(stored, seat) for seat in stored.match.waiting_on}
    if awaited == {"computer"}:
        return False  # It answers at once, even after a restart, and its post tells of the whole round.
    # One person's run of turns needs none, so long as the last post still names them alone.
    return awaited | {_actor_in(stored, seat) for seat in stored.row.posted_waiting} != {actor}


def _actor_in(stored: StoredMatch, seat: int) -> Actor:
    return stored.seats[seat].user_id or "computer"


def _save(tx: Transaction, stored: StoredMatch, match: Match, already_saved: int) -> None:
    news = match.log[already_saved:]
    entries.append(tx, stored, news, match.turn)
    note_play(stored.row, match, news)
    # Lists of matches are ordered by this time, so a private aside must not touch it.
    if any(entry.events_for(None) for entry in news):
        stored.row.updated_at = tx.now
    stored.match, stored.row.snapshot = match, match.snapshot()
    for seat in stored.seats:
        if seat.awaited != (seat.seat in match.waiting_on):
            seat.awaited = not seat.awaited


def _meaning_changed(before: Match, after: Match, seat: int) -> bool:
    """Options that come or go spoil no panel, since a press on one that has gone is refused anyway."""
    if (seat in before.waiting_on) != (seat in after.waiting_on):
        return True
    verbs = _in_both(before, after, seat, ())
    return any(old != new for old, new in verbs) or any(
        old != new for verb, _ in verbs for old, new in _in_both(before, after, seat, (verb.token,))
    )


def _in_both(before: Match, after: Match, seat: int, words: Words) -> list[tuple[Option, Option]]:
    """The step's options that are offered both before and after, as they were and as they are."""
    now = {option.token: option for option in after.choices(seat, words).options}
    return [(old, now[old.token]) for old in before.choices(seat, words).options if old.token in now]


def _start_waits(
    tx: Transaction, stored: StoredMatch, fresh: set[int], actor: Actor, resumed: int | None = None
) -> set[int]:
    """Wind the clocks of newly awaited seats, and return the people who must be told."""
    pings = set()
    for seat in (stored.seats[number] for number in fresh):
        if seat.seat != resumed:
            running.wind(tx, stored, seat)
        seat.told, seat.wait_frame = seat.user_id in (None, actor), stored.row.frames
        if seat.user_id and not seat.told:
            pings.add(seat.user_id)
    return pings


def _finish(tx: Transaction, stored: StoredMatch, outcome: Outcome, actor: Actor) -> None:
    row = stored.row
    log.info("Match %d ends in turn %d: %s.", row.id, row.turn, outcome.way)
    stored.set_stage(Stage.OVER)
    row.paused, row.draw_round, row.archive_at = False, None, tx.now + archive.AFTER
    questions.close_all(tx, row.id)
    set_going(tx, stored)
    sending.post(tx, stored, (person for person in stored.people if person != actor))
    sending.tell_feed(tx, stored, Finished())
    set_result(tx, stored, outcome)
    notes.forget_all(tx, stored)
    for table in (DraftRow, FormerRow):
        tx.db.exec(delete(table).where(col(table.match_id) == row.id))
