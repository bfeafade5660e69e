"""Chooses each game's palette from pictures of simulated matches: python -m tools.palettes [GAME]"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from math import isqrt
from pathlib import Path
from random import Random
from typing import cast
from unittest.mock import patch

from PIL import Image

import images.palettes
from benchmarks.positions import any_action
from engine import Match
from engine.core.game import Level
from engine.play.simulation import play_as
from engine.registry import GAMES
from images.canvas import Canvas, Picture
from images.painter import Focus
from images.registry import painter, scene
from images.theme import Colour

_FLAT_COLOURS, _FLAT_PIXELS = 140, 500
"""Colours that fill this many pixels of some picture are kept exactly."""


def samples(game: str, seed: str, every: int = 7) -> Iterator[tuple[Image.Image, str]]:
    """Panels, hands and inspections in true colour, each with the name of the palette that it asks for."""
    art, drawn, rng = painter(game), list[tuple[Image.Image, str]](), Random(seed)

    def keep(canvas: Canvas, alt: str, palette: str = "") -> Picture:
        drawn.append((canvas.image, palette))
        return Picture(b"", alt)

    for number in count():
        match = Match.new(game, f"{seed} {number}".encode())
        while not match.outcome:
            seat = match.waiting_on[0]
            if rng.randrange(every) == 0:
                view, words = match.view(seat), any_action(match, rng)[1][: rng.randrange(3)]
                shown = replace(
                    scene(view, (), Focus(words, match.choices(seat, words))), zoomed=rng.random() < 0.5
                )
                subjects = [subject.key for subject in view.rules.subjects(view.table)]
                inspected = replace(scene(view), subject=rng.choice(subjects or [""]), pins=("d4",))
                with patch.object(Canvas, "picture", keep):
                    for draw, each in (
                        (art.board, shown),
                        (art.hand, shown),
                        (art.panel, shown),
                        (art.board, inspected),
                        (art.detail, inspected),
                    ):
                        if draw:
                            draw(each)
                yield from (each for each in drawn if each[1])
                drawn.clear()
            match = play_as(Level.EASY if match.turn else Level.RANDOM, match, seat, rng)


def choose(pictures: list[Counter[Colour]]) -> bytes:
    """The flat colours, then whatever best covers the blends at their edges."""
    most: Counter[Colour] = Counter()
    for colours in pictures:
        most |= colours
    flat = [colour for colour, pixels in most.most_common(_FLAT_COLOURS) if pixels >= _FLAT_PIXELS]
    weighted = b"".join(
        bytes(colour) * isqrt(pixels) for colour, pixels in most.items() if colour not in flat
    )
    rest = Image.frombytes("RGB", (len(weighted) // 3, 1), weighted).quantize(
        256 - len(flat), Image.Quantize.MAXCOVERAGE, kmeans=1
    )
    return b"".join(map(bytes, flat)) + bytes((rest.getpalette() or [])[: 3 * (256 - len(flat))])


def main(games: Sequence[str]) -> None:
    by_name: dict[str, list[Counter[Colour]]] = {}
    for game in games:
        for image, name in islice(samples(game, "palettes", 12), 300):
            colours = cast(list[tuple[int, Colour]], image.getcolors(1 << 20))
            by_name.setdefault(name, []).append(Counter({colour: pixels for pixels, colour in colours}))
    for name, pictures in by_name.items():
        data = choose(pictures)
        lines = (data[start : start + 48].hex(" ", 3) for start in range(0, len(data), 48))
        Path(images.palettes.__file__).with_name(f"{name}.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:] or list(GAMES))
