"""Running a measurement on the first release as well, for comparison."""

import json
import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

COMMIT = "8af3ae1"
ROOT = Path(__file__).parent.parent


@contextmanager
def trees() -> Iterator[dict[str, Path]]:
    """The release's files, from git, and today's."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield {COMMIT: Path(folder), "now": ROOT}


def tap_out(tree: Path, game: str, matches: float, *flags: str) -> dict[str, Any]:
    """What benchmarks/tapping.py finds on that tree's code."""
    script = str(ROOT / "benchmarks" / "tapping.py")
    return dict(json.loads(run_in(tree, script, game, f"{matches:.0f}", *flags)))


def run_in(tree: Path, *arguments: str) -> str:
    """What Python prints, run with these arguments on that tree's code."""
    environment = os.environ | {"PYTHONPATH": str(tree)}
    command = [sys.executable, "-P", *arguments]
    return subprocess.run(
        command, cwd=tree, env=environment, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
