import asyncio
import sqlite3
from contextlib import closing

from benchmarks.crash import audit, trial


def test_killing_the_process_loses_and_repeats_nothing(tmp_path):
    checked, faults = trial(tmp_path, kills=4)
    assert faults == [] and checked["acknowledged actions"] > 0 and checked["league rounds"] > 0

    with closing(sqlite3.connect(tmp_path / "crash.db")) as db, db:
        db.execute("DELETE FROM entries WHERE number > 0")
        db.execute("UPDATE pairings SET sides = '[[1], [1]]' WHERE round = 1")
    faults = "\n".join(asyncio.run(audit(tmp_path))[1])
    assert "acknowledged but lost" in faults and "round 1 was paired twice" in faults
