"""Characters' tokens and emblems. A Hero is round and the Villain is spiked."""

from collections.abc import Callable
from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from engine.cataclysm.content.schema import Ability, Character
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules.state import Battle
from images.canvas import Canvas
from images.sketch import Box, Point, Sketch, curve
from images.theme import BLUE, GOLD, GREEN, INK, LINE, MUTED, RED, TEXT, VIOLET, Colour

WILL: Colour = (132, 214, 240)
_SKILL_COLOURS: dict[str, Colour] = {"force": (244, 146, 96), "clarity": GREEN, "arcana": VIOLET}
_VILLAIN: Colour = (206, 48, 62)
_HERO_COLOURS: dict[str, Colour] = {
    "blue": BLUE,
    "silver": (196, 204, 220),
    "green": (128, 222, 150),
    "gold": (252, 226, 140),
    "violet": (198, 164, 252),
    "orange": (250, 166, 104),
}


def colour_of(character: Character) -> Colour:
    return _VILLAIN if character.villain else _HERO_COLOURS.get(character.looks[1], MUTED)


def skill_colour(skill: str) -> Colour:
    return _SKILL_COLOURS[skill]


def ability_colour(ability: Ability) -> Colour:
    if len(ability.skills) == 1:
        return _SKILL_COLOURS[ability.skills[0]]
    return BLUE if ability.skills else GOLD


def token(
    canvas: Canvas, centre: Point, character: Character, size: int, lit: bool = False, letters: str = ""
) -> None:
    """The letters if there are any, else the character's emblem, else its initial."""
    canvas.stamp(_base(colour_of(character), character.villain, size, lit), centre)
    ink, emblem = TEXT if character.villain else INK, character.looks[0]
    if emblem and not letters:
        canvas.stamp(_emblem(emblem, ink, round(size * (0.6 if character.villain else 0.66))), centre)
    else:
        letters = letters or _initials(character.name)[0]
        canvas.text(
            centre, letters, round(size * (0.54 if len(letters) == 1 else 0.4)), ink, "bold", "centre"
        )


def letters_in(settings: Settings, battle: Battle) -> dict[str, str]:
    """By id, the letters that tell a Hero from one listed earlier, whose token would have the same shape."""
    picked, shown, letters = {fighter.character for fighter in battle.fighters}, set[str](), {}
    for hero in (each for each in settings.characters.values() if each.id in picked and not each.villain):
        emblem = hero.looks[0]
        face = next(each for each in (emblem, *_initials(hero.name)) if each and each not in shown)
        shown.add(face)
        letters[hero.id] = "" if face == emblem else face
    return letters


def _initials(name: str) -> list[str]:
    """Its first letter, and then that with each of the others, or with a number."""
    first, *rest = [letter for letter in name if letter.isalnum()] or ["?"]
    return [first.upper()[0] + second for second in ("", *rest, "2", "3")]


def health_bar(canvas: Canvas, box: Box, hp: int, most: int, radius: int) -> None:
    left, top, right, bottom = box
    share = hp / most
    colour = GREEN if share > 0.5 else GOLD if share > 0.25 else RED
    canvas.box(box, LINE, radius=radius)
    if hp:
        canvas.box((left, top, left + max(4, (right - left) * share), bottom), colour, radius=radius)


@lru_cache(maxsize=128)
def _base(colour: Colour, spiked: bool, size: int, lit: bool) -> Image.Image:
    sketch = Sketch(size + 12, size + 12, (size + 12) / 100)
    rim = GOLD if lit else INK
    if spiked:
        points = [
            (50 + radius * sin(step * pi / 8), 50 - radius * cos(step * pi / 8))
            for step, radius in enumerate((47, 34) * 8)
        ]
        sketch.polygon(points, colour, GOLD if lit else TEXT, 5 if lit else 3)
    else:
        sketch.disc((50, 50), 48 if lit else 43, rim)
        sketch.disc((50, 50), 41, colour, INK, 3)
    return sketch.sprite()


