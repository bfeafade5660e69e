import asyncio
import sqlite3
from contextlib import closing

from benchmarks.crash import audit, trial


def test_killing_the_process_loses_and_repeats_nothing(tmp_path):
    checked, faults = trial(tmp_path, kills=4)
    assert faults == [] and checked["acknowledged actions"] > 0

    with closing(sqlite3.connect(tmp_path / "crash.db")) as db, db:
        db.execute("DELETE FROM entries WHERE number > 0")
    assert any("acknowledged but lost" in fault for fault in asyncio.run(audit(tmp_path))[1])
