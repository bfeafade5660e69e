"""What has happened, drawn over the map: paths, lines of attack, and the HP lost and gained."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import dist

from engine.cataclysm.content.grid import NOWHERE
from engine.cataclysm.rules import events
from engine.cataclysm.rules.board import Board
from engine.core.events import Event
from images.canvas import Canvas
from images.cataclysm.labels import Label
from images.cataclysm.viewport import Viewport
from images.theme import GOLD, GREEN, INK, RED, TEXT, Colour, mix

_TRAILS = {events.Displaced: GOLD, events.Hit: RED, events.Missed: TEXT, events.Healed: GREEN}
_DOT_GAP = 17
_HARM = mix(RED, INK, 0.3)


def worth_marking(happened: Sequence[Event], seat: int | None) -> Sequence[Event]:
    """All of it, until the viewer acts; from then on, the viewer's own turn."""
    begins = 1 + max(
        (at for at, event in enumerate(happened) if isinstance(event, events.TurnEnded)), default=-1
    )
    own = happened[begins:]
    for at, event in enumerate(own):
        if isinstance(event, events.Moved | events.Used):
            return own[at:] if event.who.seat == seat else happened
    return happened


def trails(canvas: Canvas, port: Viewport, happened: Sequence[Event]) -> None:
    """These lie under the tokens."""
    lines: dict[tuple[int, int], Colour] = {}
    for event in happened:
        match event:
            case events.Moved(route=route):
                _path(canvas, port, route)
            case events.Displaced() | events.Hit() | events.Missed() | events.Healed():
                lines[event.origin, event.tile] = _TRAILS[type(event)]
    for (start, end), colour in lines.items():
        dots(canvas, port, start, end, colour)
        if colour == GOLD and port.shows(start):
            canvas.disc(port.centre(start), 11, INK, GOLD, 4)
    for event in happened:
        if isinstance(event, events.Defeated) and port.shows(event.tile):
            canvas.disc(port.centre(event.tile), round(port.size * 0.38), INK, RED)
            canvas.text(port.centre(event.tile), "×", round(port.size * 0.7), RED, "bold", "centre")


def _path(canvas: Canvas, port: Viewport, tiles: tuple[int, ...]) -> None:
    steps = [map(port.centre, step) for step in pairwise(tiles) if all(map(port.shows, step))]
    boxes = [(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)) for (x1, y1), (x2, y2) in steps]
    for half, colour in ((6, INK), (4, GOLD)):
        for left, top, right, bottom in boxes:
            canvas.fill((left - half, top - half, right + half, bottom + half), colour)
    if port.shows(tiles[0]):
        canvas.disc(port.centre(tiles[0]), 11, INK, GOLD, 4)


def dots(canvas: Canvas, port: Viewport, start: int, end: int, colour: Colour) -> None:
    (x1, y1), (x2, y2) = port.centre(start), port.centre(end)
    count = round(dist((x1, y1), (x2, y2)) / _DOT_GAP)
    for step in range(1, count):
        point = (x1 + (x2 - x1) * step / count, y1 + (y2 - y1) * step / count)
        if port.holds(point, 6):
            canvas.disc(point, 6, colour, INK, 2)


def hp_labels(board: Board, happened: Sequence[Event]) -> list[Label]:
    """What each character lost and was healed in all. Recovery comes every turn, so it is not marked."""
    lost, healed, tiles, critical = Counter[int](), Counter[int](), list(board.occupied), set()
    for event in happened:
        if isinstance(event, events.Hit | events.Hurt):
            lost[event.who.seat] += event.amount
        elif isinstance(event, events.Healed):
            healed[event.who.seat] += event.amount
        elif isinstance(event, events.Defeated):
            tiles[event.who.seat] = event.tile
        if isinstance(event, events.Hit) and event.critical:
            critical.add(event.who.seat)
    labels = [
        Label(tiles[seat], f"−{total}{'!' if seat in critical else ''}", TEXT, _HARM)
        for seat, total in (+lost).items()
    ]
    labels += [Label(tiles[seat], f"+{total}", GREEN, INK) for seat, total in (+healed).items()]
    return [label for label in labels if label.tile != NOWHERE]
