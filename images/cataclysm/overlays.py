"""What helps with a choice, drawn over the map: danger, destinations, reach and notes' marks."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from PIL import Image

from engine.cataclysm.content.grid import BY_NAME, around
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.rules.approach import cards_in_reach
from engine.cataclysm.rules.board import Board
from engine.core.contract import Step
from images.canvas import Canvas
from images.cataclysm import land, marks
from images.cataclysm.labels import Label, overlap
from images.cataclysm.viewport import Viewport
from images.sketch import Box, Sketch
from images.theme import GOLD, GREEN, INK, RED, TEXT, VIOLET, Colour, mix

DANGER: Colour = (255, 176, 164)
_SHADES = 4
_MILDEST, _WORST = (52, 36, 40), (150, 40, 44)


@lru_cache(maxsize=64)
def _glow(size: int, colour: Colour, opacity: int, rim: int) -> Image.Image:
    sprite = Image.new("RGBA", (size - 2, size - 2), (*colour, 255))
    sprite.paste((*colour, opacity), (rim, rim, size - 2 - rim, size - 2 - rim))
    return sprite


def _light(
    canvas: Canvas, port: Viewport, tile: int, colour: Colour, opacity: int = 56, rim: int = 2
) -> None:
    if port.shows(tile):
        x, y = port.corner(tile)
        canvas.paste(_glow(port.size, colour, opacity, rim), (x + 1, y + 1))


def danger(canvas: Canvas, port: Viewport, dangers: Mapping[int, int], labels: Collection[Box]) -> None:
    """Each tile's figure, redder as it nears the worst. One that a label would cover is left out."""
    worst = max(dangers.values(), default=0)
    for tile in filter(port.shows, dangers):
        (x, y), tag = port.corner(tile), _danger_tag(port.size, dangers[tile], worst)
        left, top = x + port.size - 2 - tag.width, y + port.size - 2 - tag.height
        if not any(overlap((left, top, left + tag.width, top + tag.height), box) for box in labels):
            canvas.paste(tag, (left, top))


@lru_cache(maxsize=512)
def _danger_tag(size: int, damage: int, worst: int) -> Image.Image:
    """No taller than its figures need, so that a move's cost has room above it on the smallest tile."""
    type_size, text = max(24, round(size * 0.36)), str(damage) if damage < 1000 else f"{damage // 1000}k"
    width, height = round(type_size * (0.3 + 0.62 * len(text))), round(type_size * 0.86)
    canvas = Canvas.blank(
        width, height, mix(_MILDEST, _WORST, round(_SHADES * (damage / worst) ** 2) / _SHADES)
    )
    canvas.text((width / 2, height / 2), text, type_size, mix(DANGER, TEXT, 0.4), "bold", "centre")
    return canvas.image


def destinations(
    canvas: Canvas, port: Viewport, board: Board, step: Step, blink: Ability | None
) -> list[int]:
    """Each tile that may be chosen, with its cost and whether a card is in reach. The rest are dimmed."""
    seat, costs = board.battle.mover, {BY_NAME[option.token]: option.cost or 0 for option in step.options}
    cards = cards_in_reach(board, seat, costs, blink.reach if blink else board.stride(seat))
    named = {BY_NAME[option.token] for option in step.options if not option.group}
    for tile in port.tiles:
        if tile in costs:
            is_favoured = tile in named and len(named) < len(costs)
            sprite = _destination(
                port.size,
                board.terrain.heights[tile],
                0 if blink else costs[tile],
                is_favoured,
                tile in cards,
            )
            x, y = port.corner(tile)
            canvas.paste(sprite, (x + 2, y + 2))
        elif tile not in board.occupied:
            _light(canvas, port, tile, INK, 130, 0)
    return list(costs)


