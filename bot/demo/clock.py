"""The demo's time: the real time, and whatever has been skipped."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.application import Application
from bot.errors import SetupProblem
from bot.service import facts
from bot.store import schema

_SKIPPED = "hours skipped in the demo"
"""Also what tells a demo's database from a real one."""


class DemoClock:
    def __init__(self, database: Path) -> None:
        self._hours = _hours_skipped(database)

    def __call__(self) -> datetime:
        return datetime.now(UTC) + timedelta(hours=self._hours)

    async def save(self, app: Application) -> None:
        await app.write(facts.remember, _SKIPPED, str(self._hours))

    async def skip(self, app: Application, hours: int) -> None:
        """An hour at a time, so that a reminder is posted before the deadline that it warns of."""
        await app.tick()
        for _ in range(hours):
            self._hours += 1
            await self.save(app)
            await app.tick()
            await app.seasons.drain()
            await app.outbox.drain()


def _hours_skipped(database: Path) -> int:
    if schema.stored_revision(database) is None:
        return 0
    with closing(schema.read_only(database)) as connection:
        found = connection.execute("SELECT value FROM facts WHERE key = ?", (_SKIPPED,)).fetchone()
    if found is None:
        # The demo would run down its players' clocks, and take their servers for lost.
        raise SetupProblem(f"{database} is not a demo's database. It is untouched; name a new file.")
    return int(found[0])
