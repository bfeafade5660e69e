import json
import logging
import os
import re
from pathlib import Path

import pytest

from tests.wire.stand_in import open_stand_in


def record(test, requests):
    """With RECORD_REQUESTS naming a folder, write a test's requests there as JSON."""
    if folder := os.environ.get("RECORD_REQUESTS"):
        recorded = [[each.method, each.path, each.query, each.body] for each in requests]
        Path(folder, re.sub(r"\W", "_", test) + ".json").write_text(json.dumps(recorded))


@pytest.fixture
async def discord(tmp_path, request, caplog):
    """The stand-in. A test fails if the bot logs an error, or sends what Discord would call malformed."""
    async with open_stand_in(tmp_path) as stand_in:
        yield stand_in
    print(stand_in.log)
    requests = stand_in.rest.requests
    record(request.node.name, requests)
    assert not re.search(r" ERROR |Traceback|Warning:", stand_in.log)
    assert not [each for each in requests if each.status in (400, 501)]
    assert not [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
