"""Copies of the database, safe to take while the bot runs."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.errors import SetupProblem
from bot.store.schema import read_only, stored_revision

KEPT = 7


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
    """Take today's copy if there is none yet, and keep only the newest few."""
    target = backup_path(database, f"daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}")
    if target.exists():
        return None
    back_up(database, target)
    prefix = f"{database.stem}-daily-"
    copies = sorted(path for path in target.parent.glob("*.db") if path.name.startswith(prefix))
    for old in copies[:-KEPT]:
        old.unlink()
    return target
