"""Costs that the bot of every test would otherwise pay afresh."""

from bot.store import database
from bot.store.driver import OneTripConnection
from bot.workers.process_pool import ProcessPool

_workers = ProcessPool()
_running_pool, _create_engine = ProcessPool._running_pool, database.create_async_engine
_compiled, _dialects = {}, []


def _engine_with_shared_statements(*arguments, **options):
    engine = _create_engine(*arguments, execution_options={"compiled_cache": _compiled}, **options)
    # A compiled statement is cached for one dialect object.
    _dialects[:] = _dialects or [engine.dialect]
    engine.sync_engine.dialect = _dialects[0]
    return engine


def share_between_tests(monkeypatch):
    """Worker processes and compiled SQL. Neither holds anything of a test's."""
    monkeypatch.setattr(ProcessPool, "_running_pool", lambda _: _running_pool(_workers))
    monkeypatch.setattr(database, "create_async_engine", _engine_with_shared_statements)


async def _execute_here(connection, sql, parameters):
    return connection.statements.execute(sql, parameters).fetchall()


def spare_trips(monkeypatch):
    """Run statements on the loop's thread. A commit still goes to aiosqlite's, so tasks still take turns."""
    monkeypatch.setattr(OneTripConnection, "execute_fetchall", _execute_here)