@lru_cache(maxsize=256)
def _destination(size: int, height: int, cost: int, is_favoured: bool, has_card: bool) -> Image.Image:
    side = size - 4
    canvas = Canvas.blank(side, side, land.COLOURS[height])
    if has_card:
        canvas.fill((0, 0, side, round(side * 0.16) + 2), INK)
        canvas.fill((0, 0, side, round(side * 0.16)), GOLD)
    canvas.paste(_small_triangles(side, height), (0, 0))
    ink, type_size = INK if height > 1 else TEXT, max(26, round(side * 0.4))
    if cost:
        canvas.text((side * 0.08, side * 0.37), str(cost), type_size, ink, "bold")
    if is_favoured:
        canvas.box((0, 0, side, side), None, GREEN, 5, 0)
    return canvas.image


@lru_cache(maxsize=32)
def _small_triangles(side: int, height: int) -> Image.Image:
    sketch = Sketch(side, side, side / 100)
    for x, y in ((68, 52), (84, 52), (76, 38))[:height]:
        sketch.polygon([(x, y - 13), (x + 8, y + 1), (x - 8, y + 1)], INK)
    return sketch.sprite()


def reach(
    canvas: Canvas, port: Viewport, board: Board, seat: int, ability: Ability, centres: Collection[int] = ()
) -> None:
    """The tiles in reach and sight, and more brightly the centres that an area may take."""
    origin = board.occupied[seat]
    for tile in around(origin, ability.reach)[1:]:
        if board.terrain.can_stand(tile) and board.can_aim(origin, tile, ability.reach):
            _light(canvas, port, tile, *((GOLD, 110) if tile in centres else (GREEN, 56)))


def forecasts(canvas: Canvas, port: Viewport, board: Board, seat: int, ability: Ability) -> list[Label]:
    origin, aims = board.occupied[seat], board.aims(seat, ability)
    victims = {victim for aim in aims for victim in board.affected(seat, ability, origin, aim)}
    return _single_out(canvas, port, board, seat, ability, sorted(victims), GREEN)


def threat(canvas: Canvas, port: Viewport, board: Board) -> list[Label]:
    """The ability that is waiting on reactions, and any tiles that it names."""
    if not (pending := board.battle.pending):
        return []
    ability = board.settings.abilities[pending.ability]
    victims = board.affected(pending.seat, ability, pending.origin, pending.aim)
    for tile in port.tiles if ability.target in ("area", "enemies") else ():
        if board.terrain.can_stand(tile) and board.covers(ability, pending.origin, pending.aim, tile):
            _light(canvas, port, tile, RED)
    for victim in victims:
        marks.dots(canvas, port, pending.origin, board.occupied[victim], RED)
    return _single_out(canvas, port, board, pending.seat, ability, victims, RED)


def _single_out(
    canvas: Canvas,
    port: Viewport,
    board: Board,
    seat: int,
    ability: Ability,
    victims: list[int],
    colour: Colour,
) -> list[Label]:
    """A bright tile under each victim, and the damage that it would take."""
    labels = []
    for victim in victims:
        _light(canvas, port, board.occupied[victim], colour, 200)
        if damage := board.forecast(seat, ability, victim):
            labels.append(Label(board.occupied[victim], f"−{damage}", TEXT, INK))
    return labels


def pins(canvas: Canvas, port: Viewport, tiles: Collection[int]) -> None:
    """A frame and a flag, which show even round a token."""
    for tile in filter(port.shows, tiles):
        canvas.paste(_pin(port.size), port.corner(tile))


@lru_cache(maxsize=8)
def _pin(size: int) -> Image.Image:
    sketch = Sketch(size, size, size / 100)
    sketch.box((0, 0, 100, 100), None, VIOLET, 7)
    sketch.polygon([(0, 0), (46, 0), (0, 46)], VIOLET)
    sketch.line([(11, 9), (11, 29)], INK, 3)
    sketch.polygon([(11, 7), (29, 13), (11, 20)], INK)
    return sketch.sprite()
