"""An aiosqlite connection that makes one trip to its thread for each statement.

As SQLAlchemy drives aiosqlite, a statement takes four: to open a cursor, execute, fetch and close. Each trip
costs more than most of our statements do, and waits for the interpreter's lock while pictures are drawn.
"""

import sqlite3
from collections.abc import Awaitable, Callable
from typing import Any

import aiosqlite


class OneTripConnection(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._begin = ""

    def begin(self, statement: str) -> None:
        """The transaction begins in the same trip as its first statement."""
        self._begin = statement

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def commit(self) -> None:
        await self._end(super().commit)

    async def rollback(self) -> None:
        await self._end(super().rollback)

    async def run(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> tuple[Any, ...]:
        """Gives the cursor's rows, description, row count and last row id."""

        def trip() -> tuple[Any, ...]:
            if self._begin:
                self._conn.execute(self._begin)
                self._begin = ""
            cursor = statement(self._conn)
            return cursor.fetchall(), cursor.description, cursor.rowcount, cursor.lastrowid

        return tuple(await self._execute(trip))  # type: ignore[no-untyped-call]

    async def _end(self, end: Callable[[], Awaitable[None]]) -> None:
        self._begin = ""
        if self.in_transaction:
            await end()


class _Cursor:
    """Holds what its last statement gave."""

    description, rowcount, lastrowid, arraysize = None, -1, None, 1

    def __init__(self, connection: OneTripConnection) -> None:
        self._connection = connection
        self._rows: list[Any] = []

    async def __aenter__(self) -> "_Cursor":
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        await self._run(lambda connection: connection.execute(sql, parameters))

    async def executemany(self, sql: str, parameters: Any) -> None:
        await self._run(lambda connection: connection.executemany(sql, parameters))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    async def _run(self, statement: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> None:
        self._rows, self.description, self.rowcount, self.lastrowid = await self._connection.run(statement)
