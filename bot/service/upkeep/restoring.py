"""Carrying on from a backup, which Discord has run ahead of."""

from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import text
from sqlmodel import col, delete, select, update

from bot.errors import Damaged
from bot.service import facts, questions
from bot.service.clocks import outages, running
from bot.service.lifecycle import progress, starting
from bot.service.lobbies import lobby, seeks
from bot.service.matches import entries
from bot.service.matches.stored import StoredMatch, load, load_all
from bot.service.posts import sending
from bot.service.posts.letters import Restored, Secrecy, SeedCheck
from bot.service.transaction import Transaction
from bot.store.database import RESTORED
from bot.store.tables import LeagueRow, MatchRow, OutboxRow, QuestionRow, SeatRow
from bot.values import Stage, Topic
from engine.core import wording
from engine.core.events import Ended, Ending

_NUMBERS_A_MINUTE = 10
"""More matches, questions or decks than the busiest bot makes."""
_DECISIONS = 100_000
_BATCH = 200


def note_restore(tx: Transaction) -> None:
    """If the file was a backup: see that nobody gains from what it has taken back, before anyone can act."""
    if facts.recall(tx, RESTORED) is None:
        return
    facts.forget(tx, RESTORED)
    _retire_numbers(tx)
    live = select(MatchRow.id).where(MatchRow.stage == Stage.LIVE)
    tx.db.exec(delete(OutboxRow).where(col(OutboxRow.match_id).in_(live)))
    _close_offers(tx)
    for stored in _matches(tx, Stage.LIVE):
        stored.row.computer_due = None
        progress.drop_draw_offer(tx, stored)
        with suppress(Damaged):
            _reseed(tx, stored)
            sending.tell_table(tx, stored, SeedCheck(stored.row.updated_at))


def carry_on(tx: Transaction, match_id: int, secrecy: Secrecy) -> None:
    """Post the match afresh with full clocks; or, if it had ended and its seed is out, call it off."""
    stored = load(tx, match_id)
    if secrecy is Secrecy.REVEALED:
        _call_off(tx, stored)
        return
    sending.tell_table(tx, stored, Restored(secrecy))
    if stored.row.stage is not Stage.LIVE:
        return
    if secrecy is Secrecy.UNKNOWN:
        stored.row.rated, stored.row.friendly = False, True
    for seat in stored.seats:
        if seat.awaited or seat.seat == stored.match.status.interrupted:
            running.wind(tx, stored, seat)
    running.await_pings(stored)
    sending.post(tx, stored, stored.awaited_people)
    progress.set_going(tx, stored)


def _retire_numbers(tx: Transaction) -> None:
    """Buttons in Discord hold the numbers that were used since."""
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
    tx.db.exec(update(LeagueRow).values(version=LeagueRow.version + skipped))


def _close_offers(tx: Transaction) -> None:
    """Any of them may have been taken up, declined or withdrawn since."""
    tx.db.exec(delete(QuestionRow).where(col(QuestionRow.topic) == Topic.CONFIRMATION))
    offers = select(QuestionRow).where(col(QuestionRow.topic).in_((Topic.SEAT, Topic.PLACE)))
    for question in tx.db.exec(offers).all():
        questions.close(tx, question)
    seeks.close_after_restore(tx)
    for stored in _matches(tx, Stage.LOBBY):
        lobby.close(stored, "My data was restored from a backup. /play opens another.")
        lobby.refresh_message(tx, stored)


def _matches(tx: Transaction, stage: Stage) -> Iterator[StoredMatch]:
    ids = tx.db.exec(select(MatchRow.id).where(MatchRow.stage == stage)).all()
    for start in range(0, len(ids), _BATCH):
        yield from load_all(tx, ids[start : start + _BATCH])


def _reseed(tx: Transaction, stored: StoredMatch) -> None:
    """Not through `progress.advance`, which would start the clocks."""
    stored.match = match = stored.match.reseed(starting.new_seed())
    entries.append(tx, stored, [match.last_entry], match.turn)
    stored.row.snapshot = match.snapshot()


def _call_off(tx: Transaction, stored: StoredMatch) -> None:
    outcome = stored.match.outcome
    if outcome and outcome.ending is Ending.SEED_REVEALED:
        return
    sending.tell_table(tx, stored, Restored(Secrecy.REVEALED))
    if outcome:
        # It was played to a second end while the bot was still looking for the first.
        progress.set_result(tx, stored, wording.outcome_of(Ended(Ending.SEED_REVEALED)))
    else:
        progress.advance(tx, stored, stored.match.end(Ending.SEED_REVEALED), None)
