"""An aiosqlite connection that makes one trip to its thread for each statement.

As SQLAlchemy drives aiosqlite, a statement takes four: to open a cursor, execute, fetch and close. Each trip
costs more than most of our statements do, and waits for the interpreter's lock while pictures are drawn.
"""

import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any

import aiosqlite


class Statements(sqlite3.Connection):
    """The connection on aiosqlite's thread. Give it to `sqlite3.connect` as the factory."""

    begin = ""
    """A statement that goes before the next one, in the same trip."""
    latest: sqlite3.Cursor

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._begin()
        self.latest = super().execute(sql, parameters)
        return self.latest

    def executemany(self, sql: str, parameters: Any, /) -> sqlite3.Cursor:
        self._begin()
        self.latest = super().executemany(sql, parameters)
        # Its statement would keep the file open after the connection closes, and so the write-ahead log.
        self.latest.close()
        return self.latest

    def _begin(self) -> None:
        if self.begin:
            super().execute(self.begin)
            self.begin = ""


class OneTripConnection(aiosqlite.Connection):
    statements: Statements

    def __init__(self, connect: Callable[[], Statements]) -> None:
        def connect_and_keep() -> Statements:
            self.statements = connect()
            return self.statements

        super().__init__(connect_and_keep, iter_chunk_size=64)

    def begin(self, statement: str) -> None:
        """The transaction begins in the same trip as its first statement."""
        self.statements.begin = statement

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def commit(self) -> None:
        await self._end(super().commit)

    async def rollback(self) -> None:
        await self._end(super().rollback)

    async def _end(self, end: Callable[[], Awaitable[None]]) -> None:
        self.statements.begin = ""
        if self.in_transaction:
            await end()


class _Cursor:
    """Holds what its last statement gave. It has as much of `aiosqlite.Cursor` as SQLAlchemy uses."""

    description: Any = None
    lastrowid: int | None = None
    rowcount, arraysize = -1, 1

    def __init__(self, connection: OneTripConnection) -> None:
        self._connection = connection
        self._rows: list[Any] = []

    async def __aenter__(self) -> "_Cursor":
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        self._keep(list(await self._connection.execute_fetchall(sql, parameters)))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._connection.executemany(sql, parameters)
        self._keep([])

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    def _keep(self, rows: list[Any]) -> None:
        cursor, self._rows = self._connection.statements.latest, rows
        self.description, self.rowcount, self.lastrowid = (
            cursor.description,
            cursor.rowcount,
            cursor.lastrowid,
        )
