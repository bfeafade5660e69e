import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from bot.errors import SetupProblem
from bot.store import backups, schema
from bot.store.database import Database, connect
from tests.world import open_world

pytestmark = pytest.mark.database_thread


def made(path):
    database = Database(path)
    database.open()
    database.release()
    return path


def used(path):
    execute(made(path), "INSERT INTO saved VALUES (NULL, 1, 'a game', 'a name', '')")
    return path


def execute(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_make_the_tables_that_the_code_expects(tmp_path):
    engine = connect(made(tmp_path / "new.db"), writer=True)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    engine.dispose()
    assert pragmas == ["wal", 2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Longtable"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
def test_a_database_that_is_not_this_releases_is_refused_untouched(tmp_path, change, cause):
    execute(path := made(tmp_path / "other.db"), change)
    before = path.read_bytes()
    with pytest.raises(SetupProblem, match=cause):
        Database(path).open()
    assert path.read_bytes() == before


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_follows_a_backup_and_is_all_or_nothing(tmp_path, monkeypatch, fails):
    path, old = made(tmp_path / "old.db"), schema.revisions()[0]
    monkeypatch.setattr(
        schema, "MIGRATIONS", Path(shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    )
    (schema.MIGRATIONS / "versions" / "v9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', {old!r}\n"
        "def upgrade():\n    op.execute('CREATE TABLE later (x)')\n"
        f"    op.execute({'broken' if fails else 'SELECT 1'!r})\n"
    )
    with pytest.raises(SetupProblem) if fails else nullcontext():
        made(path)
    assert schema.stored_revision(path) == (old if fails else "9999")
    assert bool(execute(path, "SELECT * FROM sqlite_master WHERE name = 'later'")) != fails
    assert schema.stored_revision(tmp_path / "backups" / f"old-schema-{old}.db") == old


def test_seven_daily_backups_are_kept_and_other_files_are_left(tmp_path):
    path = used(tmp_path / "games.db")
    backups.back_up(path, backups.backup_path(path, "mine"))
    for day in range(10):
        assert backups.daily_backup(path, day * 86400) and not backups.daily_backup(path, day * 86400 + 60)
    kept = sorted(file.name for file in (tmp_path / "backups").iterdir())
    assert kept == [f"games-daily-1970-01-{day:02}.db" for day in range(4, 11)] + ["games-mine.db"]


def test_m70_a_full_disk_loses_its_old_and_unfinished_copies(tmp_path, monkeypatch):
    path = used(tmp_path / "games.db")
    folder, now = backups.daily_backup(path, 0).parent, time.time()
    stale = (
        "games-daily-2020-01-01.db.partial",
        "games-daily-2020-01-01.db.partial-journal",
        "games-schema-0003.db",
    )
    for name in (*stale, "games-mine.db"):
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    for name in ("games-by-hand.db.partial", "games-schema-0004.db"):
        (folder / name).touch()

    def no_room(*_):
        raise SetupProblem("The disk is full.")

    monkeypatch.setattr(backups, "back_up", no_room)
    with pytest.raises(SetupProblem):
        backups.daily_backup(path, now)
    assert sorted(file.name for file in folder.iterdir()) == [
        "games-by-hand.db.partial",
        "games-mine.db",
        "games-schema-0004.db",
    ]


def test_a_damaged_database_deletes_no_backup(tmp_path):
    path = used(tmp_path / "games.db")
    good = backups.daily_backup(path, 0)
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'seats'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(SetupProblem):
        backups.daily_backup(path, 30 * 86400)
    assert good.exists()


def test_an_empty_database_in_place_of_a_lost_one_deletes_no_backup(tmp_path):
    path = made(tmp_path / "games.db")
    good = backups.daily_backup(path, 0)
    backups.daily_backup(path, 30 * 86400)
    assert good.exists()


async def test_a_backup_taken_while_running_restores_and_plays_on(tmp_path):
    async with open_world(tmp_path / "live.db") as world:
        await world.begin_turn(pace="12h")
        saved = (await world.stored()).match.state
        copy = await asyncio.to_thread(backups.back_up, tmp_path / "live.db", tmp_path / "copy.db")
        await world.pass_turn()
        await world.app.close()
        for file in tmp_path.glob("live.db*"):
            file.unlink()
        shutil.copy(copy, tmp_path / "live.db")
        world.clock.jump(days=2)
        await world.restart()
        assert (await world.stored()).match.state == saved
        await world.pass_turn()
        assert (await world.stored()).row.turn == 2


def test_the_migrations_files_are_named_for_their_revisions():
    assert schema.revisions() == [
        each.revision for each in ScriptDirectory(schema.MIGRATIONS).walk_revisions()
    ]
