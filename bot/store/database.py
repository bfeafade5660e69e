"""Claiming the file, and running whole transactions on it through aiosqlite."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar, cast

import aiosqlite
from filelock import FileLock, Timeout
from sqlalchemy import Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.orm import Session as BaseSession
from sqlmodel import Session
from sqlmodel.ext.asyncio.session import AsyncSession

from bot.errors import Refusal, SetupProblem
from bot.store import backups, schema
from bot.store.driver import OneTripConnection, Statements

log = logging.getLogger(__name__)
Result = TypeVar("Result")

RESTORED = "restored"
"""The fact that is set from when a backup is first opened until its matches have been seen to."""

# Parameters hold seeds and hands, so they are kept out of error messages.
_ONE_CONNECTION: dict[str, Any] = {"poolclass": StaticPool, "hide_parameters": True}


def _open(path: Path, writer: bool) -> Statements:
    uri = schema.address(path, "rwc" if writer else "ro")
    connection = sqlite3.connect(uri, uri=True, check_same_thread=False, factory=Statements)
    connection.isolation_level = None
    if writer:
        # secure_delete overwrites what is erased, so that it does not live on in free pages and backups.
        connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA "
            "secure_delete=ON"
        )
    return connection


def _begin(writer: bool) -> str:
    # A deferred transaction that later needs to write fails at once if another has written meanwhile.
    return "BEGIN IMMEDIATE" if writer else "BEGIN"


def connect(path: Path, *, writer: bool) -> Engine:
    """A blocking engine, for migrations and the command line."""
    engine = create_engine("sqlite://", creator=lambda: _open(path, writer), **_ONE_CONNECTION)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(_begin(writer)))
    return engine


def _connect_async(path: Path, *, writer: bool) -> AsyncEngine:
    async def open_connection() -> aiosqlite.Connection:
        return await OneTripConnection(lambda: _open(path, writer))

    engine = create_async_engine(
        "sqlite+aiosqlite://", async_creator=open_connection, pool_reset_on_return=None, **_ONE_CONNECTION
    )
    event.listen(
        engine.sync_engine, "begin", lambda each: each.connection.driver_connection.begin(_begin(writer))
    )
    return engine


class Database:
    """One connection writes and another reads, so a slow write holds up no look at a board."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # One lock for the whole process: it is a second process that must be kept out.
        self._lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False, is_singleton=True)
        self._engines = {writer: _connect_async(path, writer=writer) for writer in (True, False)}
        self._turns = {writer: asyncio.Lock() for writer in (True, False)}
        self._under_way: set[asyncio.Task[Any]] = set()
        self._is_open = False

    def open(self) -> None:
        """Claim the file and migrate it, or raise SetupProblem. Opening it again does nothing."""
        if self._is_open:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            self._is_open = True
            self._migrate()
        except Timeout:
            raise SetupProblem(
                f"Another Longtable is already running on {self.path}. Stop it first."
            ) from None
        except (OSError, sqlite3.Error, DBAPIError) as error:
            self.release()
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise SetupProblem(f"The database {self.path} cannot be written: {cause}.") from error
        except SetupProblem:
            self.release()
            raise

    async def close(self) -> None:
        """Finish the transactions under way, and let go of the file."""
        async with self._turns[True], self._turns[False]:
            for writer in (False, True):
                await self._engines[writer].dispose()
            self.release()

    def release(self) -> None:
        if self._is_open:
            self._is_open = False
            self._lock.release()

    async def run(self, work: Callable[[Session], Result], *, writer: bool) -> Result:
        """Run `work` as one transaction. If it raises, nothing is saved.

        Cancelling the caller does not interrupt a transaction that has begun: it commits or rolls back whole.
        """
        turn = self._turns[writer]
        await turn.acquire()
        task = asyncio.create_task(self._transact(work, writer))
        self._under_way.add(task)

        def finished(_: object) -> None:
            self._under_way.discard(task)
            turn.release()
            if not task.cancelled():
                task.exception()  # A caller that was cancelled will never ask for it.

        task.add_done_callback(finished)
        return await asyncio.shield(task)

    async def _transact(self, work: Callable[[Session], Result], writer: bool) -> Result:
        if not self._is_open:
            raise Refusal("I am restarting, so nothing was changed. Try again in a minute.")

        def whole(session: BaseSession) -> Result:
            with session, session.begin():
                return work(cast(Session, session))

        try:
            return await AsyncSession(self._engines[writer], expire_on_commit=False).run_sync(whole)
        except (OperationalError, sqlite3.OperationalError) as error:
            cause = error.orig if isinstance(error, OperationalError) else error
            log.warning("The database refused a transaction: %s", cause)
            raise Refusal(
                f"I could not use my storage ({cause}), so nothing was changed. "
                "Try again later, or tell whoever hosts me."
            ) from error

    def _migrate(self) -> None:
        revision = schema.stored_revision(self.path)
        if revision is None:
            self.path.touch(mode=0o600)
        else:
            self._note_if_restored()
        if revision not in (None, schema.revisions()[0]):
            copy = backups.backup_path(self.path, f"schema-{revision}")
            copy.unlink(missing_ok=True)
            log.info("Backed up to %s before migrating.", backups.back_up(self.path, copy))
        engine = connect(self.path, writer=True)
        try:
            if revision != schema.revisions()[0]:
                schema.upgrade(engine)
            with engine.begin() as connection:
                # Proves that the file can be written, before any player finds that it cannot.
                connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        finally:
            engine.dispose()

    def _note_if_restored(self) -> None:
        """A database in use is always in WAL mode, and a backup never is."""
        with closing(sqlite3.connect(self.path)) as connection, connection:
            if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
                connection.execute("INSERT OR REPLACE INTO facts VALUES (?, '')", (RESTORED,))
