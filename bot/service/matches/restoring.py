"""Carrying on from a backup, which Discord has run ahead of."""

from sqlalchemy import text
from sqlmodel import col, delete, select, update

from bot.service import facts, questions
from bot.service.clocks import outages, running
from bot.service.matches import progress
from bot.service.matches.stored import load
from bot.service.posts import sending
from bot.service.posts.letters import Restored, Secrecy, SeedCheck
from bot.service.transaction import Transaction
from bot.store.database import RESTORED
from bot.store.tables import MatchRow, OutboxRow, QuestionRow, SeatRow
from bot.values import Destination, Stage, Topic
from engine.core.events import Ending

_NUMBERS_A_MINUTE = 10
"""More matches, questions or decks than the busiest bot makes."""
_DECISIONS = 100_000


def note_restore(tx: Transaction) -> None:
    """If the file was a backup: retire the numbers that may have been used since, and hold live matches."""
    if facts.recall(tx, RESTORED) is None:
        return
    facts.forget(tx, RESTORED)
    since = min(outages.last_alive(tx), tx.now)
    skipped = 100 + int((tx.now - since) / 60 * _NUMBERS_A_MINUTE)
    numbered = text("SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'")
    connection = tx.db.connection()
    for table in connection.scalars(numbered).all():
        last = connection.scalar(
            text("DELETE FROM sqlite_sequence WHERE name = :t RETURNING seq"), {"t": table}
        )
        connection.execute(
            text("INSERT INTO sqlite_sequence VALUES (:t, :n)"), {"t": table, "n": (last or 0) + skipped}
        )
    stopped = {
        "told": False,
        "since": None,
        "due_at": None,
        "decision": SeatRow.decision + _DECISIONS + skipped,
    }
    tx.db.exec(update(SeatRow).where(col(SeatRow.stage) == Stage.LIVE).values(stopped))
    tx.db.exec(
        update(MatchRow).where(col(MatchRow.stage) == Stage.LOBBY).values(version=MatchRow.version + skipped)
    )
    tx.db.exec(delete(QuestionRow).where(col(QuestionRow.topic) == Topic.CONFIRMATION))
    live = select(MatchRow.id).where(MatchRow.stage == Stage.LIVE)
    tx.db.exec(delete(OutboxRow).where(col(OutboxRow.match_id).in_(live)))
    for row in tx.db.exec(select(MatchRow).where(MatchRow.stage == Stage.LIVE)).all():
        row.computer_due = None
        sending.send(tx, SeedCheck(row.updated_at), Destination.TABLE, 0, row)


def carry_on(tx: Transaction, match_id: int, secrecy: Secrecy) -> None:
    """Post the match afresh with full clocks; or, if it had ended and its seed is out, call it off."""
    stored = load(tx, match_id)
    if stored.row.stage is not Stage.LIVE:
        return
    sending.tell_table(tx, stored, Restored(secrecy))
    if secrecy is Secrecy.REVEALED:
        progress.advance(tx, stored, stored.match.end(Ending.SEED_REVEALED), None)
        return
    # They may have been declined or withdrawn since.
    progress.drop_draw_offer(tx, stored)
    questions.close_all(tx, match_id, Topic.SEAT)
    if secrecy is Secrecy.UNKNOWN:
        stored.row.rated, stored.row.friendly = False, True
    for seat in stored.seats:
        if seat.awaited or seat.seat == stored.match.status.interrupted:
            running.wind(tx, stored, seat)
    running.await_pings(stored)
    sending.post(tx, stored, stored.awaited_people)
    progress.set_going(tx, stored)
