"""The four characters beneath the map, in turn order."""

from engine.cataclysm.content.grid import NAMES, NOWHERE
from engine.cataclysm.rules import stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.state import VILLAIN, Fighter, Table
from engine.cataclysm.text.cards import condition_name
from images import text as typeset
from images.canvas import Canvas
from images.cataclysm import tokens
from images.cataclysm.viewport import BOTTOM
from images.painter import Scene
from images.theme import GOLD, LINE, MARGIN, MIN_TEXT, MUTED, PANEL, RED, TEXT, VIOLET, WIDTH

_GAP = 10
_CARD_WIDTH = (WIDTH - 2 * MARGIN - _GAP) // 2
_CARD_HEIGHT = 112
_STRIP = BOTTOM + 84
_CARDS = [
    (MARGIN + column * (_CARD_WIDTH + _GAP), _STRIP + row * (_CARD_HEIGHT + _GAP))
    for row in (0, 1)
    for column in (0, 1)
]
HEIGHT = _CARDS[-1][1] + _CARD_HEIGHT + MARGIN
_PLACES = ("1st", "2nd", "3rd", "4th")


def draw(canvas: Canvas, scene: Scene[Table], board: Board) -> None:
    for place, seat in enumerate(board.battle.order):
        _card(canvas, scene, board, place, seat)


def _place_text(board: Board, place: int, seat: int) -> str:
    if board.settings.free_order and seat != VILLAIN:
        return "to go" if seat in board.battle.to_play else ""
    return _PLACES[place]


def _card(canvas: Canvas, scene: Scene[Table], board: Board, place: int, seat: int) -> None:
    (left, top), fighter, status = _CARDS[place], board.fighters[seat], scene.view.status
    inside, end = left + 82, left + _CARD_WIDTH - 14
    canvas.box((left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT), PANEL)
    if seat in (status.outcome.winners if status.outcome else status.waiting_on):
        canvas.box((left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT), None, GOLD, 4)
    x = inside + canvas.text((inside, top + 26), scene.view.roles[seat], 29, TEXT, "bold", room=200) + 12
    canvas.text((x, top + 27), scene.names[seat], MIN_TEXT, MUTED, room=end - x - 70)
    if not fighter.character:
        canvas.disc((left + 42, top + 56), 26, None, LINE, 4)
        canvas.text((inside, top + 72), "is choosing…", 26, MUTED)
        return
    tokens.token(canvas, (left + 42, top + 40), board.settings.characters[fighter.character], 52)
    if board.battle.phase != "pick":
        canvas.text((left + 42, top + 89), _place_text(board, place, seat), MIN_TEXT, MUTED, "bold", "centre")
    if not fighter.hp:
        canvas.text((inside, top + 72), "Defeated", 28, RED, "bold")
        return
    canvas.text(
        (end, top + 27), NAMES[fighter.tile] if fighter.tile != NOWHERE else "", 26, MUTED, "bold", "right"
    )
    most = stats.max_hp(board.settings, fighter)
    canvas.text((end, top + 59), f"{fighter.will} Will", 26, tokens.WILL, "bold", "right")
    x = inside + canvas.text((inside, top + 59), str(fighter.hp), 29, TEXT, "bold")
    canvas.text((x, top + 60), f"/{most}", MIN_TEXT, MUTED)
    tokens.health_bar(canvas, (inside + 126, top + 51, end - 98, top + 67), fighter.hp, most, 6)
    canvas.text((inside, top + 89), _effects(fighter, end - inside), MIN_TEXT, VIOLET, "bold")


def _effects(fighter: Fighter, room: float) -> str:
    """With their strengths if those fit, else by name, else as many as fit and a count of the rest."""
    effects = [("shield", fighter.shield)] if fighter.shield else []
    effects += [(condition.kind, condition.amount) for condition in fighter.conditions]
    names = [kind.title() for kind, _ in effects]
    versions = [[condition_name(kind, amount) for kind, amount in effects], names]
    versions += [[*names[:-hidden], f"+{hidden}"] for hidden in range(1, len(names))]
    lines = (" · ".join(version) for version in versions)
    return next(line for line in lines if typeset.line_width(line, MIN_TEXT, "bold") <= room)
