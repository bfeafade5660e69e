"""A character's sheet and loadout, and for a seat that has yet to pick, the roster."""

from math import ceil

from engine.cataclysm.content.schema import MICROS, SKILLS, SLOTS, Ability, Character
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import lock_in, stats
from engine.cataclysm.rules.reactions import standing_order
from engine.cataclysm.rules.state import VILLAIN, Battle, Fighter, Secrets, Table
from engine.cataclysm.text import inspection
from engine.cataclysm.text.card_text import brief, character_facts, condition_text, special_text
from engine.cataclysm.tree.reacting import order_text
from images import text as typeset
from images.canvas import Canvas, Picture
from images.cataclysm import tokens
from images.cataclysm.fitting import fitting
from images.cataclysm.scene import board_of
from images.cataclysm.strip import HEIGHT
from images.painter import Scene
from images.theme import GOLD, INK, LINE, MARGIN, MIN_TEXT, MUTED, PANEL, TEXT, VIOLET, WIDTH

_RIGHT = WIDTH - MARGIN
_ROW, _OFFER_ROW = 88, 114
_CAPTION = 44
_ROSTER_ROW, _MOST_ROWS = 136, 7
_GRID_ROW, _MOST_GRID_ROWS = 82, 12
_HEADER = 144
_HEADER_LEFT = MARGIN + 146
_LINE = 30


def draw(scene: Scene[Table]) -> Picture:
    settings, table = board_of(scene).settings, scene.view.table
    seat = table.seat or 0
    return (
        _sheet(settings, table, seat)
        if table.battle.fighters[seat].character
        else _roster(settings, table, seat)
    )


def detail(scene: Scene[Table]) -> Picture | None:
    """The sheet of the character that is inspected, or whose card is."""
    board = board_of(scene)
    seat, _ = inspection.find(board, scene.subject)
    return None if seat is None else _sheet(board.settings, scene.view.table, seat)


def offer(scene: Scene[Table]) -> Picture:
    """At Lock-In: the cards that one tap takes, and beneath them what the character has already."""
    board = board_of(scene)
    settings, me = board.settings, board.fighters[board.battle.mover]
    offered = [
        settings.cards[card] for card in (*lock_in.recommendation(board)[0], *lock_in.alternatives(board))
    ]
    kit, top = settings.kit(me), MARGIN + _HEADER
    needed = top + 2 * _CAPTION + _OFFER_ROW * len(offered) + _ROW * len(kit) + MARGIN
    canvas = Canvas.blank(WIDTH, max(HEIGHT, needed))
    _header(canvas, settings, me, board.battle)
    for caption, abilities, row in (("Recommended", offered, _OFFER_ROW), ("Yours", kit, _ROW)):
        canvas.text((MARGIN, top + 20), caption, 30, GOLD, "bold")
        top += _CAPTION
        for ability in abilities:
            _ability(canvas, settings, None, me, ability, top, row)
            top += row
    told = " ".join(f"{ability.name}: {brief(settings, me, ability)}." for ability in offered)
    return canvas.picture(f"Cards recommended for {settings.name(me)}. {told}", "cataclysm")


