"""`longtable verify`: check an exported record."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.output import fail, shown_name
from engine.core.contract import Outcome, player
from engine.core.record import MAX_RECORD_BYTES, BadRecord
from engine.core.words import counted, listed
from engine.play import verification


def verify(
    file: Annotated[Path, typer.Argument(help="A record from /match export.")],
    posted_hashes: Annotated[
        list[str] | None,
        typer.Option("--hash", help="The hash in the match's first post. Give it again for each later seed."),
    ] = None,
) -> None:
    """Replay a finished match's record, checking its seed and every roll."""
    posted = [each.strip().lower() for each in posted_hashes or ()]
    try:
        with file.open("rb") as opened:
            checked = verification.verify(opened.read(MAX_RECORD_BYTES + 1), *posted)
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    except BadRecord as error:
        fail(error)
    typer.echo("\n".join(_findings(checked, posted)))


def _findings(checked: verification.Verified, posted: list[str]) -> Iterator[str]:
    """A pack's name, in quotation marks, is the only text from the record."""
    match = checked.match
    entries = f"{checked.entries} {'entry' if checked.entries == 1 else 'entries'}"
    yield f"Verified: {match.edition.game.name}, {entries}, {counted(checked.rolls, 'roll')}."
    if match.outcome and match.last_entry.kind == "end":
        yield (
            f"It was not played out. The record gives its ending as '{match.outcome.ending}', "
            f"with {_verdict(match.outcome)}; a replay cannot check that."
        )
    elif match.outcome:
        # The rules' own sentence can hold names from the content.
        yield match.outcome.reason if checked.current_content else f"It ended in {_verdict(match.outcome)}."
    if checked.seeds[0][0]:
        yield "It began part of the way through another match, whose play up to there is legal too."
    if match.edition.pack:
        yield f"It was played with the pack {shown_name(match.edition.pack)}, which the record holds."
    elif not checked.current_content:
        yield "It was played with other cards or characters than today's; the record holds them."
    if checked.prose_entries:
        yield "An earlier release stored its log as words. The actions and dice are checked, not those."
    for number, (turn, digest) in enumerate(checked.seeds):
        if digest not in posted and number:
            yield f"It took a new seed in turn {turn}. Compare this with the hash posted then: {digest}"
        elif digest not in posted:
            yield f"Compare this with the hash in the match's first post: {digest}"


def _verdict(outcome: Outcome) -> str:
    if outcome.ending.is_void:
        return "no result"
    return f"a win for {listed(map(player, outcome.winners))}" if outcome.winners else "a draw"
