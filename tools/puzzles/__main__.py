"""python -m tools.puzzles GAME COUNT: replace a game's puzzles with new ones, from today's content."""

import time
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from engine.core.puzzles import FILE, GRADES
from engine.registry import edition, recommended
from tools.puzzles import MINERS
from tools.puzzles.mining import graded, mine


def main(game: str, count: Annotated[int, typer.Argument(min=len(GRADES))], seed: str = "puzzles") -> None:
    if game not in MINERS:
        raise typer.BadParameter(f"{game!r} has no miner; choose from {', '.join(MINERS)}.")
    pinned, found = edition(game, recommended(game)), []
    assert pinned.game.puzzles
    for bits, puzzle in islice(mine(MINERS[game](pinned), seed), count):
        found.append((bits, puzzle))
        print(
            f"{len(found)}\t{time.process_time():.0f} s\t{bits:.0f} bits\t{', '.join(puzzle.solution)}",
            flush=True,
        )
    Path(str(files(pinned.game.puzzles.package)), FILE).write_bytes(graded(pinned, found, seed).pack())


typer.run(main)
