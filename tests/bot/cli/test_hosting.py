"""Paths as hosts write them, and the files that run the bot as a service."""

import json
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import load_settings
from bot.store.database import Database
from tests.support import ROOT

LOGINS_A_DAY = 1000


def longtable(*arguments, **environment):
    return CliRunner().invoke(app, arguments, env=environment)


@pytest.fixture
def database():
    opened = Database(Path("longtable.db"))
    opened.open()
    opened.release()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("~nobodyx/a.db", "no home folder for ~nobodyx"),
        ("a" * 300, "too long"),
        ("loop/a.db", "symbolic links"),
        (":memory:", "path of a file"),
        ("sqlite:///a.db", "path of a file"),
    ],
    ids=range(5),
)
def test_a_path_that_cannot_be_used_is_refused_in_one_line(database, path, cause):
    Path("loop").symlink_to("loop")
    results = [longtable(command, DATABASE_PATH=path) for command in ("run", "backup")]
    for result in (*results, longtable("backup", path)):
        assert result.exit_code == 1 and isinstance(result.exception, SystemExit)
        assert cause in result.stderr and result.stderr.count("\n") == 1
    assert re.search(f"FAIL .*DATABASE_PATH.*{cause}", longtable("doctor", DATABASE_PATH=path).stdout)


def test_a_backup_to_a_new_folder_makes_the_folder(database, monkeypatch):
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    for typed, folder in (("new/", "new"), ("deep/er/", "deep/er"), ("~/copies/", "home/copies")):
        assert longtable("backup", typed).exit_code == 0
        (copy,) = Path(folder).iterdir()
        assert copy.read_bytes().startswith(b"SQLite format 3")


def test_a_folder_given_as_the_database_holds_it(tmp_path, monkeypatch):
    monkeypatch.setenv("STATE", str(tmp_path))
    Path("old").mkdir()
    Path("file").touch()
    meant = {"new/": "new/longtable.db", "old": "old/longtable.db", "file/": "file", "${STATE}/a.db": "a.db"}
    for typed, path in meant.items():
        assert load_settings({"DATABASE_PATH": typed}).database_path == tmp_path / path


def test_quotes_and_line_ends_that_docker_passes_on_are_dropped(monkeypatch, tmp_path):
    given = {
        "DISCORD_TOKEN": '"a.b"',
        "DATABASE_PATH": "'a b.db'",
        "DEV_GUILD_ID": '"7"',
        "LOG_LEVEL": "'debug'",
    }
    for name, value in given.items():
        monkeypatch.setenv(name, f"{value}\r")
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.dev_guild_id) == ("a.b", 7)
    assert (settings.database_path, settings.log_level) == (tmp_path / "a b.db", "DEBUG")


def test_the_container_comes_back_after_a_reboot():
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    assert re.findall(r"--restart (\S+)", page) == ["unless-stopped"]


def test_a_failing_service_restarts_too_slowly_to_lose_its_token():
    unit = (ROOT / "deploy/longtable.service").read_text()
    assert int(re.search(r"RestartSec=(\d+)", unit)[1]) > 24 * 3600 / LOGINS_A_DAY
    arguments = json.loads(re.search(r"CMD (.*)", (ROOT / "Dockerfile").read_text())[1])
    command = [sys.executable, "-c", "from bot.cli import main; main()", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as container:
        try:
            assert "DISCORD_TOKEN is not set" in container.stderr.readline()
            assert int(re.search(r"\d+", container.stderr.readline())[0]) > 24 * 3600 / LOGINS_A_DAY
            with pytest.raises(subprocess.TimeoutExpired):
                container.wait(0.3)
        finally:
            container.send_signal(signal.SIGTERM)
        assert container.wait(30) == 1


def test_the_demo_installs_no_video_library():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert not [each for needs in extras.values() for each in needs if re.match(r"av\b|simcord\[", each)]
