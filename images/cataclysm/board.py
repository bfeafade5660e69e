"""The whole picture: the map with its key, and beneath it the four characters in turn order."""

from collections.abc import Sequence

from engine.cataclysm.content.grid import (
    BY_NAME,
    DISTANCE,
    HERO_STARTS,
    NAMES,
    NOWHERE,
    TILES,
    VILLAIN_START,
    around,
)
from engine.cataclysm.content.schema import Ability
from engine.cataclysm.rules import events, stats
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.state import ENEMIES, STORM_ROTATION, VILLAIN, Table
from engine.cataclysm.text import inspection
from engine.cataclysm.text.describe import headline, summary
from engine.core.events import Event
from images import text as typeset
from images.canvas import Canvas, Picture
from images.cataclysm import labels, land, marks, overlays, strip, tokens
from images.cataclysm.labels import Label
from images.cataclysm.scene import board_of
from images.cataclysm.viewport import BOTTOM, LEFT, SIDE, WHOLE, Viewport, cropped_to
from images.painter import Scene
from images.theme import GOLD, GREEN, INK, MARGIN, MUTED, RED, TEXT, VIOLET, WIDTH, Colour

_Key = list[tuple[str, Colour]]
_SAFE = (0,) * len(TILES)
_HEIGHTS: _Key = [("▲ hill", MUTED), ("▲▲ mountain", MUTED), ("▲▲▲ peak", MUTED)]


def draw(scene: Scene[Table]) -> Picture:
    board = board_of(scene)
    happened, pins = marks.worth_marking(scene.view.events, scene.view.seat), _pins(scene)
    port = viewport(scene)
    canvas = land.ground(port, strip.HEIGHT)
    land.draw_relief(canvas, port, board.terrain)
    land.draw_contours(canvas, port, board.terrain)
    _heading(canvas, scene, board)
    key, wanted = _overlay(canvas, port, scene, board, happened)
    placed = labels.place(port, wanted, board.occupied)
    labels.draw_leaders(canvas, port, placed)
    overlays.pins(canvas, port, pins)
    _tokens(canvas, port, board)
    labels.draw(canvas, port, placed)
    _key(canvas, (key or _heights(board)) + ([("Noted", VIOLET)] if pins else []))
    strip.draw(canvas, scene, board)
    shown = "" if port == WHOLE else f", from {NAMES[port.tiles[0]]} to {NAMES[port.tiles[-1]]}"
    summaries = [summary(board, seat) for seat in board.battle.order]
    return canvas.picture(
        " ".join([f"Cataclysm board{shown}.", _ending(scene), headline(board), *summaries]), "cataclysm"
    )


def _heights(board: Board) -> _Key:
    percent = board.settings.height_percent
    return [*_HEIGHTS, (f"±{percent}% a level", GOLD)] if percent else _HEIGHTS


def _pins(scene: Scene[Table]) -> list[int]:
    return [BY_NAME[name] for name in scene.pins if name in BY_NAME]


def viewport(scene: Scene[Table]) -> Viewport:
    """Cropped, it holds whoever is choosing, the nearest enemy and every target; then what else fits."""
    board, focus = board_of(scene), scene.focus
    seats = [scene.view.seat, board.battle.mover, VILLAIN]
    seats.insert(0, inspection.find(board, scene.subject)[0])
    seat = next((each for each in seats if each is not None and board.occupied[each] != NOWHERE), None)
    if not scene.zoomed or seat is None:
        return WHOLE
    here = board.occupied[seat]
    nearest = DISTANCE[here].__getitem__
    enemies = sorted((board.occupied[each] for each in board.standing(ENEMIES[seat])), key=nearest)
    needed, chosen = [here, *enemies[:1]], list[int]()
    for option in focus.step.options if focus else ():
        if (target := inspection.find(board, option.token)[0]) is not None:
            needed.append(board.occupied[target])
        elif option.token in BY_NAME:
            chosen.append(BY_NAME[option.token])
    others = sorted((tile for tile in board.occupied if tile != NOWHERE), key=nearest)
    fallen = [event.tile for event in scene.view.events if isinstance(event, events.Defeated)]
    room = [*around(here, 1), *sorted(chosen, key=nearest)]
    return cropped_to(needed, [*enemies, *_pins(scene), *others, *fallen, *room])


def _ending(scene: Scene[Table]) -> str:
    outcome = scene.view.status.outcome
    if outcome is None:
        return ""
    if not outcome.winners:
        return "Nobody wins."
    return "The Villain wins." if VILLAIN in outcome.winners else "The Heroes win."


def _heading(canvas: Canvas, scene: Scene[Table], board: Board) -> None:
    battle, y, right = board.battle, MARGIN + 18, float(WIDTH - MARGIN)
    canvas.text((LEFT, y), battle.map_name, 38, TEXT, "title", room=330)
    if ending := _ending(scene):
        canvas.text((right, y), ending.rstrip("."), 36, GOLD, "bold", "right")
    elif battle.phase == "pick":
        canvas.text((right, y), "Picking characters", 30, GOLD, "bold", "right")
    else:
        if board.settings.storm:
            loss, unit = (
                stats.storm_strength(board.settings, battle.rotation),
                "%" if board.settings.storm_takes_share else " HP",
            )
            storm = f"Storm −{loss}{unit}" if loss else f"Storm at {STORM_ROTATION}"
            right -= canvas.text((right, y), storm, 28, RED if loss else MUTED, "bold", "right") + 28
        canvas.text((right, y), f"Rotation {battle.rotation}", 30, GOLD, "bold", "right")


