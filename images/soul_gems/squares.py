"""The board itself: pieces, what happened on it, and what may be chosen."""

from collections.abc import Sequence
from functools import cache
from math import hypot

from PIL import Image

from engine.core.contract import Option
from engine.core.events import Event
from engine.core.words import percent
from engine.soul_gems.content.board import EMPTY, mask_of, squares_in
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.state import NOWHERE, State
from engine.soul_gems.text.inspection import Reach
from images import text as typeset
from images.canvas import Canvas
from images.sketch import Box, Point, Sketch
from images.soul_gems.marks import Mark, marks_by_turn
from images.soul_gems.overlay import Overlay
from images.soul_gems.pieces import piece_sprite
from images.theme import BLUE, GOLD, GREEN, INK, LINE, MUTED, RED, TEXT, VIOLET, Colour, mix

SQUARE = 96
LEFT, TOP = 58, 104
BOTTOM = TOP + 8 * SQUARE

_WOOD: tuple[Colour, Colour] = ((118, 132, 164), (206, 212, 222))
_ARROWS = {"move": GOLD, "teleport": VIOLET, "miss": (196, 150, 156), "hit": RED, "capture": RED}
_ARRIVED, _STRUCK = mix(GOLD, TEXT, 0.15), mix(RED, TEXT, 0.15)
_BADGES = ("summon", "hit", "capture")
"""Where a square has earned several, the last of these is shown."""
_MOST_ARROWS = 12


