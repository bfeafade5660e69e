"""The whole picture: the board between the two Guardians, and the phases beneath."""

from functools import cache

from engine.core.words import listed
from engine.soul_gems.content.board import BLACK, COLOURS, KINDS, LETTERS, WHITE, coloured
from engine.soul_gems.rules import costs
from engine.soul_gems.rules.state import (
    COLOUR,
    CRACKS_TO_BREAK,
    END,
    MENDS_TO_REPAIR,
    PHASES,
    UPKEEP,
    WINNING_LP,
    Guardian,
    State,
)
from engine.soul_gems.text.describe import army, condition, headline
from images import text as typeset
from images.canvas import Canvas, Picture
from images.painter import Scene
from images.soul_gems.overlay import overlay
from images.soul_gems.pieces import SOUL, gem_sprite, piece_sprite
from images.soul_gems.squares import BOTTOM, Squares
from images.theme import GOLD, GREEN, INK, LINE, MARGIN, MIN_TEXT, MUTED, PANEL, RED, TEXT, WIDTH, mix

_PANEL_HEIGHT = 150
_PANEL_TOPS = (BOTTOM + 46, MARGIN)
"""The near player's, then the far player's."""
_STRIP = _PANEL_TOPS[0] + _PANEL_HEIGHT + 36
HEIGHT = _STRIP + 24 + MARGIN
_RIGHT = WIDTH - MARGIN
_GEM_X = MARGIN + 80
_INSIDE = MARGIN + 160
_END = _RIGHT - 16
_TRAY = (158, 168, 192)
_ICON = 50


def board(scene: Scene[State]) -> Picture:
    view, state = scene.view, scene.view.table
    near = WHITE if view.seat is None else state.colour_of(view.seat)
    flipped = near == BLACK and state.phase != COLOUR
    canvas = _background(flipped).copy()
    Squares(canvas, flipped).draw(state, view.events, overlay(scene))
    outcome = view.status.outcome
    for colour, top in zip((near, 1 - near), _PANEL_TOPS, strict=True):
        seat = state.seat_of(colour)
        if seat in (outcome.winners if outcome else view.status.waiting_on):
            canvas.box((MARGIN, top, _RIGHT, top + _PANEL_HEIGHT), None, GOLD, 4)
        _gem(canvas, state.guardians[colour], colour, top)
        _pools(canvas, state, colour, scene.names[seat], top)
        if state.phase == COLOUR:
            canvas.text((_INSIDE, top + 108), "Fifteen pieces wait in the Gem", 26, MUTED)
        else:
            _contents(canvas, state.guardians[colour], colour, top + 108)
    _strip(canvas, scene)
    return canvas.picture(_alt(scene), "soul-gems")


@cache
def _background(flipped: bool) -> Canvas:
    canvas = Canvas.blank(WIDTH, HEIGHT)
    Squares(canvas, flipped).draw_empty()
    for top in _PANEL_TOPS:
        canvas.box((MARGIN, top, _RIGHT, top + _PANEL_HEIGHT), PANEL)
    return canvas


def _gem(canvas: Canvas, guardian: Guardian, colour: int, top: int) -> None:
    canvas.stamp(gem_sprite(colour, guardian.cracks, guardian.broken, 100), (_GEM_X, top + 58))
    if guardian.broken:
        text, ink = f"Repair {guardian.mends}/{MENDS_TO_REPAIR}", RED
    else:
        text, ink = f"Cracks {guardian.cracks}/{CRACKS_TO_BREAK}", TEXT if guardian.cracks else MUTED
    canvas.text((_GEM_X, top + 124), text, MIN_TEXT, ink, "bold", "centre")


