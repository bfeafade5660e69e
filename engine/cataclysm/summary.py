"""The log in a few lines: one for each ability with all that it did, or where that is too many, each turn."""

from collections.abc import Sequence

from engine.cataclysm import events as e
from engine.cataclysm import wording
from engine.cataclysm.card_text import points_text
from engine.cataclysm.grid import NAMES
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.wording import changes_text, name_of
from engine.core.events import Event, Weight
from engine.core.words import listed

LINES = 8


class Summary(Event, frozen=True):
    """Several events told as one. It is only shown, never stored."""

    parts: tuple[Event, ...]

    def weight(self) -> Weight:
        return Weight.MAJOR

    def befalls(self) -> tuple[int, ...]:
        return tuple(sorted({seat for part in self.parts for seat in part.befalls()}))


class Opening(Summary, frozen=True):
    """A turn as far as its Pray."""

    def weight(self) -> Weight:
        return Weight.MAJOR if self.befalls() else Weight.MINOR


class Exchange(Summary, frozen=True):
    """An ability, the reactions that it drew, and what came of them."""


class Storm(Summary, frozen=True):
    """What it took from everyone."""


class Idle(Summary, frozen=True):
    """The end of a turn of which there is nothing else to tell."""


class WholeTurn(Summary, frozen=True):
    """The lines of one turn, told more briefly and in their order."""


def condense(book: Rulebook, events: Sequence[Event]) -> list[Event]:
    turns = [_lines(book, turn) for turn in _turns(events)]
    for index, turn in enumerate(turns):
        if sum(line.weight() > Weight.DETAIL for lines in turns for line in lines) > LINES:
            turns[index] = _as_one(turn)
    return [line for lines in turns for line in lines]


def _turns(events: Sequence[Event]) -> list[list[Event]]:
    turns: list[list[Event]] = [[]]
    mover = None
    for event in events:
        opener = _opener(event)
        if opener and mover and opener != mover:
            turns.append([])
        mover = opener or mover
        turns[-1].append(event)
        if isinstance(event, e.TurnEnded | e.RotationBegan):
            turns.append([])
            mover = None
    return turns


def _opener(event: Event) -> e.Who | None:
    """Whose turn it is, if this is part of a turn's opening."""
    match event:
        case e.Recovered() | e.Learned() | e.Trained() | e.Prayed() | e.Hurt(cause="burn"):
            return event.who
        case e.Healed(ability=""):
            return event.by
    return None


def _lines(book: Rulebook, turn: list[Event]) -> list[Event]:
    lines: list[Event] = []
    latest = -1
    for event in turn:
        kind: type[Summary] | None = None
        if _opener(event):
            kind = Opening
        elif isinstance(event, e.Hurt) and event.cause == "storm":
            kind = Storm
        elif isinstance(event, wording.Result | e.Used):
            kind = Exchange
        is_new = isinstance(event, e.Used) and not book.abilities[event.ability].trigger
        if isinstance(event, e.TurnEnded) and not any(isinstance(each, Exchange | e.Moved) for each in lines):
            lines.append(Idle((event,)))
        elif kind is None:
            lines.append(event)
            latest = -1 if isinstance(event, e.Paused) else latest
        elif latest >= 0 and isinstance(line := lines[latest], kind) and not is_new:
            lines[latest] = kind((*line.parts, event))
        else:
            latest = len(lines)
            lines.append(kind((event,)))
    return lines


def _as_one(lines: list[Event]) -> list[Event]:
    """A defeat stays a line of its own, after the turn's. A pause that is over needs no telling."""
    folded = [line for line in lines if isinstance(line, Opening | Exchange | e.Moved | Idle)]
    if len(folded) < 2:
        return lines
    first, last = lines.index(folded[0]), len(lines) - lines[::-1].index(folded[-1])
    between = [line for line in lines[first:last] if line not in folded and not isinstance(line, e.Paused)]
    return [*lines[:first], WholeTurn(tuple(folded)), *between, *lines[last:]]