class Squares:
    def __init__(self, canvas: Canvas, flipped: bool) -> None:
        self.canvas, self.flipped = canvas, flipped

    def box(self, square: int, inset: int = 0) -> Box:
        square = 63 - square if self.flipped else square
        left, top = LEFT + square % 8 * SQUARE, TOP + (7 - square // 8) * SQUARE
        return left + inset, top + inset, left + SQUARE - inset, top + SQUARE - inset

    def centre(self, square: int, across: int = 0, down: int = 0) -> Point:
        left, top, _, _ = self.box(square)
        return left + SQUARE // 2 + across, top + SQUARE // 2 + down

    def draw_empty(self) -> None:
        self.canvas.box((LEFT - 4, TOP - 4, LEFT + 8 * SQUARE + 4, BOTTOM + 4), LINE, radius=6)
        for square in range(64):
            self.canvas.fill(self.box(square), _wood(square))
        for line in range(8):
            x, y = self.centre(line * 9)
            self.canvas.text((x, BOTTOM + 21), "abcdefgh"[line], 30, MUTED, "bold", "centre")
            self.canvas.text((LEFT - 19, y), str(line + 1), 30, MUTED, "bold", "centre")
        # The dashes divide the two camps.
        for left in range(LEFT + 6, LEFT + 8 * SQUARE, 24):
            self.canvas.fill((left, TOP + 4 * SQUARE - 2, left + 13, TOP + 4 * SQUARE + 2), LINE)

    def draw(self, state: State, events: Sequence[Event], overlay: Overlay, settings: Settings) -> None:
        choices, chosen, reach = overlay.choices, overlay.chosen, overlay.reach
        # Once the mover has acted, or is picking a square, last turn's marks would only be in the way.
        last, this = marks_by_turn(events)
        marks = overlay.plan or ([] if reach else this or ([] if choices or chosen else last))
        for mark in marks:
            if choices and state.board[mark.target] == EMPTY:
                continue
            self._tint(
                mark.target, _ARRIVED if mark.kind in ("summon", "move", "teleport") else _STRUCK, 0.62
            )
        for square in overlay.imperilled:
            self._tint(square, RED, 0.9)
        for square in choices:
            self._tint(square, GREEN, 0.5)
        for square in chosen:
            self._tint(square, BLUE, 0.7)
        if reach:
            self._reach(reach)
        for square, piece in (overlay.arrivals | ({} if choices else overlay.menaces)).items():
            self.canvas.stamp(_ghost(piece, 0.6), self.centre(square))
        for mark in marks:
            if mark.kind == "capture" and state.board[mark.target] == EMPTY:
                self.canvas.stamp(_ghost(mark.piece), self.centre(mark.target))
        arrows = [] if choices else [mark for mark in marks if mark.origin != NOWHERE][-_MOST_ARROWS:]
        for mark in arrows:
            self._arrow(mark)
        for square, piece in enumerate(state.board):
            if piece != EMPTY:
                self.canvas.stamp(piece_sprite(piece, SQUARE), self.centre(square))
        for square in overlay.menaces:
            self.canvas.box(self.box(square, 2), None, RED, 8, 10)
        self._badges(state, [] if overlay.plan else marks, choices, settings)
        for square, option in choices.items():
            self._choice(square, option, state.board[square] == EMPTY)
        for square in chosen:
            self.canvas.box(self.box(square), None, TEXT, 5, 4)
        for square, (text, colour) in overlay.labels.items():
            if square not in choices and not state.damage_on(square):
                self._label(square, text, colour, INK)
        for square in squares_in(state.waiting):
            self.canvas.stamp(_badge("waiting", 40), self.centre(square, 30, -30))
        for square in overlay.pins:
            self.canvas.box(self.box(square, 2), None, VIOLET, 6, 10)
            self.canvas.stamp(_badge("pin", 48), self.centre(square, -26, -24))

    def _label(self, square: int, text: str, fill: Colour, ink: Colour, on_top: bool = False) -> None:
        """It keeps within its square, so it cannot cover a neighbour's."""
        left, top, right, bottom = self.box(square, 1)
        size, y = 32 if len(text) < 4 else 28, top + 16 if on_top else bottom - 16
        half = min((right - left) / 2, typeset.width(text, size, "bold") / 2 + 7)
        x = (left + right) / 2
        self.canvas.box((x - half, y - 16, x + half, y + 16), fill, radius=10)
        self.canvas.text((x, y), text, size, ink, "bold", "centre")

    def _reach(self, reach: Reach) -> None:
        for square, cost in reach.moves.items():
            self._tint(square, BLUE, 0.4)
            self.canvas.text(self.centre(square), str(cost), 42, INK, "bold", "centre")
        # Only a pawn or a knight attacks other squares than those that it can move to.
        for square in squares_in(reach.covered if reach.covered != mask_of(reach.moves) else 0):
            self.canvas.disc(self.centre(square, 32, -32), 12, RED, INK, 3)
        for squares, colour in ((reach.attacks, RED), (reach.after_moving, GOLD)):
            for square in squares:
                self._tint(square, colour, 0.7)

    def _tint(self, square: int, colour: Colour, amount: float) -> None:
        self.canvas.fill(self.box(square), mix(_wood(square), colour, amount))

    def _arrow(self, mark: Mark) -> None:
        (x, y), (to_x, to_y) = self.centre(mark.origin), self.centre(mark.target)
        length = hypot(to_x - x, to_y - y)
        across, down = (to_x - x) / length, (to_y - y) / length
        start, end = (x + across * 10, y + down * 10), (to_x - across * 36, to_y - down * 36)
        self.canvas.arrow(start, end, _ARROWS[mark.kind], 8 if mark.kind == "miss" else 11)

    def _badges(
        self, state: State, marks: list[Mark], choices: dict[int, Option], settings: Settings
    ) -> None:
        badges = {mark.target: kind for kind in _BADGES for mark in marks if mark.kind == kind}
        for square, kind in badges.items():
            if kind == "summon" and state.board[square] == EMPTY:
                # The piece has gone on, so the star stands at the tail of its arrow.
                if not choices:
                    self.canvas.stamp(_badge(kind, 52), self.centre(square))
            elif not state.damage_on(square):
                self.canvas.stamp(_badge(kind), self.centre(square, 30, -30))
        failed_steals = (mark.target for mark in marks if mark.kind == "miss" and mark.origin == NOWHERE)
        for square in {*squares_in(state.resisted), *failed_steals}:
            self.canvas.stamp(_badge("resisted"), self.centre(square, 30, -30))
        for square, damage in state.damage:
            text = f"{damage}/{settings.health[state.board[square]]}"
            has_odds = square in choices and choices[square].odds is not None
            self._label(square, text, mix(RED, INK, 0.3), TEXT, on_top=has_odds)

    def _choice(self, square: int, option: Option, empty: bool) -> None:
        self.canvas.box(self.box(square, 2), None, mix(GREEN, INK, 0.35), 4, 10)
        if option.odds is not None:
            self._label(square, percent(float(option.odds or 0)), GREEN, INK)
        elif empty and option.cost is not None:
            self.canvas.text(self.centre(square), str(option.cost), 42, INK, "bold", "centre")


def _wood(square: int) -> Colour:
    return _WOOD[(square + square // 8) % 2]


@cache
def _ghost(piece: str, opacity: float = 0.35) -> Image.Image:
    sprite = piece_sprite(piece, SQUARE).copy()
    sprite.putalpha(sprite.getchannel("A").point(lambda alpha: alpha * opacity))
    return sprite


@cache
def _badge(kind: str, size: int = 36) -> Image.Image:
    sketch = Sketch(size, size, size / 100)
    if kind == "resisted":
        sketch.polygon([(50, 5), (90, 18), (84, 64), (50, 95), (16, 64), (10, 18)], BLUE, INK, 8)
    elif kind == "waiting":
        sketch.disc((50, 50), 48, GOLD, INK, 7)
        sketch.polygon([(30, 24), (70, 24), (54, 50), (70, 76), (30, 76), (46, 50)], INK, INK, 2)
    elif kind == "pin":
        sketch.polygon([(24, 52), (76, 52), (50, 96)], VIOLET, INK, 7)
        sketch.disc((50, 38), 34, VIOLET, INK, 7)
        sketch.disc((50, 38), 11, TEXT)
    elif kind == "capture":
        sketch.disc((50, 50), 48, RED, INK, 7)
        sketch.line([(32, 32), (68, 68)], TEXT, 13)
        sketch.line([(68, 32), (32, 68)], TEXT, 13)
    elif kind == "hit":
        sketch.disc((50, 50), 48, RED, INK, 7)
        sketch.line([(50, 26), (50, 52)], TEXT, 14)
        sketch.disc((50, 73), 8, TEXT)
    else:
        star = [(50, 4), (64, 36), (96, 50), (64, 64), (50, 96), (36, 64), (4, 50), (36, 36)]
        sketch.polygon(star, GOLD, INK, 7)
    return sketch.sprite()
