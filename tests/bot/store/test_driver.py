"""The connection under SQLAlchemy. These fail if either library changes what it asks of the other."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy.exc import IntegrityError

from bot.errors import Refusal
from bot.store.database import Database


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path / "a #1 100% ?.db")
    opened.open()
    yield opened
    await opened.close()


async def test_rows_counts_and_ids_come_back(database):
    def work(session):
        run = session.connection().exec_driver_sql
        many = run("INSERT INTO facts VALUES (?, ?)", [("a", "1"), ("b", "2")])
        one = run("INSERT INTO facts VALUES ('c', '3')")
        return many.rowcount, one.lastrowid, run("SELECT * FROM facts WHERE key > 'a'").mappings().all()

    rows = [{"key": "b", "value": "2"}, {"key": "c", "value": "3"}]
    assert await database.run(work, writer=True) == (2, 3, rows)


@pytest.mark.parametrize("rows", [[("a", "")], [("a", ""), ("b", "")]], ids=["one", "many"])
async def test_a_transaction_begins_with_its_first_statement(database, rows):
    def work(session):
        for _ in range(2):
            session.connection().exec_driver_sql("INSERT INTO facts VALUES (?, ?)", rows)

    with pytest.raises(IntegrityError):
        await database.run(work, writer=True)
    with closing(sqlite3.connect(database.path)) as other:
        assert other.execute("SELECT * FROM facts").fetchall() == []


async def test_a_writer_holds_the_lock_from_its_first_read(database):
    def work(session):
        session.connection().exec_driver_sql("SELECT * FROM facts")
        with closing(sqlite3.connect(database.path, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")

    with pytest.raises(Refusal, match="locked"):
        await database.run(work, writer=True)


async def test_closing_leaves_everything_in_the_one_file(database):
    rows = [("a", ""), ("b", "")]
    await database.run(
        lambda session: session.connection().exec_driver_sql("INSERT INTO facts VALUES (?, ?)", rows),
        writer=True,
    )
    await database.close()
    assert not list(database.path.parent.glob("*-wal"))
