"""Copies of the database, safe to take while the bot runs."""

import glob
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupProblem
from bot.store.schema import read_only, stored_revision
from bot.values import DAY, HOUR

KEPT = 7
"""Days that an automatic copy is kept, and so how long erased data may outlive its erasure."""
_LONGEST_COPY = HOUR
"""An unfinished copy that has not grown for this long was left by a crash."""


def backup_path(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{label}.db"


def back_up(database: Path, target: Path) -> Path:
    """Write a checked copy. It appears under its name only once it is whole."""
    if stored_revision(database) is None:
        raise SetupProblem(f"There is no database at {database}.")
    if target.exists():
        raise SetupProblem(f"{target} already exists; it was not overwritten.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(read_only(database)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            verdict = copy.execute("PRAGMA quick_check").fetchone()[0]
        if verdict != "ok":
            raise sqlite3.DatabaseError(f"the copy is damaged ({verdict})")
        return partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.is_file():
            partial.unlink()
        raise SetupProblem(f"The backup {target} could not be written: {error}.") from error


def daily_backup(database: Path, now: float) -> Path | None:
    """Delete the automatic copies that are too old, and then take today's if there is none yet."""
    days = [f"daily-{datetime.fromtimestamp(now - age * DAY, UTC):%Y-%m-%d}" for age in range(KEPT)]
    recent = [backup_path(database, day) for day in days]
    # First, since on a full disk it is what makes room for the new copy.
    _prune(database, recent, now)
    return None if recent[0].exists() else back_up(database, recent[0])


def _prune(database: Path, recent: list[Path], now: float) -> None:
    folder, stem = recent[0].parent, glob.escape(database.stem)
    for path in _older_than(now - _LONGEST_COPY, folder.glob(f"{stem}-*.db.partial*")):
        path.unlink()
    old = _older_than(now - KEPT * DAY, folder.glob(f"{stem}-schema-*.db"))
    # A database that is damaged, or was made afresh as the real one is lost, must not cost the good copies.
    if _answer(database, "SELECT 1 FROM sqlite_sequence WHERE seq > 0"):
        old += [path for path in folder.glob(f"{stem}-daily-*.db") if path not in recent]
    if old and _answer(database, "PRAGMA quick_check(1)") == "ok":
        for path in old:
            path.unlink()


def _older_than(moment: float, paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if path.stat().st_mtime < moment]


def _answer(database: Path, query: str) -> object:
    """The first value that it gives; None if there is none, or the file cannot be read."""
    try:
        with closing(read_only(database)) as connection:
            return next((value for (value,) in connection.execute(query)), None)
    except sqlite3.Error:
        return None
