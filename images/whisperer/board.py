"""The table: each player's panel, constants and souls, with what happened last between them."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from engine.core.contract import player
from engine.whisperer.rules.field import PLAYER
from engine.whisperer.rules.state import Piece, Table
from engine.whisperer.text.describe import can_act, headline
from engine.whisperer.text.inspection import inspectable, reach
from images import text as typeset
from images.canvas import Canvas, Picture
from images.painter import Scene
from images.theme import (
    GOLD,
    GREEN,
    INK,
    LINE,
    MARGIN,
    MIN_TEXT,
    MUTED,
    RED,
    TABLE,
    TEXT,
    WIDTH,
    Colour,
    mix,
)
from images.whisperer import tiles
from images.whisperer.badges import RIGHT
from images.whisperer.marks import Marks
from images.whisperer.player_bar import bar_height, player_bar
from images.whisperer.scene import elements_seen, field_of
from images.whisperer.small_hand import SmallHand
from images.whisperer.tiles import CONSTANT_HEIGHT, SOUL_HEIGHT, TILE_WIDTH

_GAP = 10
_ACROSS = 4
_BANNER_HEIGHT = 48
_LINE_HEIGHT = 31
_PANEL_HEIGHT = 1100
"""The panel's picture keeps this height unless it is crowded, so that the controls stay where they are."""


def board(scene: Scene[Table]) -> Picture:
    return _Board(scene, with_hand=False).draw()


