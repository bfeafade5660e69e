"""The picture that suits a league: a bracket, a cross-table, or standings round by round."""

from collections.abc import Mapping, Sequence

from bot.tournament import knockout
from bot.tournament.ranking import standings
from bot.tournament.tiebreaks import RANKING_VERSION
from bot.tournament.values import DUEL, Format, Pairing, Points, Result, Shape, last_round
from images.canvas import Picture
from images.standings import (
    MOST_BRACKET_ROUNDS,
    MOST_COLUMNS,
    MOST_ROWS,
    Mark,
    Row,
    Slot,
    bracket_picture,
    initials,
    standings_picture,
)

_MARKS = {
    Result.WIN: Mark.WIN,
    Result.DRAW: Mark.DRAW,
    Result.LOSS: Mark.LOSS,
    Result.BYE: Mark.BYE,
    None: Mark.PLAYING,
}
_FIRST_TIE_BREAK = {Format.SWISS: "BH-1", Format.ROUND_ROBIN: "H2H"}


def league_picture(
    format: Format,
    shape: Shape,
    entrants: Sequence[int],
    history: Sequence[Pairing],
    points: Points,
    *,
    names: Mapping[int, str],
    title: str,
    subtitle: str,
    rounds: int | None = None,
    version: int = RANKING_VERSION,
) -> Picture:
    """A large knockout is a table until its last 16.

    `names` covers those who have withdrawn too. One that the fonts cannot draw shows as "?", so pass
    `images.text.legible(name, handle)`.
    """
    is_duel = tuple(shape) == DUEL
    if format == Format.KNOCKOUT and is_duel and history:
        bracket = _bracket(entrants, history, names)
        if len(bracket) - last_round(history) < MOST_BRACKET_ROUNDS:
            return bracket_picture(title, subtitle, bracket)
    table = standings(format, entrants, history, points, rounds=rounds, version=version)
    is_cross_table = format == Format.ROUND_ROBIN and is_duel and len(table) <= MOST_COLUMNS
    shown, gone = (
        {row.entrant for row in table[:MOST_ROWS]},
        {row.entrant for row in table if row.is_left_out},
    )
    keys = [row.entrant for row in table] if is_cross_table else list(range(1, last_round(history) + 1))
    marks = {(entrant, entrant): Mark.SELF for entrant in keys if is_cross_table}
    for pairing in (
        history if is_cross_table else [each for each in history if each.round in keys[-MOST_COLUMNS:]]
    ):
        for entrant in shown.intersection(pairing.entrants):
            result = pairing.result_of(entrant)
            mark = Mark.VOID if gone.intersection(pairing.entrants) else _MARKS[result]
            for key in pairing.opponents_of(entrant) if is_cross_table else (pairing.round,):
                marks[entrant, key] = mark
    shows_tie_break = any(row.tie_breaks and row.tie_breaks[0] for row in table)
    rows = [
        Row(
            row.rank,
            names[row.entrant],
            [marks.get((row.entrant, key), Mark.NONE) for key in keys[-MOST_COLUMNS:]],
            row.points,
            row.tie_breaks[0] if shows_tie_break else None,
            row.is_out,
            row.playing,
        )
        for row in table
    ]
    columns = [initials(row.name) for row in rows] if is_cross_table else list(map(str, keys))
    return standings_picture(
        title, subtitle, columns, rows, _FIRST_TIE_BREAK[format] if shows_tie_break else ""
    )


def _bracket(
    entrants: Sequence[int], history: Sequence[Pairing], names: Mapping[int, str]
) -> list[list[tuple[Slot, Slot]]]:
    place, alive = knockout.places(history), knockout.survivors(entrants, history)
    width = max(place.values()) + 1
    reached = {entrant: pairing.round for pairing in history for entrant in pairing.entrants}
    slots: dict[tuple[int, int], Slot] = {}
    for pairing in history:
        number = pairing.round
        for side, entrant in enumerate(pairing.entrants):
            line = place[entrant] >> (number - 2) if number > 1 else 2 * place[entrant] + side
            goes_on = pairing.is_over and (reached[entrant] > number or entrant in alive)
            has_won = pairing.result_of(entrant) is Result.WIN or (
                goes_on and Result.WIN not in pairing.results
            )
            is_out = pairing.is_over and not (has_won or goes_on)
            slots[number, line] = Slot(names[entrant], has_won, is_out, not pairing.is_over)
            if goes_on and reached[entrant] == number:
                slots[number + 1, place[entrant] >> (number - 1)] = Slot(names[entrant])
    return [
        [
            (slots.get((number, 2 * table), Slot()), slots.get((number, 2 * table + 1), Slot()))
            for table in range(width >> (number - 1))
        ]
        for number in range(1, width.bit_length() + 1)
    ]