def _sheet(settings: Settings, table: Table, seat: int) -> Picture:
    me = table.battle.fighters[seat]
    secrets = table.secrets if seat == table.seat else None
    character = settings.characters[me.character]
    special = typeset.wrap(special_text(character.special), MIN_TEXT, _RIGHT - MARGIN - 40)
    effects = _effect_lines(me)
    skills_top = MARGIN + _HEADER + _LINE * len(effects[1:])
    slots_top = skills_top + (166 if settings.micro else 66)
    talents_top = slots_top + SLOTS * _ROW + 12
    special_top = talents_top + 2 * _ROW
    bottom = special_top + 52 + _LINE * len(special)
    canvas = Canvas.blank(WIDTH, bottom + MARGIN)
    _header(canvas, settings, me, table.battle)
    for index, line in enumerate(effects):
        canvas.text((_HEADER_LEFT, MARGIN + 113 + _LINE * index), line, MIN_TEXT, VIOLET, "bold")
    _proficiencies(canvas, settings, me, skills_top)
    for slot in range(SLOTS):
        if slot < len(me.loadout):
            _ability(canvas, settings, secrets, me, settings.cards[me.loadout[slot]], slots_top + slot * _ROW)
        else:
            _empty_slot(
                canvas, slot < stats.slots_at(seat, table.battle.level), slot, slots_top + slot * _ROW
            )
    for index, talent in enumerate(character.talents):
        _ability(canvas, settings, secrets, me, talent, talents_top + index * _ROW)
    canvas.box((MARGIN, special_top, _RIGHT, bottom), PANEL)
    name = character.special.name
    x = (
        MARGIN
        + 20
        + canvas.text(
            (MARGIN + 20, special_top + 26), name, fitting(name, 29, 420, "bold"), GOLD, "bold", room=420
        )
    )
    canvas.text((x + 14, special_top + 27), "Special", MIN_TEXT, MUTED)
    critical = f"Criticals: {stats.critical_chance(me)}%, for +{stats.critical_percent(me)}%"
    canvas.text((_RIGHT - 18, special_top + 27), critical, MIN_TEXT, MUTED, "bold", "right")
    for index, line in enumerate(special):
        canvas.text((MARGIN + 20, special_top + 59 + _LINE * index), line, MIN_TEXT)
    kit = " ".join(f"{ability.name}: {brief(settings, me, ability)}." for ability in settings.kit(me))
    facts = ", ".join([f"{me.hp} HP", f"{me.will} Will", *effects])
    return canvas.picture(f"{character.name}'s sheet: {facts}. {kit}", "cataclysm")


def _header(canvas: Canvas, settings: Settings, me: Fighter, battle: Battle) -> None:
    character, left, most = settings.characters[me.character], _HEADER_LEFT, stats.max_hp(settings, me)
    letters, name = tokens.letters_in(settings, battle).get(character.id, ""), character.full_name
    tokens.token(canvas, (MARGIN + 64, MARGIN + 64), character, 128, letters=letters)
    canvas.text((_RIGHT, MARGIN + 24), f"Level {battle.level}", 30, GOLD, "bold", "right")
    canvas.text((left, MARGIN + 24), name, fitting(name, 42, 620, "title"), TEXT, "title", room=620)
    tokens.health_bar(canvas, (left, MARGIN + 62, left + 260, MARGIN + 84), me.hp, most, 8)
    health = f"{me.hp}/{most} HP   +{stats.recovery(settings, me)} a turn" if me.hp else "Defeated"
    canvas.text((left + 276, MARGIN + 73), health, fitting(health, 28, 370, "bold"), TEXT, "bold")
    canvas.text((_RIGHT, MARGIN + 73), f"{me.will} Will", 30, tokens.WILL, "bold", "right")


def _effect_lines(me: Fighter) -> list[str]:
    """Its shield and lasting effects, as many to a line as fit."""
    lines = [f"Shield {me.shield}"] if me.shield else []
    for effect in map(condition_text, me.conditions):
        if lines and typeset.line_width(f"{lines[-1]} · {effect}", MIN_TEXT, "bold") <= _RIGHT - _HEADER_LEFT:
            lines[-1] += f" · {effect}"
        else:
            lines.append(effect)
    return lines


def _proficiencies(canvas: Canvas, settings: Settings, me: Fighter, top: int) -> None:
    each = (_RIGHT - MARGIN + 10) / 3
    for index, skill in enumerate(SKILLS):
        left = MARGIN + index * each
        canvas.box((left, top, left + each - 10, top + (154 if settings.micro else 54)), PANEL)
        rows = [(str(skill), me.skills[index], 30, tokens.skill_colour(skill))]
        for micro in range(3 * index, 3 * index + 3) if settings.micro else ():
            rows.append((MICROS[micro], me.micros[micro], 25, TEXT if me.micros[micro] else MUTED))
        for row, (name, points, size, ink) in enumerate(rows):
            y = top + 27 + 33 * row + 3 * bool(row)
            canvas.text((left + 20, y), name.title(), size, ink, "body" if row else "bold")
            canvas.text((left + each - 30, y), str(points), size, ink, "bold", "right")


