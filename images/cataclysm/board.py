"""The whole picture: the map with its key, and beneath it the four characters in turn order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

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
from engine.cataclysm.rules.approach import WAYS, approaches
from engine.cataclysm.rules.board import Board
from engine.cataclysm.rules.danger.estimate import damage_by_tile
from engine.cataclysm.rules.danger.risk import Fatal, risk
from engine.cataclysm.rules.state import ENEMIES, STORM_ROTATION, VILLAIN, Table
from engine.cataclysm.text import inspection
from engine.cataclysm.text.describe import headline, summary
from engine.core.events import Event
from images import text as typeset
from images.canvas import Canvas, Picture
from images.cataclysm import labels, land, marks, overlays, strip, tokens
from images.cataclysm.labels import Label
from images.cataclysm.scene import board_of
from images.cataclysm.viewport import WHOLE, Viewport, cropped_to
from images.painter import Scene
from images.theme import GOLD, GREEN, INK, MARGIN, MUTED, RED, TEXT, VIOLET, WIDTH, Colour

_Key = list[tuple[str, Colour]]
_STORM_WARNING = 4
"""In rotations."""
_SMALLEST_KEY = 18
_HEIGHTS: _Key = [("▲ hill", MUTED), ("▲▲ mountain", MUTED), ("▲▲▲ peak", MUTED)]


class _Overlay(NamedTuple):
    key: _Key
    labels: list[Label]
    dangers: dict[int, int]
    """By tile."""


def draw(scene: Scene[Table]) -> Picture:
    board = board_of(scene)
    happened, pins = marks.worth_marking(scene.view.events, scene.view.seat), _pins(scene)
    port = viewport(scene)
    canvas = land.ground(port, strip.HEIGHT)
    land.draw_relief(canvas, port, board.terrain)
    land.draw_contours(canvas, port, board.terrain)
    key, wanted, dangers = _overlay(canvas, port, scene, board, happened)
    placed = labels.place(port, wanted, board.occupied)
    labels.draw_leaders(canvas, port, placed)
    overlays.pins(canvas, port, pins)
    _tokens(canvas, port, board)
    overlays.danger(canvas, port, dangers, [each.box for each in placed])
    labels.draw(canvas, port, placed)
    _heading(canvas, scene, board, (key or _heights(board)) + ([("Noted", VIOLET)] if pins else []))
    strip.draw(canvas, scene, board)
    shown = "" if port == WHOLE else f", from {NAMES[port.tiles[0]]} to {NAMES[port.tiles[-1]]}"
    summaries = [summary(board, seat) for seat in board.battle.order]
    return canvas.picture(
        " ".join([f"Cataclysm board{shown}.", _ending(scene), headline(board), *summaries]), "cataclysm"
    )


def _heights(board: Board) -> _Key:
    percent = board.settings.height_percent
    return [*_HEIGHTS, (f"±{percent}% by height", GOLD)] if percent else _HEIGHTS


def _pins(scene: Scene[Table]) -> list[int]:
    return [BY_NAME[name] for name in scene.pins if name in BY_NAME]


def viewport(scene: Scene[Table]) -> Viewport:
    """Cropped, it holds whoever is choosing, every enemy, targets and notes; then what else fits."""
    board, focus = board_of(scene), scene.focus
    seats = [scene.view.seat, board.battle.mover, VILLAIN]
    seats.insert(0, inspection.find(board, scene.subject)[0])
    seat = next((each for each in seats if each is not None and board.occupied[each] != NOWHERE), None)
    if not scene.zoomed or seat is None:
        return WHOLE
    here = board.occupied[seat]
    nearest = DISTANCE[here].__getitem__
    enemies = sorted((board.occupied[each] for each in board.standing(ENEMIES[seat])), key=nearest)
    # The public picture leaves nobody out.
    standing = [tile for tile in board.occupied if tile != NOWHERE]
    needed = [here, *enemies] if scene.view.seat is not None else standing
    needed = [*needed, *_pins(scene), *_targets(board, scene)]
    chosen = [BY_NAME[each.token] for each in focus.step.options if each.token in BY_NAME] if focus else []
    others = sorted(standing, key=nearest)
    fallen = [event.tile for event in scene.view.events if isinstance(event, events.Defeated)]
    room = [*around(here, 1), *sorted(chosen, key=nearest)]
    return cropped_to(needed, [*others, *fallen, *room])


def _targets(board: Board, scene: Scene[Table]) -> Iterator[int]:
    """The tiles of whatever a waiting ability would affect, or the step on show names outside a group."""
    battle, focus, seat = board.battle, scene.focus, board.battle.mover
    if pending := battle.pending:
        attack = board.settings.abilities[pending.ability]
        victims = board.affected(pending.seat, attack, pending.origin, pending.aim)
        yield from (board.occupied[each] for each in (pending.seat, *victims))
    elif focus and battle.phase == "action" and seat == scene.view.seat:
        yield from (
            BY_NAME[each.token] for each in focus.step.options if each.token in BY_NAME and not each.group
        )
        for verb in focus.words[:1] or [option.token for option in focus.step.options]:
            ability = board.settings.abilities.get(verb)
            if verb in WAYS:
                yield from (each.tile for each in approaches(board, seat, verb))
            elif ability and ability.target in ("ally", "allies"):
                for aim in board.aims(seat, ability):
                    allies = board.affected(seat, ability, board.occupied[seat], aim)
                    yield from (board.occupied[ally] for ally in allies)


def _ending(scene: Scene[Table]) -> str:
    outcome = scene.view.status.outcome
    if outcome is None:
        return ""
    if not outcome.winners:
        return "Nobody wins."
    return "The Villain wins." if VILLAIN in outcome.winners else "The Heroes win."


def _heading(canvas: Canvas, scene: Scene[Table], board: Board, key: _Key) -> None:
    """One line: the key, in smaller type if it is long, and then how far the match has come."""
    battle, y, right = board.battle, MARGIN + 14, float(WIDTH - MARGIN)
    storm = stats.storm_strength(board.settings, battle.rotation)
    if ending := _ending(scene):
        text, colour = ending.rstrip("."), GOLD
    elif battle.phase == "pick":
        text, colour = battle.map_name, GOLD
    elif storm:
        text, colour = f"Storm −{storm}{'%' if board.settings.storm_takes_share else ' HP'}", RED
    elif board.settings.storm and battle.rotation >= STORM_ROTATION - _STORM_WARNING:
        text, colour = f"Storm in {STORM_ROTATION - battle.rotation}", RED
    else:
        text, colour = f"Rotation {battle.rotation}", GOLD
    room = right - canvas.text((right, y), text, 30, colour, "bold", "right") - MARGIN
    width = sum(typeset.line_width(text, 28, "bold") + 28 for text, _ in key)
    size, x = max(_SMALLEST_KEY, min(28, int(28 * room / width))), float(MARGIN)
    for text, colour in key:
        if (left := MARGIN + room - x) > 2 * size:
            x += canvas.text((x, y), text, size, colour, "bold", room=left) + size


def _overlay(
    canvas: Canvas, port: Viewport, scene: Scene[Table], board: Board, happened: Sequence[Event]
) -> _Overlay:
    """What is inspected, or else what is being chosen, or else what has happened."""
    battle, focus, seat = board.battle, scene.focus, scene.view.seat
    is_live = battle.phase not in ("pick", "over")
    subject, ability = inspection.find(board, scene.subject)
    if is_live and subject is not None and board.fighters[subject].hp:
        return _inspected(canvas, port, board, subject, ability, seat)
    if battle.pending:
        # Moves alone, since earlier blows would be taken for the one that is coming.
        marks.trails(canvas, port, [event for event in happened if isinstance(event, events.Moved)])
        return _Overlay([], overlays.threat(canvas, port, board), {})
    verb = focus.words[0] if focus and len(focus.words) == 1 and focus.step.options else ""
    ability = board.settings.abilities.get(verb)
    if focus and ability and ability.target != "tile":
        centres = [BY_NAME[option.token] for option in focus.step.options if option.token in BY_NAME]
        overlays.reach(canvas, port, board, battle.mover, ability, centres)
        key = [(f"In {ability.name}'s reach", GREEN), *([("May be its centre", GOLD)] if centres else [])]
        return _Overlay(key, overlays.forecasts(canvas, port, board, battle.mover, ability), {})
    if not (focus and is_live and seat is not None and board.fighters[seat].hp):
        marks.trails(canvas, port, happened)
        return _Overlay([], marks.hp_labels(board, happened), {})
    here = damage_by_tile(board, seat)[board.occupied[seat]]
    if ability or verb == "move":
        tiles = overlays.destinations(canvas, port, board, focus.step, ability)
        land.draw_contours(canvas, port, board.terrain)
        danger = [(f"Danger ({here} here)", overlays.DANGER)] if focus.warns else []
        key = [("Within reach" if ability else "Cost", TEXT), *danger, ("A card in reach", GOLD)]
        return _Overlay(key, [], _dangers(board, seat, tiles) if focus.warns else {})
    marks.trails(canvas, port, happened)
    if not focus.warns:
        return _Overlay([], marks.hp_labels(board, happened), {})
    may_move = battle.phase == "action" and battle.mover == seat and board.can_move(seat)
    dangers = _dangers(board, seat, board.destinations(seat) if may_move else ())
    # The alarm is kept for what is likely enough to heed, so the rest of what can be fatal is said here.
    fatal = ", fatal at worst" if risk(board, seat, board.occupied[seat]).fatal is Fatal.WORST_LUCK else ""
    key = [(f"Danger: {here} here{fatal}", overlays.DANGER), *_heights(board)[len(_HEIGHTS) :]]
    return _Overlay(key if here or dangers or fatal else [], marks.hp_labels(board, happened), dangers)


def _dangers(board: Board, seat: int, tiles: Iterable[int]) -> dict[int, int]:
    damage = damage_by_tile(board, seat)
    return {tile: damage[tile] for tile in tiles if damage[tile]}


def _inspected(
    canvas: Canvas, port: Viewport, board: Board, subject: int, ability: Ability | None, viewer: int | None
) -> _Overlay:
    if ability:
        overlays.reach(canvas, port, board, subject, ability)
        key = [(f"In reach of {board.name(subject)}'s {ability.name}", GREEN)] if ability.reach else []
        return _Overlay(key, [], {})
    enemies, apart = board.standing(ENEMIES[subject]), DISTANCE[board.occupied[subject]]
    victim = min(enemies, key=lambda enemy: (enemy != viewer, apart[board.occupied[enemy]]))
    damage = damage_by_tile(board, victim, (subject,))
    free = (tile for tile in TILES if tile not in board.occupied)
    key = [(f"{board.name(subject)}'s likely damage to {board.name(victim)}", overlays.DANGER)]
    return _Overlay(key, [], {tile: damage[tile] for tile in free if damage[tile]})


def _tokens(canvas: Canvas, port: Viewport, board: Board) -> None:
    battle, size = board.battle, port.size
    for tile in (*HERO_STARTS, VILLAIN_START) if battle.phase == "pick" else ():
        canvas.disc(port.centre(tile), 24, INK, RED if tile == VILLAIN_START else TEXT)
        canvas.text(port.centre(tile), "V" if tile == VILLAIN_START else "H", 26, TEXT, "bold", "centre")
    placed = [(seat, each) for seat, each in enumerate(board.fighters) if port.shows(each.tile)]
    letters = tokens.letters_in(board.settings, battle)
    for seat, fighter in placed:
        x, y = port.centre(fighter.tile)
        lit = seat == battle.mover and battle.phase in ("lock-in", "action")
        character = board.settings.characters[fighter.character]
        across = round(size * (1 if character.villain else 0.9))
        tokens.token(canvas, (x, y - size * 0.05), character, across, lit, letters.get(character.id, ""))
    for _, fighter in placed:
        x, y = port.centre(fighter.tile)
        half, top, bottom = size * 0.44, y + size * 0.34, y + size * 0.5
        canvas.box((x - half, top, x + half, bottom), INK, radius=4)
        most = stats.max_hp(board.settings, fighter)
        tokens.health_bar(canvas, (x - half + 2, top + 2, x + half - 2, bottom - 2), fighter.hp, most, 3)
        if height := board.terrain.heights[fighter.tile]:
            land.draw_badge(canvas, port, fighter.tile, height)
