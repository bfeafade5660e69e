"""The log in a few lines: one for each ability with all that it did, or for several where there are many."""

from collections.abc import Sequence
from functools import partial

from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import events as e
from engine.cataclysm.text import wording
from engine.cataclysm.text.wording import Result, changes_text, name_of
from engine.core.events import Event, Weight
from engine.core.summary import Summary, runs
from engine.core.words import listed

LINES = 4
"""With more abilities than this to tell of, those used one after another share a line."""


class Opening(Summary, frozen=True):
    """A turn as far as its Pray. Training, and recovery on its own, are left to the log."""

    def weight(self) -> Weight:
        if all(isinstance(part, e.Trained | e.Recovered) for part in self.parts):
            return Weight.DETAIL
        return Weight.MINOR


class Abilities(Summary, frozen=True):
    """One character's abilities, and what came of them. A reaction's results are never among an attack's."""


class Storm(Summary, frozen=True):
    """What it took from everyone."""


class Idle(Summary, frozen=True):
    """The end of a turn of which there is nothing else to tell."""

    def weight(self) -> Weight:
        return Weight.MAJOR


def condense(settings: Settings, events: Sequence[Event]) -> list[Event]:
    is_brief = sum(isinstance(event, e.Used) for event in events) > LINES
    lines, has_acted = list[Event](), False
    for run in runs(events, partial(_joins, settings, is_brief)):
        first = run[0]
        if kind := _kind(first):
            lines.append(kind(run))
        else:
            lines.append(Idle(run) if isinstance(first, e.TurnEnded) and not has_acted else first)
        if kind is Opening or isinstance(first, e.TurnEnded):
            has_acted = False
        elif kind is Abilities or isinstance(first, e.Moved):
            has_acted = True
    return lines


def _kind(event: Event) -> type[Summary] | None:
    if event.opens_turn() is not None:
        return Opening
    if isinstance(event, e.Hurt) and event.cause == "storm":
        return Storm
    return Abilities if isinstance(event, Result | e.Used) else None


def _joins(settings: Settings, is_brief: bool, run: list[Event], event: Event) -> bool:
    first, kind = run[0], _kind(run[0])
    if isinstance(event, e.Defeated):
        return kind in (Abilities, Storm)
    if kind is not Abilities:
        return kind is not None and _kind(event) is kind and event.opens_turn() == first.opens_turn()
    assert isinstance(first, Result | e.Used)
    is_reaction = settings.abilities[first.ability].trigger
    if isinstance(event, Result) and _kind(event) is Abilities:
        is_same_turn = is_brief and not is_reaction and not settings.abilities[event.ability].trigger
        return event.ability == first.ability or is_same_turn
    # In brief, a move and a reaction that only softens a blow are left to the picture and the log.
    if not is_brief or is_reaction:
        return False
    if isinstance(event, e.Used):
        ability = settings.abilities[event.ability]
        return not ability.trigger or all(effect.kind == "parry" for effect in ability.effects)
    return isinstance(event, e.Moved)


def word(settings: Settings, summary: Summary) -> str:
    match summary:
        case Opening(parts):
            return _opening(settings, parts)
        case Idle((e.TurnEnded(who, will),)):
            return f"{name_of(settings, who)} ends the turn with {will} Will unspent."
    cause = "The storm strikes" if isinstance(summary, Storm) else _cause(settings, summary.parts)
    changes = changes_text(settings, summary.parts)
    return f"{cause}: {changes}." if changes else f"{cause}."


def _cause(settings: Settings, parts: Sequence[Event]) -> str:
    told = [part for part in parts if isinstance(part, Result | e.Used)]
    first, abilities = told[0], settings.abilities
    own = [part for part in told if part.ability == first.ability or not abilities[part.ability].trigger]
    cards = list(dict.fromkeys(part.ability for part in own))
    hits = [part for part in own if isinstance(part, e.Hit)]
    missed = {part.ability for part in own if isinstance(part, e.Missed)}
    users = [part.who for part in own if isinstance(part, e.Used | e.Missed)] + [hit.by for hit in hits]
    owner = f"{name_of(settings, users[0])}'s " if users else ""
    if len(cards) > 1:
        fates = dict.fromkeys(missed, " (missed)") | {
            hit.ability: " (critical)" for hit in hits if hit.critical
        }
        return owner + " + ".join(abilities[card].name + fates.get(card, "") for card in cards)
    text = (
        wording.use_text(settings, first)
        if isinstance(first, e.Used)
        else owner + abilities[first.ability].name
    )
    if missed:
        return f"{text}, and misses" if isinstance(first, e.Used) else f"{text} misses"
    return f"{text} ({wording.roll_text(hits[0])})" if hits else text


def _opening(settings: Settings, parts: Sequence[Event]) -> str:
    deeds = list[str]()
    for part in parts:
        match part:
            case e.Recovered(amount=amount):
                deeds.append(f"recovers {amount}")
            case e.Hurt(amount=amount, hp=hp):
                deeds.append(f"burns for {amount} ({hp} HP)")
            case e.Healed(who, amount=amount):
                deeds.append(f"heals {name_of(settings, who)} {amount}")
            case e.Learned():
                deeds += _learning(settings, part, parts)
            case e.Prayed():
                deeds.append(f"prays {wording.prayer_text(settings, part)}")
    first = parts[0]
    assert isinstance(first, e.Recovered | e.Hurt | e.Healed | e.Trained | e.Learned | e.Prayed)
    name = name_of(settings, first.by if isinstance(first, e.Healed) else first.who)
    return f"{name} {listed(deeds or ['trains'])}."


def _learning(settings: Settings, learned: e.Learned, parts: Sequence[Event]) -> list[str]:
    """Cards that fill empty slots are told together, at the first of them."""
    if learned.replaced:
        return [f"swaps {settings.cards[learned.replaced].name} for {settings.cards[learned.card].name}"]
    new = [part.card for part in parts if isinstance(part, e.Learned) and not part.replaced]
    return (
        [f"locks in {', '.join(settings.cards[card].name for card in new)}"] if learned.card == new[0] else []
    )