@lru_cache(maxsize=128)
def _emblem(emblem: str, ink: Colour, size: int) -> Image.Image:
    sketch = Sketch(size, size, size / 100)
    _EMBLEMS[emblem](sketch, ink)
    return sketch.sprite()


def _cap(sketch: Sketch, ink: Colour) -> None:
    sketch.polygon(curve((4, 66), (0, 12), (62, 10), (62, 54)), ink)
    peak = [*curve((60, 58), (84, 50), (99, 72)), *curve((99, 72), (76, 78), (34, 65))]
    sketch.polygon(peak, ink)
    sketch.disc((30, 23), 4, ink)


def _gate(sketch: Sketch, ink: Colour) -> None:
    sketch.line([(20, 86), *curve((20, 46), (20, 2), (80, 2), (80, 46)), (80, 86), (20, 86)], ink, 8)
    for x in (40, 60):
        sketch.line([(x, 18), (x, 86)], ink, 6)
    for y in (42, 64):
        sketch.line([(20, y), (80, y)], ink, 6)


def _bow(sketch: Sketch, ink: Colour) -> None:
    sketch.line(curve((34, 8), (88, 50), (34, 92)), ink, 8)
    sketch.line([(34, 8), (18, 50), (34, 92)], ink, 3)
    sketch.line([(14, 50), (82, 50)], ink, 5)
    sketch.polygon([(78, 39), (98, 50), (78, 61)], ink)


def _lamp(sketch: Sketch, ink: Colour) -> None:
    sketch.disc((50, 13), 11, None, ink, 5)
    sketch.polygon([(50, 18), (78, 36), (22, 36)], ink)
    sketch.polygon([(29, 36), (71, 36), (66, 82), (34, 82)], None, ink, 6)
    sketch.box((26, 82, 74, 93), ink, radius=3)
    sketch.polygon([*curve((50, 45), (68, 74), (50, 75)), *curve((50, 75), (32, 74), (50, 45))], ink)


def _dagger(sketch: Sketch, ink: Colour) -> None:
    sketch.polygon([(90, 10), (80, 38), (48, 68), (32, 52), (62, 20)], ink)
    sketch.line([(22, 50), (50, 78)], ink, 8)
    sketch.line([(36, 64), (18, 82)], ink, 9)
    sketch.disc((16, 84), 8, ink)


def _shovel(sketch: Sketch, ink: Colour) -> None:
    sketch.polygon([(37, 6), (63, 6), (50, 24)], None, ink, 6)
    sketch.line([(50, 24), (50, 56)], ink, 8)
    sketch.polygon(
        [(27, 52), *curve((73, 52), (76, 86), (50, 98)), *curve((50, 98), (24, 86), (27, 52))], ink
    )


def _flame(sketch: Sketch, ink: Colour) -> None:
    right = curve((50, 6), (58, 34), (104, 66), (62, 90), (50, 88))
    left = curve((50, 88), (16, 86), (18, 52), (30, 38))
    sketch.polygon([*right, *left, (37, 52), *curve((37, 52), (52, 32), (50, 6))], ink)


def _split_mountain(sketch: Sketch, ink: Colour) -> None:
    sketch.polygon([(45, 14), (38, 42), (50, 56), (42, 78), (8, 78)], ink)
    sketch.polygon([(55, 16), (92, 78), (52, 78), (60, 55), (48, 41)], ink)


def _bolt(sketch: Sketch, ink: Colour) -> None:
    sketch.polygon([(62, 6), (22, 56), (46, 56), (38, 94), (78, 42), (54, 42)], ink)


_EMBLEMS: dict[str, Callable[[Sketch, Colour], None]] = {
    "cap": _cap,
    "gate": _gate,
    "bow": _bow,
    "lamp": _lamp,
    "dagger": _dagger,
    "shovel": _shovel,
    "flame": _flame,
    "mountain": _split_mountain,
    "bolt": _bolt,
}
