"""Opening the file, and running whole transactions off the event loop."""

import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlmodel import Session

from bot.errors import Refusal, SetupProblem
from bot.store import backups, schema
from bot.threads import Threads

log = logging.getLogger(__name__)
Result = TypeVar("Result")


def connect(path: Path, *, writer: bool) -> Engine:
    """An engine with exactly one connection."""

    def open_connection() -> sqlite3.Connection:
        connection = sqlite3.connect(path, check_same_thread=False) if writer else schema.read_only(path)
        connection.isolation_level = None
        if writer:
            connection.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON"
            )
        return connection

    # Parameters hold seeds and hands, so they are kept out of error messages.
    engine = create_engine("sqlite://", creator=open_connection, poolclass=StaticPool, hide_parameters=True)
    # A deferred transaction that later needs to write fails at once if another has written meanwhile.
    begin = "BEGIN IMMEDIATE" if writer else "BEGIN"
    event.listen(engine, "begin", lambda connection: connection.connection.driver_connection.execute(begin))
    return engine


class Database:
    """One thread writes and another reads, so a slow write holds up no look at a board."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # One lock for the whole process: it is a second process that must be kept out.
        self._lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False, is_singleton=True)
        self._engines = {writer: connect(path, writer=writer) for writer in (True, False)}
        self._threads = {writer: Threads(1, "database") for writer in (True, False)}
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
            self.close()
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise SetupProblem(f"The database {self.path} cannot be written: {cause}.") from error
        except SetupProblem:
            self.close()
            raise

    def close(self) -> None:
        """Finish the transaction under way, and let go of the file."""
        for writer in (False, True):
            self._threads[writer].close(wait=True)
            self._engines[writer].dispose()
        if self._is_open:
            self._is_open = False
            self._lock.release()

    async def run(self, work: Callable[[Session], Result], *, writer: bool) -> Result:
        """Run `work` as one transaction. If it raises, nothing is saved."""
        return await self._threads[writer](self._transact, work, writer)

    def _transact(self, work: Callable[[Session], Result], writer: bool) -> Result:
        try:
            with Session(self._engines[writer], expire_on_commit=False) as session, session.begin():
                return work(session)
        except (OperationalError, sqlite3.OperationalError) as error:
            cause = error.orig if isinstance(error, OperationalError) else error
            log.warning("The database refused a transaction: %s", cause)
            raise Refusal(
                f"I could not use my storage ({cause}), so nothing was changed. "
                "Try again later, or tell whoever hosts me."
            ) from error

    def _migrate(self) -> None:
        revision = schema.stored_revision(self.path)
        if revision == schema.revisions()[0]:
            with self._engines[True].begin() as connection:
                # Proves that the file can be written, before any player finds that it cannot.
                connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
            return
        if revision is None:
            self.path.touch(mode=0o600)
        else:
            copy = backups.backup_path(self.path, f"schema-{revision}")
            copy.unlink(missing_ok=True)
            log.info("Backed up to %s before migrating.", backups.back_up(self.path, copy))
        schema.upgrade(self._engines[True])
