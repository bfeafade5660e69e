"""The hand as it joins the table in the panel: each card once, with all of its text."""

from collections import Counter
from itertools import zip_longest

from engine.whisperer.content.cards import Card
from engine.whisperer.rules.field import Field
from engine.whisperer.text.card_text import rules_text
from engine.whisperer.text.describe import in_order
from images import text as typeset
from images.canvas import Canvas
from images.theme import GREEN, MARGIN, MIN_TEXT, MUTED, TEXT, WIDTH
from images.whisperer.badges import RIGHT, attack_badge, cost_badge, fitting_size, health_badge
from images.whisperer.colours import shade
from images.whisperer.emblems import emblem_sprite

_GAP = 10
_WIDTH = (RIGHT - MARGIN - _GAP) // 2
_TITLE = 56
_ART = 84
_TALLEST = 200
_STYLES = ((28, _ART), (MIN_TEXT + 1, _ART), (MIN_TEXT, 0))
"""A size of text and the room for an emblem, roomiest first."""


class SmallHand:
    def __init__(self, field: Field, seat: int, room: int, *, live: bool) -> None:
        """It fills `room` pixels of height, and takes more only if the text cannot be fitted."""
        self.field, self.live = field, live
        self.copies = Counter(field.state.sides[seat].hand)
        self.cards = in_order(field.settings.content, list(self.copies))
        for style in _STYLES:
            self.size, self.art = style
            self.rows = [
                max(map(self._height, filter(None, pair)))
                for pair in zip_longest(self.cards[::2], self.cards[1::2])
            ]
            needed = sum(self.rows) + _GAP * len(self.rows)
            if needed <= room:
                break
        spare = max(0, room - needed) // max(1, len(self.rows))
        self.rows = [max(height, min(_TALLEST, height + spare)) for height in self.rows]
        self.height = max(room, needed)

    def draw(self, canvas: Canvas, top: int) -> None:
        if not self.cards:
            canvas.text((WIDTH / 2, top + 60), "No cards in hand", 30, MUTED, "body", "centre")
        for place, card in enumerate(self.cards):
            row, column = divmod(place, 2)
            y = top + _GAP * (row + 1) + sum(self.rows[:row])
            self._card(canvas, card, MARGIN + column * (_WIDTH + _GAP), y, self.rows[row])

    def alt(self) -> str:
        return f"Your hand: {', '.join(self._name(card) for card in self.cards) or 'no cards'}."

    def _name(self, card: Card) -> str:
        return f"{card.name} ×{self.copies[card.id]}" if self.copies[card.id] > 1 else card.name

    def _lines(self, card: Card) -> list[str]:
        text = rules_text(self.field.settings.content, card)
        text = f"Constant. {text}" if card.kind == "constant" else text
        return typeset.wrap(text, self.size, _WIDTH - 26 - self.art)

    def _height(self, card: Card) -> int:
        return _TITLE + max((self.size + 3) * len(self._lines(card)) + 10, self.art and self.art - 4)

    def _card(self, canvas: Canvas, card: Card, left: int, top: int, height: int) -> None:
        right, element, y = left + _WIDTH, card.element, top + 31
        playable = self.live and bool(self.field.prices(card))
        is_dim = self.live and not playable
        edge = GREEN if playable else shade(element, 0.7 if is_dim else 0.4)
        canvas.box(
            (left, top, right, top + height),
            shade(element, 0.92 if is_dim else 0.8),
            edge,
            7 if playable else 3,
        )
        cost_badge(canvas, (left + 34, y), card.cost, element, 22)
        room = _WIDTH - (180 if card.kind == "soul" else 76)
        name, ink = self._name(card), MUTED if is_dim else TEXT
        canvas.text((left + 64, y), name, fitting_size(name, room, 32), ink, "bold", room=room)
        if card.kind == "soul":
            attack_badge(canvas, (right - 86, y), card.attack, 23)
            health_badge(canvas, (right - 36, y), card.health, 22)
        middle, lines = top + (_TITLE + height) / 2 - 4, self._lines(card)
        if self.art:
            canvas.stamp(emblem_sprite(card.emblem, element, 72), (left + 50, middle))
        for row, line in enumerate(lines):
            at = (left + 15 + self.art, middle + (self.size + 3) * (row - (len(lines) - 1) / 2))
            canvas.text(at, line, self.size, ink)
