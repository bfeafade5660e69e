"""Copies of the database, safe to take while the bot runs."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupProblem
from bot.store.schema import read_only, stored_revision
from bot.values import DAY

KEPT = 7
"""Days that an automatic copy is kept, and so how long erased data may outlive its erasure."""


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
    """Take today's copy if there is none yet, and delete the automatic copies that are too old."""
    labels = [f"daily-{datetime.fromtimestamp(now - age * DAY, UTC):%Y-%m-%d}" for age in range(KEPT)]
    target, recent = backup_path(database, labels[0]), {backup_path(database, label) for label in labels}
    taken = None if target.exists() else back_up(database, target)
    # A database that was made afresh because the real one is lost must not cost the host their good copies.
    is_used = _has_been_used(database)
    for path in target.parent.glob("*.db"):
        is_old_daily = path.name.startswith(f"{database.stem}-daily-") and path not in recent
        before_migrating = path.name.startswith(f"{database.stem}-schema-")
        if (is_old_daily and is_used) or (before_migrating and path.stat().st_mtime < now - KEPT * DAY):
            path.unlink()
    return taken


def _has_been_used(database: Path) -> bool:
    """Whether a match or a deck has ever been given a number in it."""
    with closing(read_only(database)) as connection:
        return bool(connection.execute("SELECT 1 FROM sqlite_sequence WHERE seq > 0 LIMIT 1").fetchone())
