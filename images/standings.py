"""A league's standings and a knockout's bracket, from plain data."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from images.canvas import Canvas, Picture
from images.sketch import Point
from images.text import legible, line_width
from images.theme import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    LINE,
    MARGIN,
    MUTED,
    PANEL,
    RED,
    TABLE,
    TEXT,
    WIDTH,
    Colour,
    mix,
)

MOST_ROWS = 16
MOST_COLUMNS = 8
MOST_BRACKET_ROUNDS = 4

_LEFT, _RIGHT, _TOP = MARGIN, WIDTH - MARGIN, 150
_ROW, _CELL, _NUMBER = 60, 50, 104
_SLOT, _GAP = 52, 22
_TO_COME = "result to come"


class Mark(StrEnum):
    """What a cell shows."""

    WIN = "W"
    DRAW = "D"
    LOSS = "L"
    BYE = "B"
    PLAYING = "…"
    VOID = "–"
    """It counts for nobody."""
    NONE = ""
    SELF = "self"
    """The diagonal of a cross-table."""


_FILLS = {Mark.WIN: GREEN, Mark.DRAW: MUTED, Mark.LOSS: mix(RED, TABLE, 0.55), Mark.BYE: BLUE}


@dataclass(frozen=True)
class Row:
    rank: int
    name: str
    marks: Sequence[Mark]
    """One for each column."""
    points: float
    tie_break: float | None = None
    is_out: bool = False
    playing: int = 0
    """Results that are still to come."""


@dataclass(frozen=True)
class Slot:
    """One line of a bracket. The name is empty while nobody has reached it."""

    name: str = ""
    has_won: bool = False
    is_out: bool = False
    is_playing: bool = False


def initials(name: str) -> str:
    """Two characters, to head a player's column. The diagonal tells apart those that are alike."""
    words: list[str] = re.findall(r"[^\W_]+", legible(name, ""))
    first, *others = words or ["?"]
    return first[0] + others[-1][0] if others else first[:2]


def standings_picture(
    title: str, subtitle: str, columns: Sequence[str], rows: Sequence[Row], tie_break: str = ""
) -> Picture:
    """The top rows, with the last columns: rounds, or in a cross-table opponents. Headings are short."""
    shown, columns = rows[:MOST_ROWS], columns[-MOST_COLUMNS:]
    more = f"and {len(rows) - len(shown)} more" if len(rows) > len(shown) else ""
    key = {
        mark: words
        for mark, words, applies in (
            (Mark.PLAYING, _TO_COME, any(row.playing for row in shown)),
            (Mark.VOID, "not counted", any(Mark.VOID in row.marks for row in shown)),
        )
        if applies
    }
    canvas = _titled(title, subtitle, _TOP + 44 + _ROW * (len(shown) + bool(more or key)) + MARGIN)
    points_x = _RIGHT - 16 - _NUMBER * bool(tie_break)
    cells_x = points_x - _NUMBER + 14 - _CELL * len(columns)
    name_x = _LEFT + 66
    widest = max((line_width(heading, 30) for heading in columns), default=1)
    size = min(30, int(30 * (_CELL - 10) / widest))
    for place, heading in enumerate(columns):
        canvas.text((cells_x + _CELL * (place + 0.5), _TOP + 14), heading, size, MUTED, align="centre")
    canvas.text((points_x, _TOP + 14), "Pts", 30, MUTED, align="right")
    canvas.text((_RIGHT - 16, _TOP + 14), tie_break, 30, MUTED, align="right", room=_NUMBER - 8)
    # At the start everyone is level, and nobody leads.
    has_leader = any(row.rank > 1 for row in rows)
    for number, row in enumerate(shown):
        y = _TOP + 44 + _ROW * (number + 0.5)
        if number % 2 == 0:
            canvas.box((_LEFT, y - _ROW / 2, _RIGHT, y + _ROW / 2), PANEL, radius=10)
        colour = MUTED if row.is_out else GOLD if row.rank == 1 and has_leader else TEXT
        canvas.text((name_x - 14, y), str(row.rank), 32, colour, "bold", "right")
        _name(canvas, (name_x, y), row.name, 34, colour, cells_x - name_x - 8, row.is_out)
        for place, mark in enumerate(row.marks[len(row.marks) - len(columns) :]):
            _cell(canvas, cells_x + _CELL * (place + 0.5), y, mark)
        _number(canvas, (points_x, y), row.points, 36, colour)
        if row.playing:
            canvas.text((points_x + 1, y - 8), "+", 26, GOLD, "bold")
        if tie_break and row.tie_break is not None:
            _number(canvas, (_RIGHT - 16, y), row.tie_break, 30, MUTED)
    foot = _TOP + 44 + _ROW * (len(shown) + 0.6)
    canvas.text((name_x, foot), more, 32, MUTED)
    _key(canvas, foot, key)
    lines = [_row_in_words(row) for row in shown]
    return canvas.picture(
        f"{title}. {subtitle}. Standings, with points: {'; '.join([*lines, more]).strip('; ')}."
    )


