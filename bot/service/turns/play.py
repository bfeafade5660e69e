"""Playing an action, for a person or for the computer."""

from sqlmodel import col, select

from bot.errors import Refusal, Stale
from bot.limits import MAX_SECOND_THOUGHTS
from bot.service import questions
from bot.service.clocks import running
from bot.service.lifecycle import progress
from bot.service.matches.stored import StoredMatch, load
from bot.service.people import saved
from bot.service.posts import sending
from bot.service.transaction import Transaction
from bot.service.turns import lessons
from bot.store.tables import MatchRow, SeatRow
from bot.values import Person, Stage
from engine.core.contract import IllegalAction
from engine.core.game import Advice
from engine.core.log import is_move
from engine.match import Match


def act_typed(tx: Transaction, stored: StoredMatch, person: Person, text: str, literal: bool = False) -> None:
    """Play a typed action, in the first of the person's seats that can. If `literal`, as it stands."""
    stored.require_live()
    stored.held_seat(person.id)
    text, refusals = text if literal else _with_saved_value(tx, stored, person, text), []
    for held in sorted(stored.seats_of(person.id), key=lambda seat: not seat.awaited):
        deciding(stored, person, held.seat, None)
        try:
            after = stored.match.play(held.seat, text)
        except IllegalAction as refusal:
            refusals.append(refusal)
        else:
            commit(tx, stored, held, person, after)
            return
    raise refusals[0]


def undo(
    tx: Transaction, stored: StoredMatch, person: Person, seat: int | None, decision: int | None
) -> None:
    if seat is None:
        able = [held.seat for held in stored.seats_of(person.id) if stored.match.can_undo(held.seat)]
        seat = able[0] if able else None
    held = deciding(stored, person, seat, decision)
    commit(tx, stored, held, person, stored.match.undo(held.seat))


def deciding(stored: StoredMatch, person: Person, seat: int | None, decision: int | None) -> SeatRow:
    """The seat, if the person may act in it on this decision."""
    held = stored.held_seat(person.id, seat)
    if decision not in (None, held.decision):
        raise Stale
    stored.require_live()
    if stored.row.paused:
        raise Refusal("A moderator has paused this match.")
    return held


def due_computers(tx: Transaction) -> list[int]:
    query = select(MatchRow.id).where(col(MatchRow.computer_due) <= tx.now)
    return list(tx.db.exec(query.order_by(col(MatchRow.computer_due)).limit(200)))


def act_as_computer(tx: Transaction, match_id: int, seat: int, decision: int, advice: Advice) -> None:
    """Play the computer's choice, unless the match has moved on while it was thinking."""
    stored = load(tx, match_id)
    held = stored.seats[seat]
    if (
        stored.row.stage is Stage.LIVE
        and not stored.row.paused
        and held.computer
        and held.decision == decision
    ):
        progress.advance(tx, stored, stored.match.follow(seat, advice), "computer")


def _with_saved_value(tx: Transaction, stored: StoredMatch, person: Person, text: str) -> str:
    """In a first action, the name of something that the person has saved stands for its value."""
    verb, _, name = " ".join(text.split()).partition(" ")
    if verb.lower() != stored.game.pick_verb:
        return text
    kept = saved.named(saved.all_of(tx, person.id, stored.row.game), name)
    return f"{verb} {kept.value}" if kept else text


def commit(tx: Transaction, stored: StoredMatch, held: SeatRow, person: Person, after: Match) -> None:
    moved = is_move(stored.game, after.last_entry)
    if not moved:
        _count_second_thought(stored, held)
    if moved or after.last_entry.kind == "undo":
        if held.barrier:
            running.set_barrier(tx, stored, person.id, None)
        for seat in stored.seats_of(person.id):
            seat.strikes, seat.turned_up, seat.told = 0, True, True
            seat.name, seat.handle = person.name, person.handle
        lessons.note_done(stored, held.seat, after)
    if held.offered_away:
        questions.close_offers_of(tx, stored, held)
    progress.advance(tx, stored, after, person.id)
    if stored.row.trouble:
        sending.retry(tx, stored.id)


def _count_second_thought(stored: StoredMatch, held: SeatRow) -> None:
    """Undos and asides bring the end no nearer, so without a limit the log could grow for ever."""
    if held.second_thoughts >= MAX_SECOND_THOUGHTS:
        aside = stored.game.aside
        what = f"Undo and {aside.label}" if aside else "Undo"
        raise Refusal(f"You have used {what} {MAX_SECOND_THOUGHTS} times, which is the limit for a match.")
    held.second_thoughts += 1
