"""A turn in fewer lines: each action together with what came of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from engine.core.contract import player
from engine.core.events import Event
from engine.core.summary import Summary, runs
from engine.core.wording import weightiest
from engine.core.words import listed
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.event_bases import LifeLoss, Who
from engine.whisperer.rules.souls import Cards
from engine.whisperer.text.wording import effect_phrase, left, source_of, word

_MOST_CONSEQUENCES = 2
_MOST_NAMED = 2
_MOST_FALLEN = 20
"""More fall in one action only when a pack's cards go round in a loop, and are then just counted."""
_ACTIONS = (ev.Played, ev.Used, ev.Fought, ev.Hit)
_RESULTS = (ev.GaveUp, ev.Overwhelmed, ev.Destroyed, ev.HandFull, ev.Fatigued, ev.ChainCut, ev.TriggersSpent)


class Passed(Event, frozen=True):
    """A turn was ended with nothing played or attacked. It is only shown, never stored."""

    seat: int


def condense(events: Sequence[Event]) -> list[Event]:
    told = [event for event in _with_passes(events) if not isinstance(event, ev.Aimed)]
    return [Summary(run) if run[1:] or isinstance(run[0], _ACTIONS) else run[0] for run in runs(told, _joins)]


def _with_passes(events: Sequence[Event]) -> Iterator[Event]:
    is_idle = True
    for event in events:
        yield Passed(event.seat) if is_idle and isinstance(event, ev.TurnEnded) else event
        if isinstance(event, ev.TurnBegan | ev.Played | ev.Fought | ev.Hit):
            is_idle = isinstance(event, ev.TurnBegan)


def _follows(event: Event) -> bool:
    return bool(source_of(event)) or isinstance(event, _RESULTS)


def _joins(run: list[Event], event: Event) -> bool:
    """What follows from an action or a trigger is told with it, and so are attacks in a row on one target."""
    first = run[0]
    if _follows(event) or isinstance(event, ev.Drew):
        is_effect = isinstance(run[-1], ev.CardsDrawn | ev.Drew) or not isinstance(event, ev.Drew)
        return is_effect and (_follows(first) or isinstance(first, (*_ACTIONS, ev.Woke)))
    # An attacker that an earlier attack brought in must not be named ahead of its arrival.
    if any(isinstance(each, ev.Summoned) for each in run):
        return False
    if isinstance(first, ev.Hit) and isinstance(event, ev.Hit):
        return first.seat == event.seat and not any(_changes_life(each, first.seat) for each in run)
    return (
        isinstance(first, ev.Fought)
        and isinstance(event, ev.Fought)
        and first.defender == event.defender
        and ev.Destroyed(first.defender) not in run
    )


def _changes_life(event: Event, seat: int) -> bool:
    return (
        isinstance(event, LifeLoss | ev.LifeGained) and not isinstance(event, ev.Hit) and event.seat == seat
    )


def word_summary(cards: Cards, summary: Summary | Passed) -> str:
    if isinstance(summary, Passed):
        return f"{player(summary.seat)} ends the turn."
    first = summary.parts[0]
    attacks = [event for event in summary.parts if isinstance(event, ev.Fought | ev.Hit)]
    rest = [event for event in summary.parts[1:] if not isinstance(event, ev.Fought | ev.Hit | ev.Struck)]
    lead = _attacks(cards, attacks) if attacks else _lead(cards, first)
    own = first.card if isinstance(first, ev.Played | ev.Used) else source_of(first)
    phrases = "; ".join(_consequences(cards, rest, own))
    return f"{lead}{';' if source_of(first) else ':'} {phrases}." if phrases else f"{lead}."


def _lead(cards: Cards, event: Event) -> str:
    if isinstance(event, ev.Played):
        return f"{player(event.seat)} plays {cards[event.card].name}"
    return word(cards, event).removesuffix(".")


def _names(cards: Cards, pieces: list[Who]) -> str:
    if len(pieces) > _MOST_NAMED:
        return f"{len(pieces)} souls" if all(piece.slot for piece in pieces) else f"{len(pieces)} cards"
    return listed([cards[piece.card].name for piece in pieces])


