"""Logs and endings that release 0.1 stored, through the migration that gives them their events."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from sqlmodel import Session

from bot.service.matches import entries
from bot.service.matches.stored import load
from bot.service.past import history
from bot.service.transaction import Transaction
from bot.store import schema
from bot.store.database import Database, connect
from engine import Match
from engine.core.events import Ended, Ending, Prose
from engine.core.record import BadRecord
from engine.play.verification import verify
from tests.support import DATA

CALLED_OFF = {"winners": [], "reason": "As it was put then.", "way": "aborted"}
LAST_ENTRY = {"kind": "end", "events": [{"text": CALLED_OFF["reason"]}], "outcome": CALLED_OFF}


def call_off(db):
    """End match 1 as release 0.1 did."""
    snapshot, turn, count, frames = db.execute(
        "SELECT snapshot, turn, entries, frames FROM matches WHERE id = 1"
    ).fetchone()
    ended = json.dumps(json.loads(snapshot) | {"ended": CALLED_OFF})
    db.execute("INSERT INTO entries VALUES (1, ?, ?)", (count, json.dumps(LAST_ENTRY | {"turn": turn})))
    db.execute("INSERT INTO frames VALUES (1, ?, ?, ?)", (frames, count + 1, zlib.compress(ended.encode())))
    db.execute(
        "UPDATE matches SET stage = 'over', snapshot = ?, entries = ?, frames = ? WHERE id = 1",
        (ended, count + 1, frames + 1),
    )


def pack(db):
    """Archive match 1 as release 0.2 did."""
    texts = [data for (data,) in db.execute("SELECT data FROM entries WHERE match_id = 1 ORDER BY number")]
    rows = db.execute("SELECT entries, recent_from, snapshot FROM frames WHERE match_id = 1 ORDER BY number")
    frames = [(count, first, zlib.decompress(packed).decode()) for count, first, packed in rows]
    db.execute(
        "INSERT INTO archives VALUES (1, ?)", (zlib.compress(msgspec.msgpack.encode((texts, frames))),)
    )
    db.execute("UPDATE matches SET archived = 1 WHERE id = 1")
    for table in ("entries", "frames"):
        db.execute(f"DELETE FROM {table} WHERE match_id = 1")


def damage(db):
    db.execute("UPDATE entries SET data = '{\"text\":' WHERE match_id = 3 AND number = 2")


@pytest.mark.parametrize("then", [damage, pack])
def test_an_old_match_gains_its_events_and_its_ending_and_keeps_its_words(tmp_path, then):
    path = Path(shutil.copy(DATA / "release-0.1.db", tmp_path / "old.db"))
    with closing(sqlite3.connect(path)) as db, db:
        call_off(db)
    engine = connect(path, writer=True)
    schema.upgrade(engine, "0004")
    engine.dispose()
    with closing(sqlite3.connect(path)) as db, db:
        then(db)
    database = Database(path)
    database.open()
    database.release()
    engine = connect(path, writer=False)
    with Session(engine) as session:
        tx = Transaction(session, 0)
        stored, last = load(tx, 1), history.moment(tx, 1, 1000)
        assert stored.match.outcome.ending is last.position.outcome.ending is Ending.ABORTED
        events = [event for entry in entries.read_entries(tx, stored) for event in entry.events]
        assert events[-1] == Ended(Ending.ABORTED) and not any(isinstance(e, Prose) for e in events)
        assert history.log(tx, 1).lines(None)[-1].text == CALLED_OFF["reason"]
        checked = verify(history.whole(tx, 1).record())
        assert checked.match.outcome.ending is Ending.ABORTED and not checked.prose_entries
    engine.dispose()


def test_an_old_saved_match_and_record_keep_their_ending():
    saved = json.loads((DATA / "release-0.1-soul-gems-match.json").read_bytes())
    saved["position"]["ended"] = CALLED_OFF
    saved["log"].append(LAST_ENTRY | {"turn": Match.loads(json.dumps(saved)).turn})
    match = Match.loads(json.dumps(saved))
    assert match.outcome.ending is Ending.ABORTED
    old = json.loads(match.export("ab")) | {"longtable_record": 1, "outcome": CALLED_OFF, "log": saved["log"]}
    assert verify(json.dumps(old).encode()).match.outcome.ending is Ending.ABORTED


def test_prose_that_does_not_replay_is_still_shown():
    saved = json.loads((DATA / "release-0.1-soul-gems-match.json").read_bytes())
    words = [line.text for line in Match.loads(json.dumps(saved)).events(None)]
    saved["log"][3]["action"] = "fly"
    assert [line.text for line in Match.loads(json.dumps(saved)).events(None)] == words


def test_the_public_log_of_an_old_record_must_be_its_prose():
    old = json.loads((DATA / "release-0.1-soul-gems-record.json").read_bytes())
    old["public_log"][2] = "Player 1 wins."
    with pytest.raises(BadRecord, match="public_log"):
        verify(json.dumps(old).encode())
