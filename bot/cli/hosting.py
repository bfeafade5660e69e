"""`longtable run`, `demo`, `doctor` and `backup`."""

import asyncio
import signal
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import fail
from bot.errors import SetupProblem

NO_TOKEN = (
    "DISCORD_TOKEN is not set. Make an application at https://discord.com/developers/applications, "
    "press Bot > Reset Token, and put DISCORD_TOKEN=<the token> in a file named .env."
)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except SetupProblem as problem:
        fail(problem)


def _file(typed: str, usual_name: str, what: str) -> Path:
    from bot.settings import file_path

    try:
        return file_path(typed, usual_name)
    except ValueError as error:
        fail(f"{what} cannot go there: {error}.")


@contextmanager
def _pausing_on_failure(seconds: int) -> Iterator[None]:
    """Discord resets the token of a bot that logs in 1000 times a day, and Docker restarts one faster."""
    try:
        yield
    except Exception as error:
        if not seconds:
            raise
        if not isinstance(error, typer.Exit):
            traceback.print_exception(error)
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            typer.echo(f"Exiting in {seconds} s.", err=True)
            time.sleep(seconds)
        raise typer.Exit(1) from None


def run(
    or_demo: Annotated[bool, typer.Option(help="With no token, start the demo instead.")] = False,
    pause_on_failure: Annotated[
        int,
        typer.Option(
            min=0, max=3600, metavar="SECONDS", help="Wait before exiting, to slow down automatic restarts."
        ),
    ] = 0,
) -> None:
    """Connect to Discord and host matches."""
    from bot.logs import configure_logging
    from bot.serving import serve
    from bot.settings import load_settings

    with _pausing_on_failure(pause_on_failure), _one_line_errors():
        settings = load_settings()
        if settings.discord_token.get_secret_value():
            configure_logging(settings)
            asyncio.run(serve(settings))
        elif or_demo:
            typer.echo(f"{NO_TOKEN}\nUntil then, here is the demo.\n")
            demo()
        else:
            fail(NO_TOKEN)


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 0,
    database: Annotated[
        str, typer.Option(metavar="FILE", help="Keep the matches there, to carry on another day.")
    ] = "",
) -> None:
    """Play the real bot in a browser, against a simulated Discord."""
    if not find_spec("simcord"):
        fail("The demo needs SimCord. Install Longtable again with its extra: pip install '.[demo]'")
    from bot.demo.serving import serve_demo

    kept = _file(database, "demo.db", "The demo's database") if database else None
    with _one_line_errors():
        asyncio.run(serve_demo(port, kept, typer.echo))


def doctor() -> None:
    """Check the settings, the database and every live match. It changes nothing."""
    from bot.doctor import examine

    findings = list(examine())
    for finding in findings:
        typer.echo(f"{finding.verdict:5} {finding.subject}: {finding.detail}")
    raise typer.Exit(int(any(finding.verdict == "FAIL" for finding in findings)))


def backup(
    target: Annotated[
        str, typer.Argument(help="A new file, or a folder/. By default, backups/ beside the database.")
    ] = "",
) -> None:
    """Copy the database. It is safe while the bot runs."""
    from bot.settings import load_settings
    from bot.store.backups import back_up, backup_path

    with _one_line_errors():
        database = load_settings().database_path
        usual = backup_path(database, f"{datetime.now(UTC):%Y-%m-%d-%H%M%S}")
        chosen = _file(target, usual.name, "The backup") if target else usual
        typer.echo(f"Backed up to {back_up(database, chosen)}")
