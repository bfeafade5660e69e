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


class WholeTurn(Summary, frozen=True):
    """All that was done in one turn."""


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
        if kind is None:
            lines.append(event)
        elif latest >= 0 and isinstance(line := lines[latest], kind) and not is_new:
            lines[latest] = kind((*line.parts, event))
        else:
            latest = len(lines)
            lines.append(kind((event,)))
    return lines


def _as_one(lines: list[Event]) -> list[Event]:
    folded = [line for line in lines if isinstance(line, Opening | Exchange | e.Moved)]
    if len(folded) < 2:
        return lines
    parts = (part for line in folded for part in (line.parts if isinstance(line, Summary) else (line,)))
    rest = [line for line in lines if line not in folded]
    rest.insert(lines.index(folded[0]), WholeTurn(tuple(parts)))
    return rest


def word(book: Rulebook, summary: Summary) -> str:
    parts = summary.parts
    if isinstance(summary, Opening):
        return _opening(book, parts)
    if isinstance(summary, Storm):
        deeds = "The storm strikes"
    else:
        deeds = _exchange(book, parts) if isinstance(summary, Exchange) else _whole_turn(book, parts)
    changes = changes_text(book, parts)
    return f"{deeds}: {changes}." if changes else f"{deeds}."


def _opening(book: Rulebook, parts: Sequence[Event]) -> str:
    deeds, aura, hp = [], [], ""
    for part in parts:
        match part:
            case e.Recovered(amount=amount):
                deeds.append(f"recovers {amount}")
            case e.Hurt(amount=amount):
                deeds.append(f"burns for {amount}")
            case e.Trained(points=points, gained=gained):
                deeds.append(f"trains {points_text(points)}" + f" (+{gained} HP)" * bool(gained))
            case e.Learned():
                deeds += _learning(book, part, parts)
            case e.Prayed():
                deeds.append(f"prays {wording.prayer_text(book, part)}")
            case _:
                aura.append(wording.word(book, part))
        if isinstance(part, e.Recovered | e.Hurt) or (isinstance(part, e.Trained) and part.gained):
            hp = f" (now {part.hp} HP)"
    who = _opener(parts[0])
    return " ".join([f"{name_of(book, who)}{hp} {listed(deeds)}."] * bool(deeds) + aura) if who else ""


def _learning(book: Rulebook, learned: e.Learned, parts: Sequence[Event]) -> list[str]:
    """Cards that fill empty slots are told together, at the first of them."""
    if learned.replaced:
        return [f"swaps {book.cards[learned.replaced].name} for {book.cards[learned.card].name}"]
    new = [part.card for part in parts if isinstance(part, e.Learned) and not part.replaced]
    return [f"locks in {', '.join(book.cards[card].name for card in new)}"] * (learned.card == new[0])


def _exchange(book: Rulebook, parts: Sequence[Event]) -> str:
    own = [
        part
        for part in parts
        if isinstance(part, wording.Result | e.Used) and not book.abilities[part.ability].trigger
    ]
    hit = next((part for part in own if isinstance(part, e.Hit)), None)
    deeds, reactions = [], _reactions(book, parts)
    if own and isinstance(own[0], e.Used):
        deeds.append(wording.use_text(book, own[0]))
    elif own:
        # It was declared before a pause, and so in an earlier summary.
        owner = f"{name_of(book, hit.by)}'s " if hit else ""
        deeds.append(f"{owner}{book.abilities[own[0].ability].name} resolves")
    if hit:
        deeds[0] += f" ({wording.roll_text(hit)})"
    misses = [f"{book.abilities[part.ability].name} misses" for part in parts if isinstance(part, e.Missed)]
    return "; ".join([*deeds, *reactions, *misses])


def _reactions(book: Rulebook, parts: Sequence[Event]) -> list[str]:
    made: dict[e.Who, list[str]] = {}
    for part in parts:
        if isinstance(part, e.Used) and (ability := book.abilities[part.ability]).trigger:
            made.setdefault(part.who, []).append(ability.name)
    return [f"{name_of(book, who)} reacts with {' + '.join(names)}" for who, names in made.items()]


def _whole_turn(book: Rulebook, parts: Sequence[Event]) -> str:
    deeds, used, mover = [], list[str](), None
    for part in parts:
        mover = mover or _opener(part)
        match part:
            case e.Learned():
                deeds += _learning(book, part, parts)
            case e.Prayed(will=will):
                deeds.append(f"prays for {will} Will")
            case e.Moved(mover, route):
                deeds.append(f"moves to {NAMES[route[-1]]}")
            case e.Used(who, card) if not book.abilities[card].trigger:
                own = [each for each in parts if isinstance(each, e.Hit | e.Missed) and each.ability == card]
                fate = "".join(
                    {
                        " (missed)" if isinstance(each, e.Missed) else " (critical)" * each.critical
                        for each in own
                    }
                )
                mover, used = who, [*used, book.abilities[card].name + fate]
    deeds += [f"uses {' + '.join(used)}"] * bool(used)
    told = [f"{name_of(book, mover)} {listed(deeds)}"] if mover and deeds else []
    return "; ".join([*told, *_reactions(book, parts)]) or "The turn goes on"
