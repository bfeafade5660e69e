import gc
import hashlib
import logging
from itertools import count

import pytest
from hypothesis import settings

from tests.recording import record
from tests.sharing import share_between_tests, spare_trips
from tests.world import open_world

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Otherwise every full collection scans all that importing made, which is a tenth of the run.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    """Keeps the developer's token, .env and database out of every test."""
    for name in ("DISCORD_TOKEN", "DATABASE_PATH", "DEV_GUILD_ID", "LOG_LEVEL"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".env").touch()
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def fixed_dice(monkeypatch):
    seeds = (hashlib.sha256(b"match %d" % number).digest() for number in count())
    monkeypatch.setattr("bot.service.lifecycle.starting.new_seed", lambda: next(seeds))


@pytest.fixture
def shortcuts(request, monkeypatch):
    share_between_tests(monkeypatch)
    if not request.node.get_closest_marker("database_thread"):
        spare_trips(monkeypatch)


@pytest.fixture
async def world(tmp_path, caplog, request, shortcuts):
    """The real bot under SimCord. A test fails on any ERROR log, or any message that Discord would refuse."""
    async with open_world(tmp_path / "longtable.db") as opened:
        yield opened
        record(request.node.name, ([r.method, r.path, r.params, r.json] for r in opened.env.http_requests))
        opened.check_limits()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, caplog.handler.format(errors[0])
