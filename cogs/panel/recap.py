"""What has just happened, in two lines. The rest is under Log."""

from bot.service.past.history import LogLine, Passage
from cogs.ui import wording
from engine.core.events import Weight
from engine.core.log import is_move

LINES = 2


def recap(recent: Passage, seat: int, turn: int) -> str:
    """What their own last action came to, while that is news; or else what others have done since."""
    game, entries = recent.edition.game, recent.entries
    own = [n for n, e in enumerate(entries) if e.seat == seat and (e.kind == "undo" or is_move(game, e))]
    since = own[-1] + 1 if own else 0
    if entries and entries[-1].seat == seat and since < len(entries):
        since = len(entries) - 1  # They have just used an aside.
    elif own and (entries[own[-1]].turn == turn or not any(is_move(game, e) for e in entries[since:])):
        since -= 1
    lines = [line for line in recent.cut(since).lines(seat, condensed=True) if not _is_upkeep(line, seat)]
    ranked = sorted(
        range(len(lines)), key=lambda place: (*_importance(lines[place], seat), lines[place].harm, place)
    )
    kept = [lines[place] for place in sorted(ranked[-LINES:])]
    told = [line for line in kept if _importance(line, seat)[-1] > Weight.DETAIL] or kept[-1:]
    return "\n".join(f"> {wording.log_line(line)}" for line in told)


def _is_upkeep(line: LogLine, seat: int) -> bool:
    """Of someone else's turn, such as their income."""
    event = line.event
    return event is not None and event.opens_turn() not in (None, seat) and event.weight() <= Weight.MINOR


def _importance(line: LogLine, seat: int) -> tuple[bool, bool, Weight]:
    weight = line.event.weight() if line.event else Weight.DETAIL
    befell = line.event is not None and weight > Weight.DETAIL and seat in line.event.befalls()
    return weight is Weight.HIGHLIGHT, befell, weight