def _ability(
    canvas: Canvas,
    settings: Settings,
    secrets: Secrets | None,
    me: Fighter,
    ability: Ability,
    top: int,
    row: int = _ROW,
) -> None:
    used, left, scale = ability.id in me.used, MARGIN + 84, row / _ROW
    badge, line = (MARGIN + 42, top + row / 2 - 4), top + 25 * scale
    canvas.box((MARGIN, top, _RIGHT, top + row - 8), PANEL)
    canvas.disc(badge, 27, MUTED if used else tokens.WILL)
    canvas.text(badge, str(stats.cost(settings, me, ability)), 34, INK, "bold", "centre")
    right = float(_RIGHT - 18)
    if ability.trigger and secrets:
        order = order_text(standing_order(secrets, ability))
        right -= canvas.text((right, line + 1), order, MIN_TEXT, GOLD, "bold", "right") + 14
    size = fitting(ability.name, round(29 * scale), right - left, "bold")
    x = (
        left
        + 14
        + canvas.text(
            (left, line), ability.name, size, tokens.ability_colour(ability), "bold", room=right - left
        )
    )
    if right - x > 3 * MIN_TEXT:
        canvas.text(
            (x, line + 1),
            f"{ability.school} · used" if used else ability.school,
            MIN_TEXT,
            MUTED,
            room=right - x,
        )
    text, room = brief(settings, me, ability), _RIGHT - left - 16
    size = fitting(text, round(25 * scale), room)
    canvas.text((left, top + 58 * scale), text, size, MUTED if used else TEXT, room=room)


def _empty_slot(canvas: Canvas, is_open: bool, slot: int, top: int) -> None:
    canvas.box((MARGIN, top, _RIGHT, top + _ROW - 8), None, GOLD if is_open else LINE)
    text = "Open slot" if is_open else f"Slot opens at level {2 * slot}"
    canvas.text((WIDTH / 2, top + 40), text, 28, GOLD if is_open else MUTED, "body", "centre")


def _roster(settings: Settings, table: Table, seat: int) -> Picture:
    taken = [fighter.character for fighter in table.battle.fighters]
    free = [
        each
        for each in settings.characters.values()
        if each.villain == (seat == VILLAIN) and each.id not in taken
    ]
    canvas = _rows(free) if len(free) <= _MOST_ROWS else _grid(free)
    return canvas.picture(" ".join(f"{each.full_name}: {each.style}." for each in free), "cataclysm")


def _rows(characters: list[Character]) -> Canvas:
    canvas = Canvas.blank(WIDTH, 2 * MARGIN + len(characters) * _ROSTER_ROW - 10)
    for index, each in enumerate(characters):
        top, left = MARGIN + index * _ROSTER_ROW, MARGIN + 132
        canvas.box((MARGIN, top, _RIGHT, top + _ROSTER_ROW - 10), PANEL)
        tokens.token(canvas, (MARGIN + 66, top + 63), each, 100)
        room, name = _RIGHT - left - 16, each.full_name
        canvas.text((left, top + 29), name, fitting(name, 34, room, "title"), TEXT, "title", room=room)
        canvas.text((left, top + 66), each.style, fitting(each.style, 26, room), GOLD, room=room)
        canvas.text((left, top + 100), character_facts(each), MIN_TEXT, MUTED, room=room)
    return canvas


def _grid(characters: list[Character]) -> Canvas:
    """For a pack's long roster. The menu beneath it has each one's style."""
    columns = 2 if len(characters) <= 2 * _MOST_GRID_ROWS else 3
    across, rows = (_RIGHT - MARGIN + 8) / columns, ceil(len(characters) / columns)
    canvas = Canvas.blank(WIDTH, 2 * MARGIN + rows * _GRID_ROW - 8)
    for index, each in enumerate(characters):
        left, top = MARGIN + index % columns * across, MARGIN + index // columns * _GRID_ROW
        canvas.box((left, top, left + across - 8, top + _GRID_ROW - 8), PANEL)
        tokens.token(canvas, (left + 38, top + 37), each, 58)
        room = across - 90
        canvas.text(
            (left + 74, top + 23), each.name, fitting(each.name, 30, room, "bold"), TEXT, "bold", room=room
        )
        facts = f"{each.hp} HP · {max(SKILLS, key=each.skill_points).title()}"
        canvas.text((left + 74, top + 55), facts, MIN_TEXT, MUTED)
    return canvas
