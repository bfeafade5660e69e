"""What helps with a choice, drawn over the map: danger, destinations, reach and notes' marks."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from PIL import Image

from engine.cataclysm.content.grid import BY_NAME, around
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.rules.approach import cards_in_reach
from engine.cataclysm.rules.board import Board
from engine.core.contract import Step
from images.canvas import Canvas
from images.cataclysm import land, marks
from images.cataclysm.labels import Label
from images.cataclysm.viewport import Viewport
from images.sketch import Sketch
from images.theme import GOLD, GREEN, INK, RED, TEXT, VIOLET, Colour, mix

DANGER: Colour = (255, 176, 164)
_MILDEST, _WORST = (52, 36, 40), (150, 40, 44)
_LETTERS_FIT = 76
"""The least size of tile on which cards' initials can be read."""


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


def danger(canvas: Canvas, port: Viewport, board: Board, damage: Sequence[int]) -> None:
    """The figure at the foot of each free tile that can be hit, redder as it nears the worst."""
    worst = max(damage)
    for tile in port.tiles:
        if damage[tile] and tile not in board.occupied:
            x, y = port.corner(tile)
            tag = _danger_tag(port.size, damage[tile], worst)
            canvas.paste(tag, (x + port.size - 2 - tag.width, y + port.size - 2 - tag.height))


@lru_cache(maxsize=512)
def _danger_tag(size: int, damage: int, worst: int) -> Image.Image:
    type_size = max(24, round(size * 0.3))
    width, height = round(type_size * (0.3 + 0.62 * len(str(damage)))), type_size
    canvas = Canvas.blank(width, height, mix(_MILDEST, _WORST, (damage / worst) ** 2))
    canvas.text((width / 2, height / 2), str(damage), type_size, mix(DANGER, TEXT, 0.4), "bold", "centre")
    return canvas.image


def initials(abilities: Collection[Ability]) -> dict[str, str]:
    """By id, a letter of each one's name that no other has."""
    letters: dict[str, str] = {}
    for ability in abilities:
        spelled = "".join(word[0] for word in ability.name.split()) + ability.name.upper() + "123456"
        letters[ability.id] = next(
            each for each in spelled if each.isalnum() and each not in letters.values()
        )
    return letters


def destinations(
    canvas: Canvas, port: Viewport, board: Board, step: Step, stride: int, damage: Sequence[int]
) -> list[tuple[str, Colour]]:
    """Each tile that may be chosen, with its cost, its danger and the cards in reach there. Gives its key."""
    seat, costs = board.battle.mover, {BY_NAME[option.token]: option.cost or 0 for option in step.options}
    cards = cards_in_reach(board, seat, costs, stride)
    reaching = [
        each
        for each in board.settings.kit(board.fighters[seat])
        if any(each in some for some in cards.values())
    ]
    letters = initials(reaching) if port.size >= _LETTERS_FIT else dict.fromkeys(initials(reaching), "•")
    worst, is_grouped = max(damage), any(option.group for option in step.options)
    for tile in port.tiles:
        if tile not in costs and tile not in board.occupied:
            _light(canvas, port, tile, INK, 130, 0)
    for option in step.options:
        if port.shows(tile := BY_NAME[option.token]):
            x, y = port.corner(tile)
            found = "".join(letters[each.id] for each in cards.get(tile, ()))
            facts = (
                board.terrain.heights[tile],
                costs[tile],
                is_grouped and not option.group,
                found,
                damage[tile],
                worst,
            )
            canvas.paste(_destination(port.size, *facts), (x + 2, y + 2))
    if port.size < _LETTERS_FIT:
        return [("• a card in reach", GOLD)] if reaching else []
    return [(f"{letters[each.id]} {each.name}", GOLD) for each in reaching]


@lru_cache(maxsize=256)
def _destination(
    size: int, height: int, cost: int, favoured: bool, cards: str, damage: int, worst: int
) -> Image.Image:
    side, is_large = size - 4, size >= _LETTERS_FIT
    canvas = Canvas.blank(side, side, land.COLOURS[height])
    band = round(side * 0.3) if is_large else 12
    if cards:
        canvas.fill((0, 0, side, band), GOLD if is_large else INK)
        if is_large:
            canvas.text(
                (side / 2, band / 2 + 1),
                cards,
                min(band, 5 * side // (4 * len(cards))),
                INK,
                "bold",
                "centre",
            )
        for index in range(0 if is_large else len(cards)):
            canvas.disc((side / 2 + 11 * index - 5.5 * (len(cards) - 1), 7), 5, GOLD)
    canvas.paste(_small_triangles(side, height), (0, 0))
    ink, type_size = INK if height > 1 else TEXT, max(28, round(side * 0.4))
    canvas.text(
        (side * (0.33 if damage else 0.42), side * (0.52 if is_large else 0.44)),
        str(cost),
        type_size,
        ink,
        "bold",
        "centre",
    )
    if favoured:
        canvas.box((0, 0, side, side), None, GREEN, 6, 0)
    if damage:
        tag = _danger_tag(size, damage, worst)
        canvas.paste(tag, (side - tag.width, side - tag.height))
    return canvas.image


@lru_cache(maxsize=32)
def _small_triangles(side: int, height: int) -> Image.Image:
    sketch = Sketch(side, side, side / 100)
    for x, y in ((70, 60), (86, 60), (78, 46))[:height]:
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