def word(book: Rulebook, summary: Summary) -> str:
    match summary:
        case Opening(parts):
            return _opening(book, parts)
        case Storm(parts):
            return _with_changes(book, "The storm strikes", parts)
        case Exchange(parts):
            return _exchange(book, parts)
        case Idle((e.TurnEnded(who, will),)):
            return f"{name_of(book, who)} ends the turn with {will} Will unspent."
    return " ".join(_briefly(book, line) for line in summary.parts)


def _with_changes(book: Rulebook, cause: str, results: Sequence[Event]) -> str:
    changes = changes_text(book, results)
    return f"{cause}: {changes}." if changes else f"{cause}."


def _briefly(book: Rulebook, line: Event) -> str:
    match line:
        case Opening(parts):
            return _opening(book, parts, brief=True)
        case Exchange(parts):
            return _exchange(book, parts, brief=True)
        case e.Moved(who, route):
            return f"{name_of(book, who)} moves to {NAMES[route[-1]]}."
    assert isinstance(line, Summary)
    return word(book, line)


def _opening(book: Rulebook, parts: Sequence[Event], brief: bool = False) -> str:
    deeds, aura, hp = list[str](), [], ""
    for part in parts:
        match part:
            case e.Recovered(amount=amount):
                deeds.append(f"recovers {amount}")
            case e.Hurt(amount=amount):
                deeds.append(f"burns for {amount}")
            case e.Trained(points=points, gained=gained) if gained or not brief:
                trains = "trains" if brief else f"trains {points_text(points)}"
                deeds.append(f"{trains} (+{gained} HP)" if gained else trains)
            case e.Learned():
                deeds += _learning(book, part, parts)
            case e.Prayed(will=will):
                deeds.append(
                    f"prays for {will} Will" if brief else f"prays {wording.prayer_text(book, part)}"
                )
            case e.Healed():
                aura.append(wording.word(book, part))
        if isinstance(part, e.Recovered | e.Hurt) or (isinstance(part, e.Trained) and part.gained):
            hp = f" (now {part.hp} HP)"
    who = _opener(parts[0])
    own = [f"{name_of(book, who)}{hp} {listed(deeds)}."] if who and deeds else []
    return " ".join([*own, *aura])


def _learning(book: Rulebook, learned: e.Learned, parts: Sequence[Event]) -> list[str]:
    """Cards that fill empty slots are told together, at the first of them."""
    if learned.replaced:
        return [f"swaps {book.cards[learned.replaced].name} for {book.cards[learned.card].name}"]
    new = [part.card for part in parts if isinstance(part, e.Learned) and not part.replaced]
    return [f"locks in {', '.join(book.cards[card].name for card in new)}"] if learned.card == new[0] else []


def _exchange(book: Rulebook, parts: Sequence[Event], brief: bool = False) -> str:
    """A sentence for the ability, one for each reaction, and after those one for the ability's own results."""
    told = [part for part in parts if isinstance(part, wording.Result | e.Used)]
    runs: list[list[wording.Result | e.Used]] = []
    for part in told:
        if runs and not isinstance(part, e.Used) and part.ability == runs[-1][0].ability:
            runs[-1].append(part)
        else:
            runs.append([part])
    return " ".join(_with_changes(book, _cause(book, run, brief), run) for run in runs)


def _cause(book: Rulebook, run: Sequence[wording.Result | e.Used], brief: bool) -> str:
    first, name = run[0], book.abilities[run[0].ability].name
    hit = next((part for part in run if isinstance(part, e.Hit)), None)
    missed = any(isinstance(part, e.Missed) for part in run)
    if not isinstance(first, e.Used):
        owner = f"{name_of(book, hit.by)}'s " if hit else ""
        text = f"{name} misses" if missed else f"{owner}{name} lands"
    else:
        text = wording.use_text(book, first, aimed=not (brief and run[1:]))
        text += ", and misses" if missed else ""
    if hit and brief:
        return f"{text} (critical)" if hit.critical else text
    return f"{text} ({wording.roll_text(hit)})" if hit else text