def _pools(canvas: Canvas, state: State, colour: int, name: str, top: int) -> None:
    guardian, y, x = state.guardians[colour], top + 37, float(_END)
    income = f"+{costs.income(guardian)}"
    for text, size, ink, gap in (
        (income, 26, MUTED, 8),
        ("SP", 26, SOUL[colour], 7),
        (str(guardian.sp), 42, SOUL[colour], 26),
        ("LP", 26, GREEN, 7),
        (str(guardian.lp), 42, GREEN, 20),
    ):
        x -= canvas.text((x, y + (42 - size) * 0.36), text, size, ink, "bold", "right") + gap
    left = _INSIDE
    if state.phase != COLOUR:
        canvas.disc((left + 22, y), 24, _TRAY)
        canvas.stamp(piece_sprite(LETTERS[colour][0], 40), (left + 22, y - 1))
        left += 56
    canvas.text((left, y), name, 34, TEXT, "bold", room=x - left)
    # The road to 1000 LP.
    canvas.fill((_INSIDE, top + 66, _END, top + 72), LINE)
    reached = _INSIDE + (_END - _INSIDE) * min(1, guardian.lp / WINNING_LP)
    canvas.fill((_INSIDE, top + 66, reached, top + 72), GREEN)


def _contents(canvas: Canvas, guardian: Guardian, colour: int, y: int) -> None:
    """The Gem's own pieces from the left, and its captives from the right."""
    if not guardian.souls + guardian.captives:
        canvas.text((_INSIDE, y), "The Gem is empty", 26, MUTED)
    for pieces, owner, tray in (
        (guardian.souls, colour, _TRAY),
        (guardian.captives, 1 - colour, mix(_TRAY, RED, 0.5)),
    ):
        counts = {kind: str(pieces.count(kind)) for kind in KINDS if kind in pieces}
        widths = {kind: _ICON - 3 + typeset.width(count, 28, "bold") for kind, count in counts.items()}
        total = sum(widths.values()) + 12
        x = _INSIDE if owner == colour else _END - total
        if counts:
            canvas.box((x, y - 28, x + total, y + 29), tray, radius=12)
        for kind, count in counts.items():
            canvas.paste(piece_sprite(coloured(kind, owner), _ICON), (x + 2, y - _ICON // 2))
            canvas.text((x + _ICON - 2, y + 8), count, 28, INK, "bold")
            x += widths[kind]


def _strip(canvas: Canvas, scene: Scene[State]) -> None:
    state, outcome = scene.view.table, scene.view.status.outcome
    if outcome or state.phase < UPKEEP:
        canvas.box((MARGIN, _STRIP - 24, _RIGHT, _STRIP + 24), GOLD if outcome else PANEL, radius=24)
        canvas.text((WIDTH / 2, _STRIP), _banner(scene), 30, INK if outcome else GOLD, "bold", "centre", 860)
        return
    canvas.text((_GEM_X, _STRIP), f"Turn {scene.view.status.round}", 30, TEXT, "bold", "centre")
    each = (_RIGHT - _INSIDE + 8) / 5
    for index, phase in enumerate(range(UPKEEP, END + 1)):
        left, now = _INSIDE + index * each, phase == state.phase
        canvas.box((left, _STRIP - 24, left + each - 8, _STRIP + 24), GOLD if now else PANEL, radius=24)
        ink = INK if now else TEXT if phase > state.phase else mix(MUTED, PANEL, 0.4)
        canvas.text((left + each / 2 - 4, _STRIP), PHASES[phase], 28, ink, "bold", "centre")


def _banner(scene: Scene[State]) -> str:
    state, outcome = scene.view.table, scene.view.status.outcome
    if outcome is None:
        return "Choosing colours" if state.phase == COLOUR else f"{COLOURS[state.mover]} places a King"
    winner = outcome.winners[0] if outcome.winners else None
    result = "No winner" if winner is None else f"{scene.view.roles[winner] or scene.names[winner]} wins"
    return f"{result}: {outcome.way}" if outcome.way else result


def _alt(scene: Scene[State]) -> str:
    state = scene.view.table
    sides = [
        f"{COLOURS[colour]} has {guardian.lp} LP and {guardian.sp} SP, Gem {condition(guardian)}; "
        f"on the board: {army(state, colour)}."
        for colour, guardian in enumerate(state.guardians)
    ]
    opening = f"{_banner(scene)}." if scene.view.status.outcome else headline(state)
    pins = [f"Your notes mark {listed(scene.pins)}."] if scene.pins else []
    return " ".join(["Soul Gems board.", opening, *sides, *pins])
