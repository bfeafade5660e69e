"""A turn in a few lines. These events are only shown, never stored."""

from collections.abc import Sequence

from engine.core.contract import player
from engine.core.events import Event, Weight
from engine.core.summary import Summary, runs
from engine.core.words import counted, listed
from engine.soul_gems.content.board import NAMES, WORD
from engine.soul_gems.content.settings import Settings
from engine.soul_gems.rules.costs import price
from engine.soul_gems.rules.events import Attacked, DamageFaded, Moved, Summoned, Teleported
from engine.soul_gems.text.wording import percentiles

_MOST_NAMED = 3


class Run(Summary, frozen=True):
    """One seat's summons, moves or teleports, or its attacks on one target, that came one after another."""

    parts: tuple[Summoned | Moved | Teleported | Attacked, ...]

    def weight(self) -> Weight:
        return max(Weight.MAJOR if len(self.parts) > 1 else Weight.DETAIL, super().weight())


def _kind(event: Event) -> object:
    """What events must share to be told in one line; None for those that stand alone."""
    if isinstance(event, Attacked):
        return Attacked, event.seat, event.target
    if isinstance(event, Summoned | Teleported) or (isinstance(event, Moved) and not event.becomes):
        return type(event), event.seat
    return None


def condense(events: Sequence[Event]) -> list[Event]:
    told: list[Event] = []
    lasting = (event for event in events if not isinstance(event, DamageFaded))
    for run in runs(lasting, lambda run, event: _kind(event) == _kind(run[0])):
        told += [Run(run)] if _kind(run[0]) else run  # type: ignore[arg-type]
    return told


def word(run: Run, settings: Settings) -> str:
    parts, who = run.parts, player(run.parts[0].seat)
    if attacks := [part for part in parts if isinstance(part, Attacked)]:
        return _attacks(attacks, who, settings)
    items = [
        f"a {WORD[part.piece]} to {NAMES[part.target]}"
        if isinstance(part, Summoned)
        else f"{WORD[part.piece]} {NAMES[part.origin]} to {NAMES[part.target]}"
        for part in parts
    ]
    if len(items) > _MOST_NAMED:
        items[_MOST_NAMED - 1 :] = [f"{len(items) - _MOST_NAMED + 1} more"]
    verb = {Summoned: "summons", Moved: "moves", Teleported: "teleports"}[type(parts[0])]
    paid = price(sum(part.sp for part in parts), sum(part.lp for part in parts))
    return f"{who} {verb} {listed(items)} ({paid})."


def _attacks(attacks: list[Attacked], who: str, settings: Settings) -> str:
    last, hits = attacks[-1], sum(bool(attack.damage) for attack in attacks)
    names = dict.fromkeys(f"{WORD[attack.piece]} {NAMES[attack.origin]}" for attack in attacks)
    pieces = listed(names) if len(names) < _MOST_NAMED else f"{len(names)} pieces"
    victim, rolls = f"{WORD[last.victim]} {NAMES[last.target]}", [r for a in attacks for r in a.rolls]
    dice = f"{counted(hits, 'hit')} in {counted(len(rolls), 'roll')}"
    if len(rolls) == 1:
        dice = percentiles(last.threshold, last.rolls)
    if last.captured:
        return f"{who} captures {victim} with {pieces}! ({dice})"
    if damage := max(attack.damage for attack in attacks):
        return f"{who} hits {victim} with {pieces}: {damage} of {settings.health[last.victim]} ({dice})."
    return f"{who} misses {victim} with {pieces} ({dice})."
