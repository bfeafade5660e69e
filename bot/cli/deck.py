"""`longtable deck`: Whisperer deck lists from a shell."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import fail
from bot.cli.pack import open_pack
from engine.whisperer import GAME
from engine.whisperer.content.cards import Content
from engine.whisperer.content.decks import DeckError, find_starter
from engine.whisperer.content.lists import MAX_BYTES, read_deck, write_list
from engine.whisperer.content.loading import current_content

app = typer.Typer(help="Check and print Whisperer deck lists.", no_args_is_help=True)

PackFile = Annotated[Path | None, typer.Option(help="A pack's file, whose cards and starters are used.")]


@app.command()
def check(
    file: Annotated[str, typer.Argument(help="A deck list or share code in a file; - is standard input.")],
    pack: PackFile = None,
) -> None:
    """Print a deck's clean list, or every problem with it."""
    content = _content(pack)
    try:
        read = read_deck(content, _read(file))
    except DeckError as error:
        fail(error)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    typer.echo(write_list(content, read.deck))
    # Apart from the list, so that the list can be piped into a file.
    for remark in read.remarks:
        typer.echo(remark, err=True)


@app.command()
def starter(
    name: Annotated[str, typer.Argument(help="A starter deck, such as fire or water.")], pack: PackFile = None
) -> None:
    """Print a starter deck's list."""
    content = _content(pack)
    try:
        deck = find_starter(content, name).cards
    except DeckError as error:
        fail(error)
    typer.echo(write_list(content, deck))


def _content(pack: Path | None) -> Content:
    content: Content = open_pack(pack, GAME).content if pack else current_content()
    return content


def _read(file: str) -> bytes:
    # One byte over the limit is enough to be refused, however large the file is.
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(file).open("rb") as opened:
        return opened.read(MAX_BYTES + 1)
