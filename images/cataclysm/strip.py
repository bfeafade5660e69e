"""The four characters beneath the map, in turn order."""

from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import Fighter, Table
from engine.cataclysm.text.card_text import condition_name
from images import text as typeset
from images.canvas import Canvas
from images.cataclysm import tokens
from images.cataclysm.viewport import BOTTOM
from images.painter import Scene
from images.theme import GOLD, GREEN, LINE, MARGIN, MIN_TEXT, MUTED, PANEL, RED, TEXT, VIOLET, WIDTH

_GAP = 8
_CARD_WIDTH = (WIDTH - 2 * MARGIN - 3 * _GAP) // 4
_CARD_HEIGHT = 90
_TOP = BOTTOM + 36
HEIGHT = _TOP + _CARD_HEIGHT + MARGIN - 6


def draw(canvas: Canvas, scene: Scene[Table], board: Board) -> None:
    for place, seat in enumerate(board.battle.order):
        _card(canvas, scene, board, MARGIN + place * (_CARD_WIDTH + _GAP), seat)


def _card(canvas: Canvas, scene: Scene[Table], board: Board, left: int, seat: int) -> None:
    """Its last line is for lasting effects, and while there are none for whoever holds the seat."""
    fighter, status, top = board.fighters[seat], scene.view.status, _TOP
    inside, end, box = left + 58, left + _CARD_WIDTH - 9, (left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT)
    canvas.box(box, PANEL)
    if seat in (status.outcome.winners if status.outcome else status.waiting_on):
        canvas.box(box, None, GOLD, 4)
    canvas.text((inside, top + 19), scene.view.roles[seat], 25, TEXT, "bold", room=end - inside)
    if effects := _effects(fighter, end - left - 10):
        canvas.text((left + 10, top + 73), effects, MIN_TEXT, VIOLET, "bold")
    else:
        canvas.text((left + 10, top + 73), scene.names[seat], MIN_TEXT, MUTED, room=end - left - 10)
    if not fighter.character:
        canvas.disc((left + 31, top + 33), 20, None, LINE, 4)
        canvas.text((inside, top + 47), "is choosing", MIN_TEXT, MUTED)
        return
    letters = tokens.letters_in(board.settings, board.battle).get(fighter.character, "")
    tokens.token(
        canvas, (left + 31, top + 33), board.settings.characters[fighter.character], 42, letters=letters
    )
    if not fighter.hp:
        canvas.text((inside, top + 47), "Defeated", 26, RED, "bold")
        return
    ink = RED if stats.is_bloodied(board.settings, fighter) else GREEN
    canvas.text((inside, top + 47), str(fighter.hp), 32 if fighter.hp < 1000 else MIN_TEXT, ink, "bold")
    canvas.text((end, top + 48), f"{fighter.will} Will", MIN_TEXT, tokens.WILL, "bold", "right")


def _effects(fighter: Fighter, room: float) -> str:
    """With their strengths if those fit, else by name, else as many as fit and a count of the rest."""
    effects = [("shield", fighter.shield)] if fighter.shield else []
    effects += [(condition.kind, condition.amount) for condition in fighter.conditions]
    names = [kind.title() for kind, _ in effects]
    versions = [[condition_name(kind, amount) for kind, amount in effects], names]
    versions += [[*names[:-hidden], f"+{hidden}"] for hidden in range(1, len(names))]
    lines = (" · ".join(version) for version in versions)
    return next(line for line in lines if typeset.line_width(line, MIN_TEXT, "bold") <= room)
