"""The whole picture: the board between the two Guardians, with what their Gems hold beside it."""

from functools import cache

from engine.core.contract import Outcome
from engine.core.words import listed
from engine.soul_gems.content.board import BLACK, COLOURS, KINDS, LETTERS, WHITE, coloured, occupied
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import (
    COLOUR,
    PHASES,
    Guardian,
    State,
)
from engine.soul_gems.text.describe import army, condition, headline
from images import text as typeset
from images.canvas import Canvas, Picture
from images.painter import Scene
from images.soul_gems.overlay import overlay, settings_of
from images.soul_gems.pieces import SOUL, TRAY, cracks_drawn, gem_sprite, piece_sprite
from images.soul_gems.squares import BOTTOM, TOP, Squares
from images.theme import GOLD, GREEN, INK, MARGIN, MUTED, PANEL, RED, TEXT, WIDTH, mix

_BAR = 66
_BAR_TOPS = (BOTTOM + 40, MARGIN)
"""The near player's, then the far player's."""
HEIGHT = _BAR_TOPS[0] + _BAR + MARGIN
_RIGHT = WIDTH - MARGIN
_SHELF = 48
_SHELVES = _RIGHT - 2 * _SHELF - 2
_SLOT = 75


def board(scene: Scene[State]) -> Picture:
    view, state = scene.view, scene.view.table
    near = WHITE if view.seat is None else state.colour_of(view.seat)
    flipped = near == BLACK and state.phase != COLOUR
    canvas = _background(flipped).copy()
    Squares(canvas, flipped).draw(state, view.events, overlay(scene), settings_of(scene))
    for colour, top in zip((near, 1 - near), _BAR_TOPS, strict=True):
        _bar(canvas, scene, colour, top)
        if state.phase != COLOUR:
            _shelves(canvas, state.guardians[colour], colour, colour == near)
    if state.turn:
        canvas.text((_RIGHT, BOTTOM + 21), f"Turn {view.status.round}", 28, MUTED, "bold", "right")
    return canvas.picture(_alt(scene), "soul-gems")


def panel(scene: Scene[State]) -> Picture | None:
    return board(scene) if occupied(scene.view.table.board) else None


@cache
def _background(flipped: bool) -> Canvas:
    canvas = Canvas.blank(WIDTH, HEIGHT)
    Squares(canvas, flipped).draw_empty()
    for top in _BAR_TOPS:
        canvas.box((MARGIN, top, _RIGHT, top + _BAR), PANEL)
    return canvas


def _bar(canvas: Canvas, scene: Scene[State], colour: int, top: int) -> None:
    """A Guardian's Gem, name and pools; and for the mover, the phase."""
    state, status, y = scene.view.table, scene.view.status, top + _BAR // 2
    guardian, seat, settings = state.guardians[colour], state.seat_of(colour), settings_of(scene)
    cracks = cracks_drawn(guardian.cracks, settings.numbers.cracks_to_break)
    canvas.stamp(gem_sprite(colour, cracks, guardian.broken, 58), (MARGIN + 40, y))
    if guardian.broken:
        count, ink = f"{guardian.mends}/{settings.numbers.mends_to_repair}", RED
    else:
        count, ink = (
            f"{guardian.cracks}/{settings.numbers.cracks_to_break}",
            TEXT if guardian.cracks else MUTED,
        )
    canvas.text((MARGIN + 74, y), count, 32, ink, "bold")
    left, right = MARGIN + 146, _pools(canvas, guardian, colour, y, settings)
    if state.phase != COLOUR:
        canvas.disc((left + 22, y), 24, TRAY)
        canvas.stamp(piece_sprite(LETTERS[colour][0], 40), (left + 22, y - 1))
        left += 56
    if seat in (status.outcome.winners if status.outcome else status.waiting_on):
        canvas.box((MARGIN, top, _RIGHT, top + _BAR), None, GOLD, 4)
        label = "Winner" if status.outcome else PHASES[state.phase]
        width = typeset.width(label, 32, "bold") + 20
        canvas.pill((right - width / 2, y), label, 32, GOLD, INK)
        right -= width + 12
    canvas.text((left, y), scene.names[seat], 34, TEXT, "bold", room=right - left)


def _pools(canvas: Canvas, guardian: Guardian, colour: int, y: int, settings: Settings) -> float:
    """From the right. Gives how far left they reach."""
    x = _RIGHT - 16.0
    for text, size, ink, gap in (
        (f"+{costs.income(guardian, settings)}", 28, MUTED, 8),
        ("SP", 28, SOUL[colour], 6),
        (str(guardian.sp), 42, SOUL[colour], 20),
        ("LP", 28, GREEN, 6),
        (str(guardian.lp), 42, GREEN, 18),
    ):
        x -= canvas.text((x, y + (42 - size) * 0.36), text, size, ink, "bold", "right") + gap
    return x


def _shelves(canvas: Canvas, guardian: Guardian, colour: int, is_near: bool) -> None:
    """Beside a Guardian's half of the board: the Gem's own pieces, and then in red its captives."""
    for pieces, owner, tray, left in (
        (guardian.souls, colour, TRAY, _SHELVES),
        (guardian.captives, 1 - colour, mix(TRAY, RED, 0.5), _SHELVES + _SHELF + 2),
    ):
        kinds = [kind for kind in KINDS if kind in pieces]
        top = BOTTOM - _SLOT * len(kinds) if is_near else TOP
        if kinds:
            canvas.box((left, top, left + _SHELF, top + _SLOT * len(kinds)), tray, radius=10)
        for place, kind in enumerate(kinds):
            x, y, count = left + _SHELF // 2, top + _SLOT * place, pieces.count(kind)
            canvas.stamp(piece_sprite(coloured(kind, owner), _SHELF), (x, y + (25 if count > 1 else 37)))
            if count > 1:
                canvas.text((x, y + 60), str(count), 30, INK, "bold", "centre")


def _result(scene: Scene[State], outcome: Outcome) -> str:
    winner = outcome.winners[0] if outcome.winners else None
    result = "No winner" if winner is None else f"{scene.view.roles[winner] or scene.names[winner]} wins"
    return f"{result}: {outcome.way}." if outcome.way else f"{result}."


def _alt(scene: Scene[State]) -> str:
    state, settings = scene.view.table, settings_of(scene)
    sides = [
        f"{COLOURS[colour]} has {guardian.lp} LP and {guardian.sp} SP, Gem {condition(guardian, settings)}; "
        f"on the board: {army(state, colour)}."
        for colour, guardian in enumerate(state.guardians)
    ]
    outcome = scene.view.status.outcome
    opening = _result(scene, outcome) if outcome else headline(state)
    pins = [f"Your notes mark {listed(scene.pins)}."] if scene.pins else []
    return " ".join(["Soul Gems board.", opening, *sides, *pins])
