"""Writing down what the bot asks of Discord, so that it can be held to Discord's OpenAPI spec."""

import json
import os
import re
from pathlib import Path


def record(test, requests):
    """With RECORD_REQUESTS naming a folder, write a test's [method, path, query, body] lists there."""
    if folder := os.environ.get("RECORD_REQUESTS"):
        Path(folder, re.sub(r"\W", "_", test)[:200] + ".json").write_text(json.dumps(list(requests)))
