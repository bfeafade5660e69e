"""`longtable verify`: check an exported record."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import fail
from engine.core import record
from engine.core.dice import seed_hash


def verify(
    file: Annotated[Path, typer.Argument(help="A record from /match export.")],
    posted_hash: Annotated[
        str | None, typer.Option("--hash", help="The hash in the match's first post.")
    ] = None,
) -> None:
    """Replay a finished match's record, checking its seed and every roll."""
    try:
        with file.open("rb") as opened:
            checked = record.verify(opened.read(record.MAX_RECORD_BYTES + 1), posted_hash)
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    except record.BadRecord as error:
        fail(" ".join(str(error).split()))
    match = checked.match
    typer.echo(f"Verified: {match.edition.game.name}, {len(match.log)} entries, {checked.rolls} rolls.")
    if match.outcome:
        typer.echo(match.outcome.reason)
    if not checked.current_content:
        typer.echo("It was played with other cards or characters than today's; the record holds them.")
    if checked.prose_entries:
        typer.echo("An earlier release stored its log as words. The actions and dice are checked, not those.")
    if posted_hash is None:
        typer.echo(f"Compare this with the hash in the match's first post: {seed_hash(match.seed)}")
