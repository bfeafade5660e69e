"""The graph of a match's chances of winning, alone or under its board."""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise

from PIL import Image

from images.canvas import Canvas, Picture
from images.sketch import Point, Sketch
from images.theme import BLUE, GOLD, INK, LINE, MARGIN, MUTED, PANEL, TEXT, WIDTH, mix

Points = Sequence[tuple[int, float]]
"""Each is a round and the first side's chance."""

_HEIGHT, _STRIP = 400, 250
_INSET, _AXIS = 26, 46
_MOST_TICKS = 7


def chances_graph(
    points: Points,
    names: tuple[str, str],
    marks: Sequence[int] = (),
    current: int | None = None,
    unit: str = "turn",
) -> Picture:
    """The first side's lead is above the middle. `marks` and `current` are places among the points."""
    canvas = Canvas.blank(WIDTH, _HEIGHT + MARGIN)
    _draw(canvas, MARGIN, points, names, marks, current, unit)
    return canvas.picture(_alt(points, names, unit))


def under(
    board: Picture,
    points: Points,
    names: tuple[str, str],
    marks: Sequence[int] = (),
    current: int | None = None,
    tallest: int | None = None,
    unit: str = "turn",
) -> Picture:
    """One picture: the board, made smaller if the whole would be over `tallest`, and a low graph below."""
    image = Image.open(BytesIO(board.data)).convert("RGB")
    image.thumbnail((WIDTH, tallest - _STRIP if tallest else image.height), Image.Resampling.HAMMING)
    canvas = Canvas.blank(WIDTH, image.height + _STRIP)
    canvas.paste(image, ((WIDTH - image.width) / 2, 0))
    _draw(canvas, image.height, points, names, marks, current, unit)
    return canvas.picture(f"{_alt(points, names, unit)} {board.alt}")


def _draw(
    canvas: Canvas,
    y: int,
    points: Points,
    names: tuple[str, str],
    marks: Sequence[int],
    current: int | None,
    unit: str,
) -> None:
    """From `y` to the foot of the canvas."""
    foot = canvas.height - _AXIS - MARGIN / 2
    left, right, top, bottom = MARGIN + _INSET, WIDTH - MARGIN - _INSET, y + _INSET, foot - _INSET
    middle, step = (top + bottom) / 2, (right - left) / max(1, len(points) - 1)
    line = [(left + step * place, bottom - (bottom - top) * each) for place, (_, each) in enumerate(points)]
    canvas.box((MARGIN, y, WIDTH - MARGIN, foot), PANEL)

    sketch = Sketch(WIDTH, round(foot - y), oversample=2)
    raised, level = [(x, height - y) for x, height in line], middle - y
    for start, end in pairwise(_with_crossings(raised, level)):
        colour = GOLD if start[1] + end[1] < 2 * level else BLUE
        sketch.polygon([start, end, (end[0], level), (start[0], level)], mix(PANEL, colour, 0.55))
    sketch.line([(left, level), (right, level)], LINE, 3)
    sketch.line(raised, TEXT, 5)
    canvas.paste(sketch.sprite(), (0, y))

    # A match starts even, so the corners on the left are clear.
    for name, height, colour in ((names[0], top + 6, GOLD), (names[1], bottom - 6, BLUE)):
        canvas.text((left - 6, height), name, 34, colour, "bold", room=(right - left) * 0.4)
    for place, label in _ticks(points, unit):
        canvas.text(
            (line[place][0], foot + 28), label, 32, MUTED, align="centre" if label.isdigit() else "left"
        )
    if current is not None:
        x = line[current][0]
        canvas.fill((x - 2, y, x + 2, foot), TEXT)
        canvas.disc(line[current], 13, TEXT, INK)
    for number, place in enumerate(marks, 1):
        canvas.pill(line[place], str(number), 34, TEXT, INK)


def _with_crossings(line: Sequence[Point], level: float) -> list[Point]:
    """With a point added wherever it crosses the level, so that each stretch has one colour."""
    found = list(line[:1])
    for (x, y), (next_x, next_y) in pairwise(line):
        if (y - level) * (next_y - level) < 0:
            found.append((x + (next_x - x) * (level - y) / (next_y - y), level))
        found.append((next_x, next_y))
    return found


def _ticks(points: Points, unit: str) -> list[tuple[int, str]]:
    """A caption, and the places at which some rounds begin, bar those that it would cover."""
    starts = {number: place for place, (number, _) in reversed(list(enumerate(points)))}
    every = next(size for size in (1, 2, 5, 10, 20, 50, 10**6) if max(starts) <= size * _MOST_TICKS)
    clear = {number: place for number, place in starts.items() if place > 0.18 * (len(points) - 1)}
    return [(0, unit), *((place, str(n)) for n, place in clear.items() if n and n % every == 0)]


def _alt(points: Points, names: tuple[str, str], unit: str) -> str:
    # The last point of a finished match is its result, which is no news.
    played = [point for point in points if 0 < point[1] < 1] or [(0, 0.5)]
    (high_turn, high), (low_turn, low) = (pick(played, key=lambda point: point[1]) for pick in (max, min))
    peaks = ((names[0], high, high_turn), (names[1], 1 - low, low_turn))
    told = [f"{name} peaked at {min(p, 0.99):.0%} in {unit} {turn}." for name, p, turn in peaks if p >= 0.55]
    return " ".join(["A graph of the chances of winning.", *(told or ["They stayed even."])])