def panel(scene: Scene[Table]) -> Picture | None:
    """The table with the seat's hand beneath it; during set-up, only the hand, once there is one."""
    state, seat = scene.view.table.state, scene.view.seat
    if seat is None or state.turn:
        return _Board(scene, with_hand=seat is not None and not scene.view.status.outcome).draw()
    if not state.sides[seat].hand:
        return None
    hand = SmallHand(field_of(scene), seat, _PANEL_HEIGHT // 2, live=False)
    canvas = Canvas.blank(WIDTH, hand.height + 2 * MARGIN - _GAP)
    hand.draw(canvas, MARGIN - _GAP)
    return canvas.picture(hand.alt(), "whisperer")


class _Board:
    def __init__(self, scene: Scene[Table], *, with_hand: bool) -> None:
        self.scene = scene
        self.state = scene.view.table.state
        self.field = field_of(scene)
        self.live = not scene.view.status.outcome and can_act(self.state, self.state.active)
        words = scene.focus.words if scene.focus else ()
        self.chosen = tuple(mark for token in words for mark in token.split("+"))
        self.offered = {option.token for option in scene.focus.step.options} if scene.focus else set()
        self.subject = inspectable(self.field, scene.view.seat).get(scene.subject) if scene.subject else None
        self.in_reach = reach(self.field, self.subject.soul) if self.subject and self.subject.soul else []
        if self.subject:
            self.chosen, self.offered = (), set()
        self.marks = Marks(scene.view.events)
        self.elements = [elements_seen(self.field, seat) for seat in (0, 1)]
        self.news = self._news(with_plays=not with_hand)
        # The panel has no room for both, and its player knows whose turn it is.
        self.banner = self.news.pop(0) if with_hand and self.news else None
        height = self._side_height(0) + self._side_height(1) + self._middle_height() + 2 * MARGIN - _GAP
        seat = scene.view.seat or 0
        can_play = self.live and seat == self.state.active
        self.hand = SmallHand(self.field, seat, _PANEL_HEIGHT - height, live=can_play) if with_hand else None
        self.canvas = Canvas.blank(WIDTH, height + (self.hand.height if self.hand else 0))
        self.y = MARGIN

    def draw(self) -> Picture:
        near = self.scene.view.seat or 0
        for part in (self._bar, self._constants, self._souls):
            part(1 - near)
        self._middle()
        for part in (self._souls, self._constants, self._bar):
            part(near)
        if self.hand:
            self.hand.draw(self.canvas, self.y - _GAP)
        return self.canvas.picture(self._alt(), "whisperer")

    def _side_height(self, seat: int) -> int:
        rows = max(1, ceil(len(self.field.souls(seat)) / _ACROSS))
        constants = CONSTANT_HEIGHT + _GAP if self.field.constants(seat) else 0
        return bar_height(self.elements[seat]) + _GAP + rows * (SOUL_HEIGHT + _GAP) + constants

    def _middle_height(self) -> int:
        return _BANNER_HEIGHT + _LINE_HEIGHT * len(self.news) + (8 if self.news else 0) + _GAP

    def _mark(self, token: str, left: int, top: int, width: int, height: int) -> None:
        if token in self.offered or token in self.chosen[1:]:
            tiles.ring(
                self.canvas, (left, top, left + width, top + height), GREEN if token in self.offered else TEXT
            )

    def _mark_subject(self, piece: Piece, left: int, height: int) -> None:
        box = (left, self.y, left + TILE_WIDTH, self.y + height)
        if self.subject and self.subject.piece and self.subject.piece.who == piece.who:
            tiles.ring(self.canvas, box, TEXT)
        elif piece.mark in self.in_reach:
            tiles.ring(self.canvas, box, RED)

    def _bar(self, seat: int) -> None:
        status, elements, height = (
            self.scene.view.status,
            self.elements[seat],
            bar_height(self.elements[seat]),
        )
        lit = seat in (status.outcome.winners if status.outcome else status.waiting_on)
        side, name = self.state.sides[seat], self.scene.names[seat]
        player_bar(self.canvas, self.y, side, name, elements, change=self.marks.life[seat], lit=lit)
        if seat != self.state.active:
            self._mark(PLAYER, MARGIN, self.y, RIGHT - MARGIN, height)
        if (
            PLAYER in self.in_reach
            and self.subject
            and self.subject.piece
            and self.subject.piece.seat != seat
        ):
            tiles.ring(self.canvas, (MARGIN, self.y, RIGHT, self.y + height), RED)
        self.y += height + _GAP

    def _constants(self, seat: int) -> None:
        pieces = self.field.constants(seat)
        usable = self.field.usable() if self.live and seat == self.state.active else {}
        aims_at_enemy = self.chosen[:1] != ("use",) or len(self.chosen) > 1
        for place, (piece, left) in enumerate(zip(pieces, _lefts(len(pieces)), strict=True)):
            later_copies = sum(other.card == piece.card for other in pieces[place + 1 :])
            ready, new = piece.card in usable and not piece.used, self.marks.new[piece.who] > later_copies
            tiles.constant_tile(self.canvas, self.field.cards[piece.card], left, self.y, ready=ready, new=new)
            if self.chosen not in (("play",), ("mulligan",)) and aims_at_enemy == (seat != self.state.active):
                self._mark(piece.card, left, self.y, TILE_WIDTH, CONSTANT_HEIGHT)
            self._mark_subject(piece, left, CONSTANT_HEIGHT)
        self.y += CONSTANT_HEIGHT + _GAP if pieces else 0

    def _souls(self, seat: int) -> None:
        souls = sorted(self.field.souls(seat), key=lambda soul: soul.piece.slot)
        if not souls:
            self.canvas.box((MARGIN, self.y, RIGHT, self.y + SOUL_HEIGHT), None, mix(LINE, TABLE, 0.5), 2)
            self.canvas.text(
                (WIDTH / 2, self.y + SOUL_HEIGHT / 2),
                "No souls",
                26,
                mix(MUTED, TABLE, 0.25),
                "body",
                "centre",
            )
            self.y += SOUL_HEIGHT + _GAP
        ready = [soul.piece.uid for soul in self.field.attackers()] if self.live else []
        for start in range(0, len(souls), _ACROSS):
            row = souls[start : start + _ACROSS]
            for soul, left in zip(row, _lefts(len(row)), strict=True):
                piece = soul.piece
                new, hit = piece.who in self.marks.new, piece.who in self.marks.hurt
                tiles.soul_tile(
                    self.canvas,
                    soul,
                    left,
                    self.y,
                    ready=piece.uid in ready,
                    new=new,
                    hit=hit,
                    doomed=self.field.is_doomed(soul),
                )
                self._mark(piece.mark, left, self.y, TILE_WIDTH, SOUL_HEIGHT)
                self._mark_subject(piece, left, SOUL_HEIGHT)
            self.y += SOUL_HEIGHT + _GAP

    def _middle(self) -> None:
        over, y = self.scene.view.status.outcome, self.y + _BANNER_HEIGHT // 2
        text, colour = self.banner or (self._banner(), GOLD)
        text = typeset.fit(text, 30, RIGHT - MARGIN - 48, "bold")
        half = typeset.line_width(text, 30, "bold") / 2 + 24
        self.canvas.fill((MARGIN, y - 1, RIGHT, y + 1), LINE)
        self.canvas.box(
            (WIDTH / 2 - half, y - 24, WIDTH / 2 + half, y + 24), GOLD if over else TABLE, radius=24
        )
        self.canvas.text((WIDTH / 2, y), text, 30, INK if over else colour, "bold", "centre")
        for row, (line, colour) in enumerate(self.news):
            self.canvas.text(
                (WIDTH / 2, y + 40 + row * _LINE_HEIGHT),
                line,
                MIN_TEXT,
                colour,
                "body",
                "centre",
                RIGHT - MARGIN,
            )
        self.y += self._middle_height()

    def _name(self, seat: int) -> str:
        return typeset.fit(self.scene.names[seat], 30, 340, "bold")

    def _banner(self) -> str:
        state, outcome = self.state, self.scene.view.status.outcome
        if outcome:
            return f"{self._name(outcome.winners[0])} wins" if outcome.winners else "No winner"
        if state.phase == "decks":
            return "Choosing decks"
        if state.phase == "mulligan":
            return f"Opening hands · {self._name(state.active)} goes first"
        return f"Turn {state.round} · {self._name(state.active)} to play"

    def _news(self, *, with_plays: bool) -> list[tuple[str, Colour]]:
        played = self.marks.played if with_plays else {}
        waiting = [entry.card for entry in reversed(self.state.stack)]
        lines = (
            *((f"{self._name(seat)} played", cards, TEXT) for seat, cards in played.items()),
            ("Gone:", self.marks.gone, mix(RED, TEXT, 0.35)),
            ("On the stack:", waiting, GREEN),
        )
        return [(f"{lead} {self._cards(cards)}", colour) for lead, cards, colour in lines if cards]

    def _cards(self, cards: list[str]) -> str:
        return ", ".join(
            self.field.cards[card].name + (f" ×{n}" if n > 1 else "") for card, n in Counter(cards).items()
        )

    def _alt(self) -> str:
        parts = [
            "Whisperer table.",
            f"{self._banner()}." if self.scene.view.status.outcome else headline(self.state),
        ]
        for seat, side in enumerate(self.state.sides):
            pieces = [soul.label for soul in self.field.souls(seat)]
            pieces += [self.field.cards[piece.card].name for piece in self.field.constants(seat)]
            held = f"{max(0, side.life)} life and {len(side.hand)} in hand"
            parts.append(f"{player(seat)} has {held}; in play: {', '.join(pieces) or 'nothing'}.")
        return " ".join([*parts, self.hand.alt()] if self.hand else parts)


def _lefts(count: int) -> Iterator[int]:
    """The left edges of a centred row of tiles."""
    first = (WIDTH - count * (TILE_WIDTH + _GAP) + _GAP) // 2
    return (first + place * (TILE_WIDTH + _GAP) for place in range(count))