def _attacks(cards: Cards, attacks: list[ev.Fought | ev.Hit]) -> str:
    attackers = list(dict.fromkeys(attack.attacker for attack in attacks))
    who, s, last = _names(cards, attackers), "s" if len(attackers) == 1 else "", attacks[-1]
    total = sum(attack.amount if isinstance(attack, ev.Hit) else attack.dealt for attack in attacks)
    if isinstance(last, ev.Hit):
        return f"{who} hit{s} {player(last.seat)} for {total} {left(last)}"
    return f"{who} attack{s} {cards[last.defender.card].name}"


def _is_implied(event: Event, gone: set[Who], drew: bool) -> bool:
    """Another event says it and more."""
    if isinstance(event, ev.Damaged | ev.Buffed):
        return gone.issuperset(event.pieces)
    return isinstance(event, ev.CardsDrawn) and drew


def _consequences(cards: Cards, events: list[Event], own: str) -> Iterator[str]:
    """Every soul destroyed and every change of life, and the weightiest of the rest."""
    lives = [event for event in events if isinstance(event, LifeLoss | ev.LifeGained)]
    others = [event for event in events if not isinstance(event, ev.Destroyed | LifeLoss | ev.LifeGained)]
    deaths = [event for event in events if isinstance(event, ev.Destroyed)]
    gone, drew = {event.piece for event in deaths}, any(isinstance(event, ev.Drew) for event in events)
    others = [event for event in others if not _is_implied(event, gone, drew)]
    kept = [others[place] for place in weightiest(others, _MOST_CONSEQUENCES)]
    crowded = len(lives) > len({event.seat for event in lives})
    shown = kept if crowded else kept + lives
    named = {id(event) for event in (*shown, *deaths[:_MOST_FALLEN])}
    told = [event for event in events if id(event) in named]
    for _, run in groupby(told, lambda event: (type(event), source_of(event))):
        alike = list(run)
        if fallen := [event.piece for event in alike if isinstance(event, ev.Destroyed)]:
            names = listed([cards[piece.card].name for piece in fallen])
            yield f"{names} {'falls' if len(fallen) == 1 else 'fall'}"
        elif summoned := [event.piece.card for event in alike if isinstance(event, ev.Summoned)]:
            source = source_of(alike[0])
            arrivals = [
                cards[card].name + (f" ×{n}" if n > 1 else "") for card, n in Counter(summoned).items()
            ]
            yield f"{'it' if source == own else cards[source].name} summons {listed(arrivals)}"
        else:
            yield from (_phrase(cards, event, own) for event in alike)
    if len(deaths) > _MOST_FALLEN:
        yield f"{len(deaths) - _MOST_FALLEN} more fall"
    if crowded:
        yield from _life_totals(cards, lives)


def _phrase(cards: Cards, event: Event, own: str) -> str:
    source, phrase = source_of(event), effect_phrase(cards, event)
    if isinstance(event, ev.Overwhelmed):
        return f"Overwhelm deals {event.amount} to {player(event.seat)} {left(event)}"
    if not phrase:
        return word(cards, event).removesuffix(".")
    return phrase if source == own else f"{phrase} ({cards[source].name})".replace(") (", ", by ")


def _life_totals(cards: Cards, events: list[LifeLoss | ev.LifeGained]) -> Iterator[str]:
    for seat in (0, 1):
        if own := [event for event in events if event.seat == seat]:
            change = sum(-event.amount if isinstance(event, LifeLoss) else event.amount for event in own)
            sources = listed(dict.fromkeys(_cause(cards, event) for event in own))
            verb = "loses" if change < 0 else "gains"
            yield f"{player(seat)} {verb} {abs(change)} life ({max(0, own[-1].life)} left, by {sources})"


def _cause(cards: Cards, event: Event) -> str:
    if isinstance(event, ev.Fatigued):
        return "an empty deck"
    return "Overwhelm" if isinstance(event, ev.Overwhelmed) else cards[source_of(event)].name
