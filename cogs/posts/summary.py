"""What a turn's post tells of it: a few lines, which leave the board in sight on a phone."""

import textwrap
from collections.abc import Callable, Sequence

from bot.service.past.history import LogLine
from cogs.ui import wording
from engine.core.events import Weight

MOST_LINES = 4
_ROWS, _ROW_LENGTH = 6, 34
"""What a phone has room for between the ping and the picture, once it has wrapped the lines."""


def summary(turns: Sequence[Sequence[LogLine]], word: Callable[[LogLine], str], room: int) -> str:
    """The weightiest lines of these turns, in order, in at most `room` characters.

    A post may cover a person's turn and the computer's answer, so each turn keeps a line. Those, the
    highlights and the biggest hit may run past a phone's rows. Others follow by weight, while they fit.
    """
    lines = [(turn, line) for turn, told in enumerate(turns) for line in told if line.weight > Weight.DETAIL]
    ranked = sorted(
        range(len(lines)),
        key=lambda place: (lines[place][1].weight, lines[place][1].harm, place),
        reverse=True,
    )
    best = sorted({lines[place][0]: place for place in reversed(ranked)}.values())
    highlights = [place for place in ranked if lines[place][1].is_highlight]
    hits = sorted(
        (place for place in ranked if lines[place][1].harm), key=lambda place: -lines[place][1].harm
    )
    needed = [*best[:1], *best[-1:], *highlights, *hits[:1], *best]
    kept: dict[int, str] = {}
    for place in list(dict.fromkeys([*needed, *ranked]))[:MOST_LINES]:
        text = word(lines[place][1])
        if place not in needed and _rows([*kept.values(), text]) > _ROWS:
            break
        kept[place] = text
    cut = [line for place, (_, line) in enumerate(lines) if place not in kept]
    # Saying that a few small things are left out would take as much room as one of them.
    matters = len(cut) > MOST_LINES or any(line.weight > Weight.MINOR for line in cut)
    told = wording.bulleted([kept[place] for place in sorted(kept)])
    return wording.quote(told, room, len(cut) if matters else 0)


def _rows(texts: Sequence[str]) -> int:
    return sum(len(textwrap.wrap(text, _ROW_LENGTH)) for text in texts)
