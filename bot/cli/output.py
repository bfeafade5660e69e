"""How a command gives up."""

from typing import NoReturn

import typer


def fail(cause: object) -> NoReturn:
    """Print the cause, without a traceback, and exit non-zero."""
    typer.echo(str(cause), err=True)
    raise typer.Exit(1)
