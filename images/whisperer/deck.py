"""A deck: its cost curve and its list."""

from engine.whisperer.content.cards import ELEMENTS, Card, Content
from engine.whisperer.content.decks import DECK_SIZE, MAX_COPIES, Deck, deck_cards, deck_elements
from images import text as typeset
from images.canvas import Canvas, Picture
from images.theme import GOLD, LINE, MARGIN, MIN_TEXT, MUTED, PANEL, RED, TEXT, WIDTH
from images.whisperer.badges import RIGHT, cost_badge
from images.whisperer.colours import COLOURS, SIGILS, shade
from images.whisperer.emblems import icon

_CURVE_TOP = MARGIN + 76
_AXIS = _CURVE_TOP + 186
_LIST_TOP = _AXIS + 62
_ROW = 54
_COLUMN = (RIGHT - MARGIN - 12) // 2
_DEAREST = 7
"""The last bar of the curve also holds everything dearer."""

_Held = list[tuple[Card, int]]


def deck_picture(content: Content, deck: Deck, title: str) -> Picture:
    """Any deck, finished or not. The title is a player's text."""
    deck = {card: count for card, count in deck.items() if card in content.by_id}
    held, size, title = deck_cards(content, deck), sum(deck.values()), typeset.legible(title[:80], "Deck")
    shown = held[:DECK_SIZE]
    rows = (len(shown) + 1) // 2
    note = f"and {len(held) - len(shown)} more" if len(held) > len(shown) else "" if held else "No cards yet"
    canvas = Canvas.blank(WIDTH, _LIST_TOP + _ROW * (rows + bool(note)) + MARGIN - 6)
    count = f"{size}/{DECK_SIZE}"
    taken = canvas.text(
        (RIGHT - 6, MARGIN + 32), count, 40, TEXT if size == DECK_SIZE else GOLD, "bold", "right"
    )
    canvas.text((MARGIN + 6, MARGIN + 32), title, 44, TEXT, "bold", room=RIGHT - MARGIN - taken - 36)
    canvas.box((MARGIN, _CURVE_TOP, RIGHT, _LIST_TOP - 14), PANEL)
    _curve(canvas, held)
    for place, (element, cards) in enumerate(deck_elements(content, deck).items()):
        x, y = RIGHT - 206 + place // 3 * 108, _CURVE_TOP + 52 + place % 3 * 64
        canvas.stamp(icon(SIGILS[element], 38, COLOURS[element]), (x, y))
        canvas.text((x + 26, y), str(cards), 32, TEXT, "bold", room=62)
    for place, (card, copies) in enumerate(shown):
        _row(canvas, card, copies, MARGIN + place // rows * (_COLUMN + 12), _LIST_TOP + place % rows * _ROW)
    canvas.text((WIDTH / 2, _LIST_TOP + rows * _ROW + 24), note, 30, MUTED, "body", "centre")
    cards_text = ", ".join(f"{copies} {card.name}" for card, copies in held) or "no cards yet"
    return canvas.picture(f"{title}, {size} of {DECK_SIZE} cards: {cards_text}.")


def _curve(canvas: Canvas, held: _Held) -> None:
    bars = [dict.fromkeys(ELEMENTS, 0) for _ in range(_DEAREST + 1)]
    for card, copies in held:
        bars[min(card.cost, _DEAREST)][card.element] += copies
    unit = 136 / max(8, *(sum(bar.values()) for bar in bars))
    canvas.text((MARGIN + 18, _AXIS + 24), "Cost", MIN_TEXT, MUTED)
    canvas.fill((MARGIN + 18, _AXIS, MARGIN + 650, _AXIS + 2), LINE)
    for cost, bar in enumerate(bars):
        x, y = MARGIN + 116 + cost * 71, float(_AXIS)
        for element, copies in bar.items():
            canvas.fill((x - 27, y - copies * unit, x + 27, y), COLOURS[element])
            y -= copies * unit
        if y < _AXIS:
            canvas.text((x, y - 20), str(sum(bar.values())), 28, TEXT, "bold", "centre")
        canvas.text((x, _AXIS + 24), f"{cost}{'+' if cost == _DEAREST else ''}", 26, MUTED, "bold", "centre")


def _row(canvas: Canvas, card: Card, copies: int, left: int, top: int) -> None:
    right, y = left + _COLUMN, top + 24
    canvas.box((left, top, right, top + 48), shade(card.element, 0.8), radius=12)
    cost_badge(canvas, (left + 26, y), card.cost, card.element, 19)
    canvas.text((left + 54, y), card.name, 28, room=_COLUMN - 154)
    canvas.stamp(icon(SIGILS[card.element], 26, shade(card.element, 0.2)), (right - 84, y))
    canvas.text((right - 12, y), f"×{copies}", 28, TEXT if copies <= MAX_COPIES else RED, "bold", "right")
