"""`longtable pack`: start a pack, and check one."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import fail
from engine.core.edition import standard_content
from engine.core.game import Game
from engine.core.packs.problems import BadPack
from engine.core.packs.reading import MAX_PACK_BYTES, NO_CHANCES, Pack
from engine.core.words import counted
from engine.registry import find_game, read_pack

app = typer.Typer(
    help="Start and check packs of your own cards, characters, maps and numbers.", no_args_is_help=True
)


@app.command()
def new(game: Annotated[str, typer.Argument(help="The game that it is for.")]) -> None:
    """Print a short pack that works, to save and change."""
    try:
        found = find_game(game)
    except ValueError as error:
        fail(error)
    if found.packs is None:
        fail(f"{found.name} cannot have packs.")
    typer.echo(found.packs.sample(), nl=False)


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A pack; - is standard input.")]) -> None:
    """Print what a pack changes, with the rules text that it makes, or every problem with it."""
    pack = open_pack(file)
    typer.echo(f"{pack.name} is a sound {pack.game.name} pack, with {counted(len(pack.changes), 'change')}:")
    for change in pack.changes:
        typer.echo(f"- {change}")
    if not pack.keeps_chances:
        typer.echo(NO_CHANCES)
    standard = set(pack.game.cards(standard_content(pack.game)))
    for card in pack.game.cards(pack.content):
        if card not in standard:
            typer.echo(f"\n{card.name} ({card.facts})\n{card.text}".rstrip())


def open_pack(file: Path, game: Game | None = None) -> Pack:
    """The pack in a file, which must be for `game` if one is given. Otherwise the command fails."""
    try:
        # One byte over the limit is enough to be refused, however large the file is.
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as opened:
            pack = read_pack(opened.read(MAX_PACK_BYTES + 1))
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    except BadPack as error:
        fail(f"{file} has {counted(len(error.problems), 'problem')}:\n{error}")
    if game and pack.game is not game:
        fail(f"{pack.name} is a pack for {pack.game.name}, not for {game.name}.")
    return pack
