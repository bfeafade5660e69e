"""The whole picture: the map, and beneath it the four characters in turn order."""

from functools import cache

from engine.cataclysm import stats
from engine.cataclysm.board import Board
from engine.cataclysm.card_text import condition_name
from engine.cataclysm.describe import headline, summary
from engine.cataclysm.grid import HERO_STARTS, NOWHERE, VILLAIN_START
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.rules import Cataclysm
from engine.cataclysm.state import STORM_ROTATION, VILLAIN, Fighter, Table
from images import text as typeset
from images.canvas import Canvas, Picture
from images.cataclysm import land, overlays, tokens
from images.painter import Scene
from images.theme import GOLD, INK, LINE, MARGIN, MIN_TEXT, MUTED, PANEL, RED, TEXT, VIOLET, WIDTH

_GAP = 10
_CARD_WIDTH = (WIDTH - 2 * MARGIN - _GAP) // 2
_CARD_HEIGHT = 112
_STRIP = land.BOTTOM + 42
_CARDS = [
    (MARGIN + column * (_CARD_WIDTH + _GAP), _STRIP + row * (_CARD_HEIGHT + _GAP))
    for row in (0, 1)
    for column in (0, 1)
]
HEIGHT = _CARDS[-1][1] + _CARD_HEIGHT + MARGIN
_PLACES = ("1st", "2nd", "3rd", "4th")


def book_of(scene: Scene[Table]) -> Rulebook:
    rules = scene.view.rules
    assert isinstance(rules, Cataclysm)
    return rules.book


def draw(scene: Scene[Table]) -> Picture:
    board = Board(book_of(scene), scene.view.table.battle)
    canvas = _background().copy()
    land.draw_relief(canvas, board.terrain)
    _heading(canvas, scene, board)
    _play(canvas, scene, board)
    for place, seat in enumerate(board.battle.order):
        _card(canvas, scene, board, place, seat)
    summaries = [summary(board, seat) for seat in board.battle.order]
    return canvas.picture(" ".join(["Cataclysm board.", _ending(scene), headline(board), *summaries]))


@cache
def _background() -> Canvas:
    canvas = Canvas.blank(WIDTH, HEIGHT)
    land.draw_plain(canvas)
    for left, top in _CARDS:
        canvas.box((left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT), PANEL)
    return canvas


def _ending(scene: Scene[Table]) -> str:
    outcome = scene.view.status.outcome
    if outcome is None:
        return ""
    if not outcome.winners:
        return "Nobody wins."
    return "The Villain wins." if VILLAIN in outcome.winners else "The Heroes win."


def _heading(canvas: Canvas, scene: Scene[Table], board: Board) -> None:
    battle, y, right = board.battle, MARGIN + 18, float(WIDTH - MARGIN)
    canvas.text((land.LEFT, y), battle.map_name, 38, TEXT, "title", room=330)
    if ending := _ending(scene):
        canvas.text((right, y), ending.rstrip("."), 36, GOLD, "bold", "right")
    elif battle.phase == "pick":
        canvas.text((right, y), "Picking characters", 30, GOLD, "bold", "right")
    else:
        if board.book.storm:
            damage = stats.storm_damage(battle.rotation)
            storm = f"Storm −{damage} HP" if damage else f"Storm at {STORM_ROTATION}"
            right -= canvas.text((right, y), storm, 28, RED if damage else MUTED, "bold", "right") + 28
        canvas.text((right, y), f"Rotation {battle.rotation}", 30, GOLD, "bold", "right")


def _play(canvas: Canvas, scene: Scene[Table], board: Board) -> None:
    """Tokens, with either what is being chosen or what last happened."""
    battle, focus = board.battle, scene.focus
    verb = focus.words[0] if focus and len(focus.words) == 1 and focus.step.options else ""
    ability = board.book.abilities.get(verb)
    if focus and (verb == "move" or (ability and ability.target == "tile")):
        overlays.destinations(canvas, board, focus, verb == "move")
        _tokens(canvas, board)
    elif focus and ability:
        overlays.reach(canvas, board, battle.mover, ability, focus)
        _tokens(canvas, board)
        overlays.forecasts(canvas, board, battle.mover, ability)
    elif battle.pending:
        overlays.threat(canvas, board)
        _tokens(canvas, board)
    else:
        marks = scene.view.events
        overlays.trails(canvas, marks)
        _tokens(canvas, board)
        overlays.results(canvas, board, marks)


def _tokens(canvas: Canvas, board: Board) -> None:
    battle = board.battle
    for tile in (*HERO_STARTS, VILLAIN_START) if battle.phase == "pick" else ():
        canvas.disc(land.centre(tile), 24, INK, RED if tile == VILLAIN_START else TEXT)
        canvas.text(land.centre(tile), "V" if tile == VILLAIN_START else "H", 26, TEXT, "bold", "centre")
    placed = [(seat, fighter) for seat, fighter in enumerate(board.fighters) if fighter.tile != NOWHERE]
    for seat, fighter in placed:
        x, y = land.centre(fighter.tile)
        lit = seat == battle.mover and battle.phase != "over"
        tokens.token(
            canvas, (x, y - 2), board.book.characters[fighter.character], 58 if seat == VILLAIN else 52, lit
        )
    for _, fighter in placed:
        x, y = land.centre(fighter.tile)
        canvas.box((x - 26, y + 17, x + 26, y + 30), INK, radius=4)
        tokens.health_bar(
            canvas, (x - 24, y + 19, x + 24, y + 28), fighter.hp, stats.max_hp(board.book, fighter), 3
        )


def _card(canvas: Canvas, scene: Scene[Table], board: Board, place: int, seat: int) -> None:
    (left, top), fighter, status = _CARDS[place], board.fighters[seat], scene.view.status
    inside, end = left + 82, left + _CARD_WIDTH - 14
    if seat in (status.outcome.winners if status.outcome else status.waiting_on):
        canvas.box((left, top, left + _CARD_WIDTH, top + _CARD_HEIGHT), None, GOLD, 4)
    x = inside + canvas.text((inside, top + 26), scene.view.roles[seat], 29, TEXT, "bold", room=200) + 12
    canvas.text((x, top + 27), scene.names[seat], MIN_TEXT, MUTED, room=end - x - 70)
    if not fighter.character:
        canvas.disc((left + 42, top + 56), 26, None, LINE, 4)
        canvas.text((inside, top + 72), "is choosing…", 26, MUTED)
        return
    tokens.token(canvas, (left + 42, top + 40), board.book.characters[fighter.character], 52)
    if board.battle.phase != "pick":
        canvas.text((left + 42, top + 89), _PLACES[place], MIN_TEXT, MUTED, "bold", "centre")
    if not fighter.hp:
        canvas.text((inside, top + 72), "Defeated", 28, RED, "bold")
        return
    canvas.text((end, top + 27), f"Lv {board.battle.level}", MIN_TEXT, MUTED, "bold", "right")
    most = stats.max_hp(board.book, fighter)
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