def _overlay(
    canvas: Canvas, port: Viewport, scene: Scene[Table], board: Board, happened: Sequence[Event]
) -> tuple[_Key, list[Label]]:
    """What is inspected, or else what is being chosen, or else what has happened."""
    battle, focus, seat = board.battle, scene.focus, scene.view.seat
    is_live = battle.phase not in ("pick", "over")
    subject, ability = inspection.find(board, scene.subject)
    if is_live and subject is not None and board.fighters[subject].hp:
        return _inspected(canvas, port, board, subject, ability, seat), []
    if battle.pending:
        return [], overlays.threat(canvas, port, board)
    verb = focus.words[0] if focus and len(focus.words) == 1 and focus.step.options else ""
    ability = board.settings.abilities.get(verb)
    if focus and ability and ability.target != "tile":
        centres = [BY_NAME[option.token] for option in focus.step.options if option.token in BY_NAME]
        overlays.reach(canvas, port, board, battle.mover, ability, centres)
        key = [(f"In {ability.name}'s reach", GREEN)] + ([("May be its centre", GOLD)] if centres else [])
        return key, overlays.forecasts(canvas, port, board, battle.mover, ability)
    damage = (
        damage_by_tile(board, seat)
        if focus and is_live and seat is not None and board.fighters[seat].hp
        else _SAFE
    )
    is_unsafe = any(damage[tile] for tile in port.tiles)
    if focus and (ability or verb == "move"):
        stride = ability.reach if ability else board.stride(battle.mover)
        cards = overlays.destinations(canvas, port, board, focus.step, stride, damage)
        land.draw_contours(canvas, port, board.terrain)
        return [("Cost", TEXT), *([("Danger", overlays.DANGER)] if is_unsafe else []), *cards], []
    overlays.danger(canvas, port, board, damage)
    marks.trails(canvas, port, happened)
    key = [("Estimated damage to you there next turn", overlays.DANGER)] if is_unsafe else []
    return key, marks.hp_labels(board, happened)


def _inspected(
    canvas: Canvas, port: Viewport, board: Board, subject: int, ability: Ability | None, viewer: int | None
) -> _Key:
    if ability:
        overlays.reach(canvas, port, board, subject, ability)
        return [(f"In reach of {board.name(subject)}'s {ability.name} now", GREEN)] if ability.reach else []
    enemies, apart = board.standing(ENEMIES[subject]), DISTANCE[board.occupied[subject]]
    victim = min(enemies, key=lambda enemy: (enemy != viewer, apart[board.occupied[enemy]]))
    overlays.danger(canvas, port, board, damage_by_tile(board, victim, (subject,)))
    return [(f"Estimate: {board.name(subject)}'s damage to {board.name(victim)} next turn", overlays.DANGER)]


def _key(canvas: Canvas, key: _Key) -> None:
    """One line beneath the map, in smaller type if it is long."""
    width = sum(typeset.line_width(text, 28, "bold") + 28 for text, _ in key)
    size, x = min(28, int(28 * (SIDE + 20) / width)), float(LEFT)
    for text, colour in key:
        x += canvas.text((x, BOTTOM + 58), text, size, colour, "bold") + size


def _tokens(canvas: Canvas, port: Viewport, board: Board) -> None:
    battle, size = board.battle, port.size
    for tile in (*HERO_STARTS, VILLAIN_START) if battle.phase == "pick" else ():
        canvas.disc(port.centre(tile), 24, INK, RED if tile == VILLAIN_START else TEXT)
        canvas.text(port.centre(tile), "V" if tile == VILLAIN_START else "H", 26, TEXT, "bold", "centre")
    placed = [(seat, each) for seat, each in enumerate(board.fighters) if port.shows(each.tile)]
    for seat, fighter in placed:
        x, y = port.centre(fighter.tile)
        lit = seat == battle.mover and battle.phase in ("lock-in", "action")
        character = board.settings.characters[fighter.character]
        tokens.token(
            canvas, (x, y - size * 0.05), character, round(size * (1 if character.villain else 0.9)), lit
        )
    for _, fighter in placed:
        x, y = port.centre(fighter.tile)
        half, top, bottom = size * 0.44, y + size * 0.34, y + size * 0.5
        canvas.box((x - half, top, x + half, bottom), INK, radius=4)
        most = stats.max_hp(board.settings, fighter)
        tokens.health_bar(canvas, (x - half + 2, top + 2, x + half - 2, bottom - 2), fighter.hp, most, 3)
        if height := board.terrain.heights[fighter.tile]:
            land.draw_badge(canvas, port, fighter.tile, height)
