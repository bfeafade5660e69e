"""What a pack adds or changes: its characters, then its maps, then its cards, for as many as stay legible."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from engine.cataclysm.content.grid import HERO_STARTS, SIZE, VILLAIN_START
from engine.cataclysm.content.packs.playing import own_cards, own_characters, own_maps
from engine.cataclysm.content.schema import Ability, Character, Content, Map
from engine.cataclysm.content.terrain import terrain_of
from engine.cataclysm.text.card_text import character_facts, printed_brief, special_text
from engine.core.packs.schema import Change
from engine.core.words import counted, listed
from images import text as typeset
from images.canvas import Canvas, Picture
from images.cataclysm import land, tokens
from images.cataclysm.fitting import fitting
from images.theme import GOLD, INK, MARGIN, MUTED, PANEL, RED, TEXT, WIDTH, Colour

_RIGHT = WIDTH - MARGIN
_LEFT = MARGIN + 128
_ROOM = _RIGHT - _LEFT - 20
_TYPE, _LINE = 30, 39
_GAP = 12
_TILE = 28
_TALLEST = 1600


class _Block(NamedTuple):
    height: int
    draw: Callable[[Canvas, int], None]
    """At the height of its top."""
    told: str
    things: int = 1


def draw(content: Content, changes: Sequence[Change]) -> Picture | None:
    details = {(each.section, each.id): ", ".join(each.details) for each in changes}
    characters, maps, cards = own_characters(content), own_maps(content), own_cards(content)
    kinds = {
        "character": (_character(each, details.get(("character", each.id), "")) for each in characters),
        "map": (_maps(maps[first : first + 2]) for first in range(0, len(maps), 2)),
        "card": (_card(each, details.get(("ability", each.id), "")) for each in cards),
    }
    shown = _fitted(kinds)
    blocks = [block for some in shown.values() for block in some]
    if not blocks:
        return None
    totals = {"character": len(characters), "map": len(maps), "card": len(cards)}
    hidden = {kind: totals[kind] - sum(block.things for block in some) for kind, some in shown.items()}
    more = listed(counted(count, f"more {kind}") for kind, count in hidden.items() if count)
    height = sum(block.height + _GAP for block in blocks) - _GAP
    canvas, top = Canvas.blank(WIDTH, 2 * MARGIN + height + (52 if more else 0)), MARGIN
    for block in blocks:
        block.draw(canvas, top)
        top += block.height + _GAP
    if more:
        canvas.text((WIDTH / 2, top + 20), f"and {more}", _TYPE, MUTED, "bold", "centre")
    return canvas.picture(" ".join(block.told for block in blocks))


def _fitted(kinds: Mapping[str, Iterator[_Block]]) -> dict[str, list[_Block]]:
    """One of each kind in turn, so that a long list of one crowds out none of the others."""
    shown: dict[str, list[_Block]] = {kind: [] for kind in kinds}
    room, waiting = _TALLEST, list(kinds)
    while waiting:
        kind = waiting.pop(0)
        if (block := next(kinds[kind], None)) and block.height <= room:
            shown[kind].append(block)
            room -= block.height + _GAP
            waiting.append(kind)
    return shown


def _character(character: Character, changed: str) -> _Block:
    lines = [(character_facts(character), MUTED)]
    lines += [(f"{character.special.name} · Special", tokens.WILL), (special_text(character.special), TEXT)]
    for each in character.talents:
        lines += [(f"{each.name} · {each.cost} Will", tokens.WILL), (f"{printed_brief(each)}.", TEXT)]

    def badge(canvas: Canvas, top: int) -> None:
        tokens.token(canvas, (MARGIN + 64, top + 60), character, 100)

    return _entry(character.full_name, TEXT, [(changed, GOLD)] if changed else lines, badge)


def _card(card: Ability, changed: str) -> _Block:
    def badge(canvas: Canvas, top: int) -> None:
        canvas.disc((MARGIN + 64, top + 60), 44, tokens.WILL, INK, 4)
        canvas.text((MARGIN + 64, top + 48), str(card.cost), 44, INK, "bold", "centre")
        canvas.text((MARGIN + 64, top + 81), "Will", 24, INK, "bold", "centre")

    lines = [(f"{printed_brief(card)}.", TEXT), (changed, GOLD)]
    return _entry(card.name, tokens.ability_colour(card), lines, badge)


def _entry(
    name: str, colour: Colour, paragraphs: list[tuple[str, Colour]], badge: Callable[[Canvas, int], None]
) -> _Block:
    lines = [(line, ink) for text, ink in paragraphs for line in typeset.wrap(text, _TYPE, _ROOM)]
    height = 82 + _LINE * len(lines)

    def paint(canvas: Canvas, top: int) -> None:
        canvas.box((MARGIN, top, _RIGHT, top + height), PANEL)
        badge(canvas, top)
        canvas.text((_LEFT, top + 38), name, fitting(name, 44, _ROOM, "title"), colour, "title", room=_ROOM)
        for number, (line, ink) in enumerate(lines):
            canvas.text((_LEFT, top + 87 + _LINE * number), line, _TYPE, ink)

    return _Block(height, paint, " ".join([f"{name}.", *(text for text, _ in paragraphs if text)]))


def _maps(pair: Sequence[Map]) -> _Block:
    told = " ".join(f"The map {each.name}." for each in pair)
    return _Block(SIZE * _TILE + 84, partial(_paint_maps, pair), told, len(pair))


def _paint_maps(pair: Sequence[Map], canvas: Canvas, top: int) -> None:
    across, side = (_RIGHT - MARGIN + _GAP) / len(pair), SIZE * _TILE
    for place, drawn in enumerate(pair):
        left = MARGIN + place * across
        middle, room = left + (across - _GAP) / 2, across - _GAP - 24
        canvas.box((left, top, left + across - _GAP, top + side + 84), PANEL)
        size = fitting(drawn.name, 44, room, "title")
        canvas.text((middle, top + 36), drawn.name, size, TEXT, "title", "centre", room)
        x, y = round(middle - side / 2), top + 70
        canvas.paste(land.miniature(terrain_of(drawn.symbols), _TILE), (x, y))
        for tile in (*HERO_STARTS, VILLAIN_START):
            centre = x + (tile % SIZE + 0.5) * _TILE, y + side - (tile // SIZE + 0.5) * _TILE
            canvas.disc(centre, 13, RED if tile == VILLAIN_START else TEXT)
            canvas.text(centre, "V" if tile == VILLAIN_START else "H", 20, INK, "bold", "centre")