def bracket_picture(title: str, subtitle: str, rounds: Sequence[Sequence[tuple[Slot, Slot]]]) -> Picture:
    """The last rounds of a bracket. Each has half the matches of the one before, down to the final."""
    rounds = rounds[-MOST_BRACKET_ROUNDS:]
    pitch, top = 2 * _SLOT + _GAP, _TOP + 40
    is_playing = any(slots[0].is_playing for matches in rounds for slots in matches)
    foot = top + pitch * len(rounds[0]) - _GAP // 2
    # Beside a bracket of several rounds, the corner under the final is free for the key.
    foot += _ROW if is_playing and len(rounds) == 1 else 0
    canvas = _titled(title, subtitle, foot + MARGIN)
    _key(canvas, foot - 22, {Mark.PLAYING: _TO_COME} if is_playing else {})
    gap = 20 if len(rounds) > 3 else 40
    width = (_RIGHT - _LEFT + gap) / len(rounds) - gap
    told = []
    for column, matches in enumerate(rounds):
        left, heading = _LEFT + column * (width + gap), _round_name(len(matches))
        canvas.text((left + width / 2, _TOP + 14), heading, 30, MUTED, align="centre")
        for place, slots in enumerate(matches):
            y = top + pitch * 2**column * (place + 0.5)
            if column:
                reach, x = pitch * 2**column / 4, left - gap / 2
                canvas.fill((x - 2, y - reach - 2, x + 2, y + reach + 2), LINE)
                canvas.fill((x, y - 2, left, y + 2), LINE)
                for feeder in (y - reach, y + reach):
                    canvas.fill((left - gap, feeder - 2, x, feeder + 2), LINE)
            _match(canvas, left, y, width, slots, 30 if len(rounds) > 3 else 34, len(matches) == 1)
        if named := [text for slots in matches if (text := _match_in_words(slots))]:
            told.append(f"{heading}: {'; '.join(named)}.")
    return canvas.picture(" ".join([f"{title}. {subtitle}.", *reversed(told)]))


def _titled(title: str, subtitle: str, height: int) -> Canvas:
    canvas, room = Canvas.blank(WIDTH, height), _RIGHT - _LEFT - 16
    canvas.text((_LEFT + 8, 54), legible(title, "League"), 48, face="title", room=room)
    canvas.text((_LEFT + 8, 108), legible(subtitle, ""), 32, MUTED, room=room)
    return canvas


def _key(canvas: Canvas, y: float, meanings: Mapping[Mark, str]) -> None:
    right: float = _RIGHT - 16
    for mark, words in meanings.items():
        right -= canvas.text((right, y), words, 30, MUTED, align="right") + 32
        _cell(canvas, right, y, mark)
        right -= 50


def _row_in_words(row: Row) -> str:
    notes = ("out" if row.is_out else "", f"{row.playing} to come" if row.playing else "")
    return f"{row.rank}. {row.name}, {row.points:g}" + "".join(f" ({note})" for note in notes if note)


def _name(canvas: Canvas, at: Point, name: str, size: int, colour: Colour, room: float, is_out: bool) -> None:
    width = canvas.text(at, legible(name, "?"), size, colour, room=room)
    if is_out:
        canvas.fill((at[0], at[1] + 2, at[0] + width, at[1] + 4), colour)


def _number(canvas: Canvas, right: Point, value: float, size: int, colour: Colour) -> None:
    text = f"{round(value, 2 if value < 100 else 1 if value < 1000 else None):g}"
    while line_width(text, size, "bold") > _NUMBER - 16:
        size -= 2
    canvas.text(right, text, size, colour, "bold", "right")


def _cell(canvas: Canvas, x: float, y: float, mark: Mark) -> None:
    box = (x - 22, y - 22, x + 22, y + 22)
    if mark in _FILLS:
        canvas.box(box, _FILLS[mark], radius=8)
        canvas.text((x, y), mark, 30, TEXT if mark is Mark.LOSS else INK, "bold", "centre")
    elif mark is Mark.PLAYING:
        canvas.box(box, None, GOLD, radius=8)
        canvas.disc((x, y), 6, GOLD)
    elif mark is Mark.VOID:
        canvas.box(box, None, LINE, radius=8)
        canvas.fill((x - 10, y - 2, x + 10, y + 2), MUTED)
    elif mark is Mark.SELF:
        canvas.box(box, INK, radius=8)
    else:
        canvas.disc((x, y), 4, LINE)


def _match(
    canvas: Canvas, left: float, y: float, width: float, slots: Sequence[Slot], size: int, is_final: bool
) -> None:
    canvas.box((left, y - _SLOT, left + width, y + _SLOT), PANEL, radius=10)
    canvas.fill((left, y - 1, left + width, y + 1), LINE)
    if slots[0].is_playing:
        canvas.box((left, y - _SLOT, left + width, y + _SLOT), None, GOLD, radius=10)
        canvas.disc((left + width - 16, y), 6, GOLD)
    for slot, middle in zip(slots, (y - _SLOT / 2, y + _SLOT / 2), strict=True):
        colour = MUTED if slot.is_out else TEXT
        if slot.has_won:
            colour = INK
            box = (left, middle - _SLOT / 2, left + width, middle + _SLOT / 2)
            canvas.box(box, GOLD if is_final else GREEN, radius=10)
        if slot.name:
            _name(canvas, (left + 10, middle), slot.name, size, colour, width - 16, slot.is_out)
        elif any(other.has_won for other in slots):
            canvas.text((left + 10, middle), "bye", size, mix(MUTED, PANEL, 0.3))


def _round_name(matches: int) -> str:
    return {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}.get(matches, f"Last {2 * matches}")


def _match_in_words(slots: Sequence[Slot]) -> str:
    named = sorted((slot for slot in slots if slot.name), key=lambda slot: not slot.has_won)
    if len(named) == 2:
        to_come = f" ({_TO_COME})" if named[0].is_playing else ""
        return f"{named[0].name} {'beat' if named[0].has_won else 'v'} {named[1].name}{to_come}"
    return f"{named[0].name} {'has a bye' if named[0].has_won else 'waits'}" if named else ""
