"""What has happened since a player last acted."""

from bot.service.matches.history import LogLine, Passage
from cogs.ui import wording
from engine.core.log import is_move

_ROOM = 1300
_FULL_SIZE = 300
"""Past this many characters, what befell others is small print, which keeps the board near the top."""


def recap(recent: Passage, seat: int, turn: int) -> str:
    """What their own last action came to, while that is news; and then what others have done."""
    game, entries = recent.edition.game, recent.entries
    own = [n for n, e in enumerate(entries) if e.seat == seat and (e.kind == "undo" or is_move(game, e))]
    since = own[-1] + 1 if own else 0
    if entries and entries[-1].seat == seat and since < len(entries):
        return _quoted(recent.cut(len(entries) - 1).lines(seat))  # They have just used an aside.
    others = recent.cut(since)
    is_news = own and (entries[own[-1]].turn == turn or not any(is_move(game, e) for e in others.entries))
    result = _quoted(recent.cut(since - 1, since).lines(seat)) if is_news else ""
    lines = others.lines(seat, condensed=True)
    befell = [line for line in lines if line.event and seat in line.event.befalls()]
    rest = [line for line in lines if not (line.event and seat in line.event.befalls())]
    first, first_left_out = wording.weightiest(befell, wording.SUMMARY_LINES)
    then, left_out = wording.weightiest(rest, max(wording.SUMMARY_LINES - len(first), 3))
    told = wording.bulleted(
        [*(f"**{wording.log_line(line)}**" for line in first), *map(wording.log_line, then)]
    )
    if sum(map(len, told)) > _FULL_SIZE:
        told[len(first) :] = [
            text if line.is_highlight else f"-# {text}"
            for text, line in zip(told[len(first) :], then, strict=True)
        ]
    heading = "-# Since your last turn" if told and not is_news and turn else ""
    summary = (
        wording.quote(told, _ROOM - len(result), first_left_out + left_out, keep=len(first)) if told else ""
    )
    return "\n".join(filter(None, (result, heading, summary)))


def _quoted(lines: list[LogLine]) -> str:
    return wording.quote(wording.bulleted(list(map(wording.log_line, lines))), _ROOM * 2 // 3)
