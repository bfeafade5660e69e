"""The table: each player's panel, constants and souls, with what happened last between them."""

from collections import Counter
from collections.abc import Iterator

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
    PANEL,
    RED,
    TABLE,
    TEXT,
    WIDTH,
    Colour,
    mix,
)
from images.whisperer import tiles
from images.whisperer.badges import RIGHT, WOUNDED, devotion_row
from images.whisperer.emblems import icon
from images.whisperer.marks import Marks
from images.whisperer.scene import elements_seen, field_of
from images.whisperer.tiles import CONSTANT_HEIGHT, SOUL_HEIGHT, TILE_WIDTH

_GAP = 12
_ACROSS = 4
_PANEL_HEIGHT = 150
_EMPTY_HEIGHT = 84
_BANNER_HEIGHT = 52
_LINE_HEIGHT = 31
_COUNT_COLUMNS = (("Hand", 590), ("Deck", 672), ("Grave", 758), ("Banished", 864))


def board(scene: Scene[Table]) -> Picture:
    return _Board(scene).draw()


class _Board:
    def __init__(self, scene: Scene[Table]) -> None:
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
        self.news = self._news()
        height = sum(self._side_height(seat) for seat in (0, 1)) + self._middle_height()
        self.canvas = Canvas.blank(WIDTH, height + 2 * MARGIN - _GAP)
        self.y = MARGIN

    def draw(self) -> Picture:
        near = self.scene.view.seat or 0
        for part in (self._panel, self._constants, self._souls):
            part(1 - near)
        self._middle()
        for part in (self._souls, self._constants, self._panel):
            part(near)
        return self.canvas.picture(self._alt(), "whisperer")

    def _side_height(self, seat: int) -> int:
        rows = -(-len(self.field.souls(seat)) // _ACROSS)
        souls = rows * (SOUL_HEIGHT + _GAP) if rows else _EMPTY_HEIGHT + _GAP
        return _PANEL_HEIGHT + _GAP + souls + (CONSTANT_HEIGHT + _GAP) * bool(self.field.constants(seat))

    def _middle_height(self) -> int:
        return _BANNER_HEIGHT + _LINE_HEIGHT * len(self.news) + 8 * bool(self.news) + _GAP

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

    def _panel(self, seat: int) -> None:
        canvas, top, side, status = self.canvas, self.y, self.state.sides[seat], self.scene.view.status
        lit = seat in (status.outcome.winners if status.outcome else status.waiting_on)
        canvas.box((MARGIN, top, RIGHT, top + _PANEL_HEIGHT), PANEL, GOLD if lit else None, 4)
        if seat != self.state.active:
            self._mark(PLAYER, MARGIN, top, RIGHT - MARGIN, _PANEL_HEIGHT)
        if (
            PLAYER in self.in_reach
            and self.subject
            and self.subject.piece
            and self.subject.piece.seat != seat
        ):
            tiles.ring(canvas, (MARGIN, top, RIGHT, top + _PANEL_HEIGHT), RED)
        canvas.stamp(icon("life", 84, WOUNDED), (MARGIN + 60, top + 46))
        canvas.text(
            (MARGIN + 60, top + 43),
            str(max(0, side.life)),
            40 if side.life < 100 else 30,
            TEXT,
            "bold",
            "centre",
        )
        x = MARGIN + 116.0
        if change := self.marks.life[seat]:
            text = f"{change:+}".replace("-", "−")
            x += canvas.text((x - 4, top + 45), text, 30, GREEN if change > 0 else RED, "bold") + 10
        canvas.text((x, top + 45), self.scene.names[seat], 36, TEXT, "bold", room=545 - x)
        piles = (side.hand, side.deck, side.graveyard, side.banished)
        for (name, column), pile in zip(_COUNT_COLUMNS, piles, strict=True):
            count = "–" if self.state.phase == "decks" and not side.hand else str(len(pile))
            canvas.text((column, top + 31), count, 34, TEXT, "bold", "centre")
            canvas.text((column, top + 64), name, MIN_TEXT, MUTED, "body", "centre")
        devotion_row(canvas, side, top + 114, elements_seen(self.field, seat))
        self.y += _PANEL_HEIGHT + _GAP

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
        self.y += (CONSTANT_HEIGHT + _GAP) * bool(pieces)

    def _souls(self, seat: int) -> None:
        souls = sorted(self.field.souls(seat), key=lambda soul: soul.piece.slot)
        if not souls:
            self.canvas.box((MARGIN, self.y, RIGHT, self.y + _EMPTY_HEIGHT), None, mix(LINE, TABLE, 0.5), 2)
            self.canvas.text(
                (WIDTH / 2, self.y + _EMPTY_HEIGHT / 2),
                "No souls",
                26,
                mix(MUTED, TABLE, 0.25),
                "body",
                "centre",
            )
            self.y += _EMPTY_HEIGHT + _GAP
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
        text = self._banner()
        half = typeset.line_width(text, 30, "bold") / 2 + 24
        self.canvas.fill((MARGIN, y - 1, RIGHT, y + 1), LINE)
        self.canvas.box(
            (WIDTH / 2 - half, y - 24, WIDTH / 2 + half, y + 24), GOLD if over else TABLE, radius=24
        )
        self.canvas.text((WIDTH / 2, y), text, 30, INK if over else GOLD, "bold", "centre")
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

    def _news(self) -> list[tuple[str, Colour]]:
        waiting = [entry.card for entry in reversed(self.state.stack)]
        lines = (
            *((f"{self._name(seat)} played", cards, TEXT) for seat, cards in self.marks.played.items()),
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
        return " ".join(parts)


def _lefts(count: int) -> Iterator[int]:
    """The left edges of a centred row of tiles."""
    first = (WIDTH - count * (TILE_WIDTH + _GAP) + _GAP) // 2
    return (first + place * (TILE_WIDTH + _GAP) for place in range(count))
