"""What is drawn over the map: the last turn's paths and hits, and what may be chosen now."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import dist

from PIL import Image

from engine.cataclysm import events
from engine.cataclysm.board import Board
from engine.cataclysm.content import Ability
from engine.cataclysm.grid import BY_NAME, NOWHERE, TILES, around
from engine.events import Event
from images.canvas import Canvas
from images.cataclysm.land import BOTTOM, LEFT, TILE, TOP, centre, corner, price_tag
from images.painter import Focus
from images.sketch import Point
from images.theme import GOLD, GREEN, INK, MARGIN, RED, TEXT, WIDTH, Colour, mix

_TRAILS = {events.Displaced: GOLD, events.Hit: RED, events.Missed: TEXT, events.Healed: GREEN}
_DOT_GAP = 17
_HARM = mix(RED, INK, 0.25)


def trails(canvas: Canvas, happened: Sequence[Event]) -> None:
    """Paths and lines of attack, which lie under the tokens."""
    lines: dict[tuple[int, int], Colour] = {}
    for event in happened:
        match event:
            case events.Moved(route=route):
                _path(canvas, route)
            case events.Defeated(tile=tile):
                canvas.disc(centre(tile), 22, INK, RED)
                canvas.text(centre(tile), "×", 40, RED, "bold", "centre")
            case events.Displaced() | events.Hit() | events.Missed() | events.Healed():
                lines[event.origin, event.tile] = _TRAILS[type(event)]
    for (start, end), colour in lines.items():
        _dots(canvas, start, end, colour)
        if colour == GOLD:
            canvas.disc(centre(start), 11, INK, GOLD, 4)


def _path(canvas: Canvas, tiles: tuple[int, ...]) -> None:
    for half, colour in ((6, INK), (4, GOLD)):
        for (x1, y1), (x2, y2) in pairwise(map(centre, tiles)):
            canvas.fill(
                (min(x1, x2) - half, min(y1, y2) - half, max(x1, x2) + half, max(y1, y2) + half), colour
            )
    canvas.disc(centre(tiles[0]), 11, INK, GOLD, 4)


def _dots(canvas: Canvas, start: int, end: int, colour: Colour) -> None:
    (x1, y1), (x2, y2) = centre(start), centre(end)
    count = round(dist((x1, y1), (x2, y2)) / _DOT_GAP)
    for step in range(1, count):
        canvas.disc((x1 + (x2 - x1) * step / count, y1 + (y2 - y1) * step / count), 7, colour, INK, 2)


def results(canvas: Canvas, board: Board, happened: Sequence[Event]) -> None:
    """What each character lost or gained in all, over its token."""
    totals, last_seen = Counter[int](), {}
    for event in happened:
        if isinstance(event, events.Hit | events.Healed):
            totals[event.who.seat] += event.amount if isinstance(event, events.Healed) else -event.amount
            last_seen[event.who.seat] = event.tile
    badges = []
    for seat, total in totals.items():
        tile = board.occupied[seat] if board.fighters[seat].hp else last_seen[seat]
        critical = any(
            isinstance(hit, events.Hit) and hit.critical and hit.who.seat == seat for hit in happened
        )
        if total < 0:
            badges.append((tile, f"−{-total}{'!' * critical}", _HARM, TEXT))
        elif total:
            badges.append((tile, f"+{total}", GREEN, INK))
    _badges(canvas, board, badges)


def _badges(canvas: Canvas, board: Board, badges: list[tuple[int, str, Colour, Colour]]) -> None:
    """Labels beside tokens, each on a side where it hides no other token or label."""
    labels: list[Point] = []
    for tile, text, fill, ink in badges:
        x, y = centre(tile)
        tokens = [centre(other) for other in board.occupied if other not in (NOWHERE, tile)]
        spots = [(x, y - 42), (x + 58, y), (x - 58, y), (x, y + 50)]
        inside = [(sx, sy) for sx, sy in spots if LEFT + 20 < sx < WIDTH - MARGIN - 20 and TOP < sy < BOTTOM]
        clashes = [
            sum(dist(spot, token) < 46 for token in tokens)
            + 2 * sum(abs(spot[0] - lx) < 70 and abs(spot[1] - ly) < 38 for lx, ly in labels)
            for spot in inside
        ]
        labels.append(inside[clashes.index(min(clashes))])
        canvas.pill(labels[-1], text, 28, fill, ink)


@cache
def _glow(colour: Colour, opacity: int) -> Image.Image:
    sprite = Image.new("RGBA", (TILE - 4, TILE - 4), (*colour, 255))
    sprite.paste((*colour, opacity), (2, 2, TILE - 6, TILE - 6))
    return sprite


def _light(canvas: Canvas, tile: int, colour: Colour, opacity: int = 56) -> None:
    x, y = corner(tile)
    canvas.paste(_glow(colour, opacity), (x + 2, y + 2))


def destinations(canvas: Canvas, board: Board, focus: Focus, priced: bool) -> None:
    """The tiles that may be chosen, and for a move their costs. Those with a shortcut stand out."""
    for option in focus.step.options:
        tile = BY_NAME[option.token]
        if priced and option.cost:
            x, y = corner(tile)
            canvas.paste(
                price_tag(board.terrain.heights[tile], option.cost, bool(option.shortcut)), (x + 2, y + 2)
            )
        else:
            _light(canvas, tile, GOLD if option.shortcut else GREEN, 80)


def reach(canvas: Canvas, board: Board, seat: int, ability: Ability, focus: Focus) -> None:
    """The tiles in reach and sight, and more brightly the centres that an area may take."""
    origin, centres = board.occupied[seat], {BY_NAME.get(option.token) for option in focus.step.options}
    for tile in around(origin, ability.reach)[1:]:
        if board.terrain.can_stand(tile) and board.can_aim(origin, tile, ability.reach):
            _light(canvas, tile, *((GOLD, 110) if tile in centres else (GREEN, 56)))


def forecasts(canvas: Canvas, board: Board, seat: int, ability: Ability) -> None:
    origin, aims = board.occupied[seat], board.aims(seat, ability)
    victims = {victim for aim in aims for victim in board.affected(seat, ability, origin, aim)}
    _single_out(canvas, board, seat, ability, sorted(victims), GREEN)


def threat(canvas: Canvas, board: Board) -> None:
    """The ability that is waiting on reactions, and any tiles that it names."""
    if pending := board.battle.pending:
        ability = board.book.abilities[pending.ability]
        victims = board.affected(pending.seat, ability, pending.origin, pending.aim)
        for tile in TILES if ability.target in ("area", "enemies") else ():
            if board.terrain.can_stand(tile) and board.covers(ability, pending.origin, pending.aim, tile):
                _light(canvas, tile, RED)
        for victim in victims:
            _dots(canvas, pending.origin, board.occupied[victim], RED)
        _single_out(canvas, board, pending.seat, ability, victims, RED)


def _single_out(
    canvas: Canvas, board: Board, seat: int, ability: Ability, victims: list[int], colour: Colour
) -> None:
    """A ring round each victim, and the damage that it would take."""
    badges = []
    for victim in victims:
        canvas.disc(centre(board.occupied[victim]), 36, None, colour, 5)
        if damage := board.forecast(seat, ability, victim):
            badges.append((board.occupied[victim], f"−{damage}", TEXT, INK))
    _badges(canvas, board, badges)
