"""One card, large, with its keywords explained."""

from engine.whisperer.content.cards import Card, Content
from engine.whisperer.content.checks import STARTER_PREFIX
from engine.whisperer.rules.souls import Soul
from engine.whisperer.rules.state import Table
from engine.whisperer.text.card_text import combat_keywords, facts, keywords, rules_text, sentences
from engine.whisperer.text.glossary import explained
from engine.whisperer.text.inspection import inspectable
from images import text as typeset
from images.canvas import Canvas, Picture
from images.painter import Scene
from images.theme import MARGIN, MUTED, TEXT, WIDTH
from images.whisperer.badges import RIGHT, attack_badge, cost_badge, fitting_size, health_badge
from images.whisperer.colours import COLOURS, SIGILS, shade
from images.whisperer.deck import deck_picture
from images.whisperer.emblems import draw_emblem, icon
from images.whisperer.scene import field_of

_BODY_TOP = MARGIN + 116
_ART = 340
_TEXT_LEFT = MARGIN + _ART + 66
_ROOM = RIGHT - _TEXT_LEFT - 26


def card_picture(content: Content, key: str) -> Picture | None:
    """A card, a token or a starter deck. Keywords have no picture."""
    if key in content.by_id:
        return _large(content, content.by_id[key])
    for starter in content.starters:
        if key == STARTER_PREFIX + starter.id:
            return deck_picture(content, starter.cards, f"{starter.name} starter")
    return None


def detail(scene: Scene[Table]) -> Picture | None:
    """The card that is being inspected, with a soul's numbers and keywords as they now stand."""
    found = inspectable(field_of(scene), scene.view.seat).get(scene.subject)
    return _large(scene.view.rules.content, found.card, found.soul) if found else None


def _large(content: Content, card: Card, soul: Soul | None = None) -> Picture:
    element, text = card.element, rules_text(content, card)
    words = combat_keywords(card, soul.traits) if soul else keywords(card)
    words += [f"Stasis {max(soul.piece.stasis)}"] if soul and soul.in_stasis else []
    heads = typeset.wrap("\n".join(words), 38, _ROOM, "bold")
    body = typeset.wrap("\n".join(sentences(content, card)), 36, _ROOM)
    notes = typeset.wrap(
        "\n".join(explained(" ".join([*words, *sentences(content, card)]))), 28, RIGHT - MARGIN - 24
    )
    bottom = _BODY_TOP + max(_ART + 76, 110 + 47 * (len(heads) + len(body)))
    canvas = Canvas.blank(WIDTH, bottom + MARGIN + 37 * len(notes) + (14 if notes else 0))
    _frame(canvas, card, soul, bottom)
    kind = f"{element.title()} {card.kind if card.number else 'token'}"
    kind += f" · {soul.mark} · printed {card.attack}/{card.health}" if soul else ""
    canvas.text((_TEXT_LEFT, _BODY_TOP + 46), kind, 30, MUTED)
    for row, line in enumerate([*heads, *body]):
        at = (_TEXT_LEFT, _BODY_TOP + 108 + 47 * row)
        if row < len(heads):
            canvas.text(at, line, 38, COLOURS[element], "bold")
        else:
            canvas.text(at, line, 36)
    for row, line in enumerate(notes):
        canvas.text((MARGIN + 12, bottom + 36 + 37 * row), line, 28, MUTED)
    return canvas.picture(
        f"{card.name}. {facts(card)}. {text}".strip() + (f" Now {soul.stats}." if soul else "")
    )


def _frame(canvas: Canvas, card: Card, soul: Soul | None, bottom: int) -> None:
    element, y = card.element, MARGIN + 60
    canvas.box((MARGIN, MARGIN, RIGHT, bottom), shade(element, 0.84), radius=28)
    canvas.box((MARGIN, MARGIN, RIGHT, _BODY_TOP), shade(element, 0.62), radius=28)
    canvas.fill((MARGIN, _BODY_TOP - 28, RIGHT, _BODY_TOP), shade(element, 0.62))
    canvas.box((MARGIN, MARGIN, RIGHT, bottom), None, shade(element, 0.15), 6, 28)
    cost_badge(canvas, (MARGIN + 66, y), card.cost, element, 42)
    room = RIGHT - MARGIN - 230
    canvas.text(
        (MARGIN + 128, y), card.name, fitting_size(card.name, room, 62, "title"), TEXT, "title", room=room
    )
    canvas.stamp(icon(SIGILS[element], 64, COLOURS[element]), (RIGHT - 60, y))
    canvas.paste(draw_emblem(card.emblem, element, _ART), (MARGIN + 34, _BODY_TOP + 24))
    if card.kind == "soul":
        attack, health = (soul.attack, soul.shown_health) if soul else (card.attack, card.health)
        wounded = bool(soul and soul.piece.damage)
        attack_badge(canvas, (MARGIN + 72, _BODY_TOP + _ART + 8), attack, 46)
        health_badge(canvas, (MARGIN + _ART - 6, _BODY_TOP + _ART + 8), health, 46, wounded)
