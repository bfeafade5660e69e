import asyncio
import json
import os
import signal
from pathlib import Path

import discord
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.client import Longtable
from bot.store.database import Database
from engine import Match
from engine.play.simulation import rate


def longtable(*arguments, **environment):
    return CliRunner().invoke(app, list(map(str, arguments)), env=environment)


def refusal(result):
    assert result.exit_code == 1 and isinstance(result.exception, SystemExit)
    (line,) = result.stderr.splitlines()
    return line


@pytest.fixture
def offline(monkeypatch):
    """Keeps `longtable run` off the network, and its logging and signal handlers out of other tests."""
    monkeypatch.setattr("bot.logs.configure_logging", lambda settings: None)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def log_in_with(login):
        monkeypatch.setattr(Longtable, "login", login)

    log_in_with(lambda *_: pytest.fail("It tried to log in."))
    yield log_in_with
    for number, handler in handlers.items():
        signal.signal(number, handler)


def test_run_names_what_stops_it(offline):
    assert "DISCORD_TOKEN is not set" in refusal(longtable("run"))
    assert "LOG_LEVEL" in refusal(longtable("run", DISCORD_TOKEN="a.b", LOG_LEVEL="loud"))
    assert "cannot be written" in refusal(
        longtable("run", DISCORD_TOKEN="a.b", DATABASE_PATH=".env/inside.db")
    )
    for error, cause in (
        (discord.LoginFailure(), "rejected DISCORD_TOKEN"),
        (OSError("no route"), "cannot be reached"),
    ):

        async def fail(*_, error=error):
            raise error

        offline(fail)
        assert cause in refusal(longtable("run", DISCORD_TOKEN="a.b"))


def test_sigterm_stops_it_cleanly(offline):
    async def wait_for_the_signal(*_):
        os.kill(os.getpid(), signal.SIGTERM)
        await asyncio.Event().wait()

    offline(wait_for_the_signal)
    assert longtable("run", DISCORD_TOKEN="a.b").exit_code == 0
    # SQLite folds its write-ahead log away only when the last connection is closed properly.
    assert Path("longtable.db").exists() and not Path("longtable.db-wal").exists()


async def test_doctor_passes_a_sound_database_and_names_a_damaged_match(world):
    await world.begin_turn()
    await world.begin("whisperer")
    result = longtable("doctor")
    assert result.exit_code == 0 and "2 of 2 live matches" in result.stdout
    world.sql("DELETE FROM entries WHERE match_id = 1 AND number = 2")
    world.sql("UPDATE matches SET snapshot = '{}' WHERE id = 2")
    result = longtable("doctor")
    assert result.exit_code == 1
    assert "#1: its log does not replay" in result.stdout and "#2: it does not load" in result.stdout


def test_doctor_makes_no_database_and_names_a_file_that_is_not_one():
    assert longtable("doctor").exit_code == 0 and not Path("longtable.db").exists()
    Path("longtable.db").write_text("These are my notes, and they are long enough to have a header.")
    assert "FAIL  database" in longtable("doctor").stdout


def test_backup_writes_a_copy_and_never_overwrites():
    assert "no database" in refusal(longtable("backup"))
    database = Database(Path("longtable.db"))
    database.open()
    assert longtable("backup").exit_code == longtable("backup", "copy.db").exit_code == 0
    asyncio.run(database.close())
    assert len(list(Path("backups").iterdir())) == 1
    assert "already exists" in refusal(longtable("backup", "copy.db"))


def test_verify_reports_and_refuses():
    match = Match.new("soul-gems", b"seed").resign(0)
    Path("record.json").write_bytes(match.export("ab"))
    assert longtable("verify", "record.json").stdout.startswith("Verified")
    assert "posted" in refusal(longtable("verify", "record.json", "--hash", "00"))
    assert "not a Longtable record" in refusal(longtable("verify", ".env"))
    assert "cannot be read" in refusal(longtable("verify", "missing.json"))


def test_simulate_rotates_seats_and_repeats_on_any_number_of_cores():
    arguments = [
        "simulate",
        "whisperer",
        "--games",
        6,
        "--seed",
        1,
        "--players",
        "easy,random",
        "--decks",
        "fire,water",
        "--json",
    ]
    alone, shared = (json.loads(longtable(*arguments, "--jobs", jobs).stdout) for jobs in (1, 2))
    assert alone["games"] == 6 == sum(alone["wins"]) + alone["draws"] and alone["wins"][0] > alone["wins"][1]
    assert (alone["wins"], alone["usage"], alone["median_turns"]) == (
        shared["wins"],
        shared["usage"],
        shared["median_turns"],
    )
    assert alone["usage"]["deck"]["fire"]["wins"] == alone["wins"][0]
    assert (
        "95% interval" in longtable("simulate", "soul-gems", "--games", 1, "--option", "attacks=once").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["go"], "no game"),
        (["soul-gems", "--players", "best"], "--players"),
        (["soul-gems", "--option", "x"], "key=value"),
        (["whisperer", "--decks", "fire,mud"], "mud"),
    ],
)
def test_simulate_names_a_wrong_argument(arguments, cause):
    assert cause in refusal(longtable("simulate", *arguments))


def test_intervals_are_wilsons():
    assert rate(50, 100)["interval"] == [0.404, 0.596] and rate(0, 10)["interval"] == [0, 0.278]
