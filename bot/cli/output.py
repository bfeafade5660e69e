"""How a command gives up, and how it repeats a stranger's text."""

from typing import NoReturn

import typer

from engine.core.words import quoted


def fail(cause: object) -> NoReturn:
    """Print the cause, without a traceback, and exit non-zero."""
    typer.echo(str(cause), err=True)
    raise typer.Exit(1)


def shown_name(name: str) -> str:
    """Short, in quotation marks, and without anything that a terminal would act on."""
    return quoted("".join(filter(str.isprintable, name)))
