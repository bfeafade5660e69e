"""`longtable review`: what choices lost and what luck gave, in an exported record."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bot.cli.output import fail, shown_name
from engine.core import format1, record
from engine.core.contract import player
from engine.core.game import Game
from engine.play import verification
from engine.play.review import judging
from engine.play.review.report import Mistake, Review


def review(
    file: Annotated[Path, typer.Argument(help="A finished match's record, from /match export.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every turn as JSON.")] = False,
) -> None:
    """Go over a finished match: what choices lost, what luck gave, and the worst mistakes."""
    try:
        with file.open("rb") as opened:
            data = opened.read(record.MAX_RECORD_BYTES + 1)
        match = verification.verify(data).match
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    except record.BadRecord as error:
        fail(error)
    game, pack = match.edition.game, match.edition.pack
    if game.model is None:
        fail(f"{game.name} has no reviews.")
    log = [format1.tagged(entry).read(game) for entry in record.read(data).log]
    found = judging.review(match.edition, match.seed, log)
    if as_json:
        mistakes = [
            {"turn": m.turn, "seat": m.seat, "lost": m.lost, "why": m.why, "better": m.actions}
            for m in found.mistakes
        ]
        typer.echo(msgspec.json.encode({"turns": found.turns, "mistakes": mistakes, "pack": pack}).decode())
        return
    if pack:
        typer.echo(f"It was played with the pack {shown_name(pack)}.")
    # A record's own cards may have names that a terminal would act on.
    for line in (_findings if match.edition.has_model else _slips)(game, found):
        typer.echo("".join(filter(str.isprintable, line)))


def _findings(game: Game, found: Review) -> Iterator[str]:
    if not found.turns:
        yield "No turn was played to its end, so there is nothing to review."
        return
    yield f"{game.name}, in points of the chance of winning. The figures are fitted to simulated play."
    for side in game.sides:
        lost, luck = 100 * found.squandered(side.seats), round(100 * found.luck(side.seats))
        choices = f"choices lost {lost:.0f}% of their chances a turn"
        yield f"{side.name or player(side.seats[0])}: {choices}, and luck gave {luck:+} in all."
        for mistake in (each for each in found.mistakes if each.seat in side.seats):
            yield from _mistake(game, mistake)
    if game.least_mistake is None:
        yield f"Reviews of {game.name} are not yet reliable, so no mistakes are shown."


def _slips(game: Game, found: Review) -> Iterator[str]:
    yield "That changes too much for chances to be told, so only wins missed and defeats allowed are sought."
    if not found.mistakes:
        yield "None was found."
    for mistake in found.mistakes:
        yield from _mistake(game, mistake)


def _mistake(game: Game, mistake: Mistake) -> Iterator[str]:
    cost = "slipped" if mistake.lost is None else f"lost {100 * mistake.lost:.0f}"
    yield f"  {game.round_word.capitalize()} {mistake.round}: {player(mistake.seat)} {cost}. {mistake.why}"
    yield f"    Better: {'; '.join(mistake.actions)}"
