import logging

import pytest

from tests.leagues.club import Club
from tests.world import empty_database


@pytest.fixture
def database():
    return empty_database()


@pytest.fixture
async def club(tmp_path, caplog, shortcuts, database):
    (tmp_path / "club.db").write_bytes(database)
    opened = Club(tmp_path / "club.db")
    yield opened
    await opened.app.close()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, caplog.handler.format(errors[0])
