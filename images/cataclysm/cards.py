"""One ability or character, drawn for looking up."""

from engine.cataclysm.content.schema import Ability, Character, Content
from engine.cataclysm.text.card_text import (
    ability_facts,
    ability_text,
    character_facts,
    keywords,
    special_text,
)
from engine.core.game import Card
from images import text as typeset
from images.canvas import Canvas, Picture
from images.cataclysm import tokens
from images.cataclysm.fitting import fitting
from images.theme import GOLD, INK, MARGIN, MUTED, PANEL, TEXT, WIDTH, Colour, mix

_LEFT = MARGIN + 32
_ROOM = WIDTH - 2 * _LEFT
_BAND = 168
_TITLE_X = _LEFT + 152

_Paragraph = tuple[str, str, Colour]
"""A heading, which may be empty, its text, and the text's colour."""


def draw(content: Content, key: str) -> Picture | None:
    for character in content.characters:
        if character.id == key:
            return _character(character)
    talents = [talent for character in content.characters for talent in character.talents]
    for ability in (*content.abilities, *talents):
        if ability.id == key:
            return _ability(ability)
    return next((_keyword(card) for card in keywords(content) if card.key == key), None)


def _keyword(card: Card) -> Picture:
    canvas = _frame(card.name, card.facts, MUTED, [("", card.text, TEXT)], 36)
    centre = (_LEFT + 60, MARGIN + _BAND / 2)
    canvas.disc(centre, 60, MUTED, INK, 4)
    canvas.text(centre, card.name[0], 72, INK, "title", "centre")
    return canvas.picture(f"{card.name}. {card.facts}. {card.text}")


def _ability(ability: Ability) -> Picture:
    facts, text = ability_facts(ability), ability_text(ability)
    canvas = _frame(ability.name, facts, tokens.ability_colour(ability), [("", text, TEXT)], 36)
    x, y = _LEFT + 60, MARGIN + _BAND / 2
    canvas.disc((x, y), 60, tokens.WILL, INK, 4)
    canvas.text((x, y - 14), str(ability.cost), 64, INK, "bold", "centre")
    canvas.text((x, y + 30), "Will", 26, INK, "bold", "centre")
    return canvas.picture(f"{ability.name}. {facts}. {text}")


def _character(character: Character) -> Picture:
    name, facts = character.full_name, character_facts(character)
    paragraphs = [
        *([("", character.story, MUTED)] if character.story else []),
        (f"{character.special.name} · Special", special_text(character.special), TEXT),
        *((f"{each.name} · {ability_facts(each)}", ability_text(each), TEXT) for each in character.talents),
    ]
    canvas = _frame(name, facts, tokens.colour_of(character), paragraphs, 28)
    tokens.token(canvas, (_LEFT + 60, MARGIN + _BAND / 2), character, 136)
    return canvas.picture(
        " ".join([f"{name}. {facts}.", *(f"{head} {text}".strip() for head, text, _ in paragraphs)])
    )


def _frame(name: str, facts: str, colour: Colour, paragraphs: list[_Paragraph], size: int) -> Canvas:
    lines, y = [], MARGIN + _BAND + 20 + size
    for heading, text, ink in paragraphs:
        headings = typeset.wrap(heading, size, _ROOM, "bold")
        for number, line in enumerate(headings + typeset.wrap(text, size, _ROOM)):
            lines.append((y, line, number < len(headings), ink))
            y += round(size * 1.36)
        y += 18
    canvas = Canvas.blank(WIDTH, y + MARGIN - 8)
    canvas.box((MARGIN, MARGIN, WIDTH - MARGIN, y - 8), PANEL)
    canvas.box((MARGIN, MARGIN, WIDTH - MARGIN, MARGIN + _BAND), mix(PANEL, colour, 0.22))
    canvas.box((MARGIN, MARGIN, WIDTH - MARGIN, y - 8), None, colour, 4)
    room = WIDTH - _LEFT - _TITLE_X
    canvas.text((_TITLE_X, MARGIN + 60), name, fitting(name, 52, room, "title"), TEXT, "title", room=room)
    told = typeset.wrap(facts, 25, room + 20)
    for number, line in enumerate(told):
        canvas.text((_TITLE_X, MARGIN + 118 + 30 * number - 10 * (len(told) - 1)), line, 25, TEXT)
    for top, line, is_heading, ink in lines:
        canvas.text(
            (_LEFT, top),
            line,
            size,
            GOLD if is_heading else ink,
            "bold" if is_heading else "body",
            room=_ROOM,
        )
    return canvas
