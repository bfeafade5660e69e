"""A plot of ratings, match by match."""

from collections.abc import Sequence
from math import ceil, floor

from images.canvas import Canvas, Picture
from images.sketch import Point, Sketch
from images.theme import BLUE, GOLD, GREEN, INK, LINE, MARGIN, MUTED, PANEL, RED, VIOLET, WIDTH

COLOURS = (GOLD, BLUE, GREEN, RED, VIOLET)
"""One for each line, so also the most lines."""

_LEFT, _TOP, _RIGHT, _BOTTOM = 140, 124, WIDTH - 76, 500
_KEY_TOP, _KEY_ROW = 616, 56


def rating_plot(title: str, series: Sequence[tuple[str, Sequence[int]]]) -> Picture:
    """Each line is numbered as well as coloured. Its first value is the rating before any match."""
    lines = list(zip(series, COLOURS, strict=False))
    values = [value for (_, history), _ in lines for value in history]
    step = next(
        size for size in (25, 50, 100, 250, 500, 1000, 10**6) if max(values) - min(values) <= 5 * size
    )
    low = floor(min(values) / step) * step
    high = max(ceil(max(values) / step) * step, low + step)
    last = max(1, *(len(history) - 1 for (_, history), _ in lines))

    def at(match: int, rating: int) -> Point:
        return _LEFT + (_RIGHT - _LEFT) * match / last, _BOTTOM - (_BOTTOM - _TOP) * (rating - low) / (
            high - low
        )

    canvas = Canvas.blank(WIDTH, _KEY_TOP + _KEY_ROW * len(lines))
    canvas.text((MARGIN + 8, 52), title, 44, face="title", room=WIDTH - 2 * MARGIN - 16)
    canvas.box((MARGIN, _TOP - 34, WIDTH - MARGIN, _BOTTOM + 70), PANEL)
    for rating in range(low, high + 1, step):
        y = at(0, rating)[1]
        canvas.fill((_LEFT, y - 1, _RIGHT, y + 1), LINE)
        canvas.text((_LEFT - 16, y), str(rating), 28, MUTED, align="right")
    canvas.text((_LEFT, _BOTTOM + 42), "start", 28, MUTED)
    canvas.text((_RIGHT, _BOTTOM + 42), f"match {last}", 28, MUTED, align="right")

    sketch = Sketch(WIDTH, _BOTTOM + 10, oversample=2)
    for (_, history), colour in reversed(lines):
        sketch.line([at(*point) for point in enumerate(history)], colour, 6)
    canvas.paste(sketch.sprite(), (0, 0))
    for number, ((label, history), colour) in reversed(list(enumerate(lines, 1))):
        y = _KEY_TOP + _KEY_ROW * (number - 1)
        for centre in (at(len(history) - 1, history[-1]), (MARGIN + 28, y)):
            canvas.pill(centre, str(number), 28, colour, INK)
        canvas.text((MARGIN + 64, y), label, 32, room=WIDTH - 260)
        canvas.text((WIDTH - MARGIN - 8, y), str(history[-1]), 32, colour, "bold", "right")
    standings = "; ".join(f"{label} {history[-1]}" for (label, history), _ in lines)
    return canvas.picture(f"{title}: a plot of ratings, match by match. Now: {standings}.")
