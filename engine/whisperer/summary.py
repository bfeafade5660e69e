"""A turn in fewer lines: each action together with what came of it."""

from collections.abc import Iterator, Sequence

from engine.core.contract import player
from engine.core.events import Event, Weight
from engine.core.wording import weightiest
from engine.core.words import listed
from engine.whisperer import events as ev
from engine.whisperer.event_bases import LifeLoss, Who
from engine.whisperer.souls import Cards
from engine.whisperer.wording import effect_phrase, left, source_of, title, titles, word

_MOST_CONSEQUENCES = 4
_ACTIONS = (ev.Played, ev.Used, ev.Fought, ev.Hit)


class Passage(Event, frozen=True):
    """An action or a trigger, then what followed from it. It is shown, and never stored."""

    events: tuple[Event, ...]

    def weight(self) -> Weight:
        return max(event.weight() for event in self.events)

    def befalls(self) -> tuple[int, ...]:
        return tuple(sorted({seat for event in self.events for seat in event.befalls()}))


def condense(events: Sequence[Event]) -> list[Event]:
    groups: list[list[Event]] = []
    current: list[Event] | None = None
    for event in events:
        if isinstance(event, ev.Aimed):
            continue
        follows = bool(source_of(event)) or isinstance(
            event, ev.GaveUp | ev.Overwhelmed | ev.Destroyed | ev.HandFull | ev.Fatigued | ev.ChainCut
        )
        if current and (follows or _joins(current, event)):
            current.append(event)
            continue
        groups.append([event])
        # What one seat drew stands apart, and does not interrupt the action that drew it.
        if not isinstance(event, ev.Drew):
            current = groups[-1] if follows or isinstance(event, (*_ACTIONS, ev.Woke)) else None
    return [group[0] if len(group) == 1 else Passage(tuple(group)) for group in groups]


def _joins(group: list[Event], event: Event) -> bool:
    """Attacks in a row on one target are one line."""
    first = group[0]
    if isinstance(first, ev.Hit) and isinstance(event, ev.Hit):
        return first.seat == event.seat and not any(_changes_life(each, first.seat) for each in group)
    return (
        isinstance(first, ev.Fought)
        and isinstance(event, ev.Fought)
        and first.defender == event.defender
        and ev.Destroyed(first.defender) not in group
    )


def _changes_life(event: Event, seat: int) -> bool:
    return (
        isinstance(event, LifeLoss | ev.LifeGained) and not isinstance(event, ev.Hit) and event.seat == seat
    )


def word_passage(cards: Cards, passage: Passage) -> str:
    first = passage.events[0]
    attacks = [event for event in passage.events if isinstance(event, ev.Fought | ev.Hit)]
    rest = [event for event in passage.events[1:] if not isinstance(event, ev.Fought | ev.Hit | ev.Struck)]
    lead = _attacks(cards, attacks) if attacks else word(cards, first).removesuffix(".")
    own = first.card if isinstance(first, ev.Played | ev.Used) else source_of(first)
    phrases = "; ".join(_consequences(cards, rest, own))
    return f"{lead}{';' if source_of(first) else ':'} {phrases}." if phrases else f"{lead}."


def _attacks(cards: Cards, attacks: list[ev.Fought | ev.Hit]) -> str:
    attackers = list(dict.fromkeys(attack.attacker for attack in attacks))
    who, s, last = titles(cards, attackers), "s" * (len(attackers) == 1), attacks[-1]
    total = sum(attack.amount if isinstance(attack, ev.Hit) else attack.dealt for attack in attacks)
    if isinstance(last, ev.Hit):
        return f"{who} hit{s} {player(last.seat)} for {total} {left(last)}"
    return f"{who} attack{s} {title(cards, last.defender)} for {total}"


def _consequences(cards: Cards, events: list[Event], own: str) -> Iterator[str]:
    """Every soul destroyed and every change of life, and the weightiest of the rest."""
    fallen: list[Who] = [event.piece for event in events if isinstance(event, ev.Destroyed)]
    lives = [event for event in events if isinstance(event, LifeLoss | ev.LifeGained)]
    others = [event for event in events if not isinstance(event, ev.Destroyed | LifeLoss | ev.LifeGained)]
    kept = [others[place] for place in weightiest(others, _MOST_CONSEQUENCES)]
    crowded = len(lives) > len({event.seat for event in lives})
    for event in events:
        if isinstance(event, ev.Destroyed):
            if fallen:
                yield f"{titles(cards, fallen)} {'is' if len(fallen) == 1 else 'are'} destroyed"
            fallen = []
        elif any(event is each for each in (kept if crowded else kept + lives)):
            yield _phrase(cards, event, own)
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
