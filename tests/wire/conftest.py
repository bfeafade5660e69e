import logging
import re

import pytest

from tests.recording import record
from tests.wire.stand_in import open_stand_in


@pytest.fixture
async def discord(tmp_path, request, caplog):
    """The stand-in. A test fails if the bot logs an error, or sends what Discord would call malformed."""
    async with open_stand_in(tmp_path) as stand_in:
        yield stand_in
    print(stand_in.log)
    requests = stand_in.rest.requests
    record(request.node.name, ([each.method, each.path, each.query, each.body] for each in requests))
    assert not re.search(r" ERROR |Traceback|Warning:", stand_in.log)
    assert not [each for each in requests if each.status in (400, 501)]
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
