"""Each event as a line of the log."""

from collections.abc import Iterable

from engine.cataclysm.content.grid import NAMES, NOWHERE
from engine.cataclysm.content.settings import Settings
from engine.cataclysm.rules import events as e
from engine.cataclysm.rules.state import MAX_LEVEL, POINTS, Condition
from engine.cataclysm.rules.stats import CRITICAL_DIE
from engine.cataclysm.text.card_text import condition_name, condition_text, points_text
from engine.cataclysm.tree.reacting import POINTS_ORDERS, order_text
from engine.core.contract import player
from engine.core.events import Event
from engine.core.words import listed

_DISPLACEMENTS = {
    "push": "is pushed",
    "pull": "is pulled",
    "retreat": "falls back",
    "leap": "leaps",
    "blink": "blinks",
    "swap": "slips",
}
_HURTS = {
    "burn": "{name} burns for {amount}",
    "bleed": "{name} gives up {amount} HP",
    "storm": "The Cataclysm takes {amount} HP from {name}",
}
_BOOSTS = {
    "shield": "{name} has a shield of {amount}.",
    "will": "{name} gains {amount} Will.",
    "echo": "{name}'s next card this turn deals +{amount}.",
}
_BRIEF_BOOSTS = {"shield": "shield {}", "will": "+{} Will", "echo": "+{} on the next card"}

Result = e.Hit | e.Missed | e.Healed | e.Hurt | e.Affected | e.Boosted | e.Cleansed | e.Displaced
"""What an ability can lead to."""


def name_of(settings: Settings, who: e.Who) -> str:
    return settings.characters[who.character].name


def word(settings: Settings, event: Event) -> str:
    match event:
        case e.MapChosen(name):
            return f"The map is {name}."
        case e.OrderSettled(order):
            return f"The order is {', '.join(name_of(settings, who) for who in order)}."
        case e.RotationBegan(rotation):
            levelled = f": everyone is level {rotation - 1}" if rotation - 1 <= MAX_LEVEL else ""
            return f"Rotation {rotation} begins{levelled}."
        case e.StormBroke():
            return "The storm breaks. From now on every rotation ends by taking HP from everyone."
        case e.Paused(deciding):
            return f"{listed(name_of(settings, who) for who in deciding)} may react."
        case e.OrderGiven(subject, order) if subject == POINTS:
            return f"Your order for new points: {POINTS_ORDERS[order]}."
        case e.OrderGiven(subject, order):
            return f"Your order for {settings.abilities[subject].name}: {order_text(order)}."
        case e.Answered(card):
            return (
                f"You choose {settings.abilities[card].name}." if card else "The REACT on offer goes unused."
            )
    return _deed(settings, event) or _result(settings, event)


def _deed(settings: Settings, event: Event) -> str:
    """What a character did, or "" for any other event."""
    match event:
        case e.Picked(who):
            return f"{player(who.seat)} picks {settings.characters[who.character].full_name}."
        case e.RolledForOrder(who, (first, second)):
            return f"{name_of(settings, who)} rolls {first} + {second} = {first + second} for the order."
        case e.WentNext(who):
            return f"{name_of(settings, who)} goes next."
        case e.TurnEnded(who, will):
            return f"{name_of(settings, who)} ends the turn with {will} Will."
        case e.Learned(who, card, ""):
            return f"{name_of(settings, who)} locks in {settings.cards[card].name}."
        case e.Learned(who, card, old):
            return (
                f"{name_of(settings, who)} swaps {settings.cards[old].name} for {settings.cards[card].name}."
            )
        case e.Trained(who, points, gained, hp):
            grown = f", and gains {gained} HP ({hp} HP)" if gained else ""
            return f"{name_of(settings, who)} trains {points_text(points)}{grown}."
        case e.Prayed(who):
            return f"{name_of(settings, who)} prays: {prayer_text(settings, event)}."
        case e.Moved(who, (start, *_, end), cost):
            return f"{name_of(settings, who)} moves from {NAMES[start]} to {NAMES[end]} for {cost} Will."
        case e.Used(cost=cost):
            return f"{use_text(settings, event)} for {cost} Will."
    return ""


def _result(settings: Settings, event: Event) -> str:
    match event:
        case e.Missed(ability=ability):
            return f"{settings.abilities[ability].name} misses."
        case e.Hit(who, amount=amount, hp=hp, absorbed=absorbed):
            shield = f", and a shield {absorbed}" if absorbed else ""
            return f"{name_of(settings, who)} takes {amount}{shield}{_left(hp)}; {roll_text(event)}."
        case e.Healed(who, "", by, amount=amount, hp=hp):
            special = settings.characters[by.character].special.name
            return f"{special} heals {name_of(settings, who)} {amount} ({hp} HP)."
        case e.Healed(who, amount=amount, hp=hp):
            return f"{name_of(settings, who)} heals {amount} ({hp} HP)."
        case e.Recovered(who, amount, hp):
            return f"{name_of(settings, who)} recovers {amount} ({hp} HP)."
        case e.Hurt(who, cause, amount, hp):
            return f"{_HURTS[cause].format(name=name_of(settings, who), amount=amount)}{_left(hp)}."
        case e.Defeated(who):
            return f"{name_of(settings, who)} is defeated!"
        case e.Affected(who, _, kind, amount, turns):
            return f"{name_of(settings, who)} gains {condition_text(Condition(kind, amount, turns))}."
        case e.Boosted(who, _, boost, amount):
            return _BOOSTS[boost].format(name=name_of(settings, who), amount=amount)
        case e.Cleansed(who):
            return f"{name_of(settings, who)} is rid of every harmful effect."
        case e.Displaced(who, how=how, tile=tile):
            return f"{name_of(settings, who)} {_DISPLACEMENTS[how]} to {NAMES[tile]}."
    raise TypeError(f"{type(event).__name__} is not an event of Cataclysm.")


def _left(hp: int) -> str:
    return f" ({hp} HP left)" if hp else ""


def prayer_text(settings: Settings, prayed: e.Prayed) -> str:
    text = " + ".join(map(str, prayed.dice))
    special = settings.characters[prayed.who.character].special.name
    for change, cause in ((prayed.luck, special), (prayed.inspire, "Inspire"), (-prayed.sap, "Sap")):
        if change:
            text += f" {'+' if change > 0 else '−'} {abs(change)} ({cause})"
    return f"{text} = {prayed.will} Will"


def use_text(settings: Settings, used: e.Used) -> str:
    ability = settings.abilities[used.ability]
    text = f"{name_of(settings, used.who)} {'reacts with' if ability.trigger else 'uses'} {ability.name}"
    if used.target:
        return f"{text} on {name_of(settings, used.target)}"
    return text if used.tile == NOWHERE else f"{text} at {NAMES[used.tile]}"


def roll_text(hit: e.Hit) -> str:
    if not hit.roll:
        return "a sure critical"
    return f"d{CRITICAL_DIE}: {hit.roll}{', a critical' if hit.critical else ''}"


def changes_text(settings: Settings, events: Iterable[Event]) -> str:
    """What became of each character, as in "Nyx −12 (40 HP), Burn 2, pushed to i5; Davin +3 (71 HP)"."""
    concerning: dict[e.Who, list[Event]] = {}
    for event in events:
        if isinstance(event, Result):
            concerning.setdefault(event.who, []).append(event)
    changes = ((who, _changes(own)) for who, own in concerning.items())
    return "; ".join([f"{name_of(settings, who)} {', '.join(parts)}" for who, parts in changes if parts])


def _changes(events: list[Event]) -> list[str]:
    lost, gained, absorbed, hp = 0, 0, 0, None
    others: dict[str, str] = {}
    for event in events:
        match event:
            case e.Hit() | e.Hurt():
                lost, hp = lost + event.amount, event.hp
                if isinstance(event, e.Hit) and event.absorbed:
                    absorbed += event.absorbed
                    others.pop("shield", None)
            case e.Healed():
                gained, hp = gained + event.amount, event.hp
            case e.Affected(kind=kind, amount=amount):
                others[kind] = condition_name(kind, amount)
            case e.Boosted(kind=boost, amount=amount):
                others[boost] = _BRIEF_BOOSTS[boost].format(amount)
            case e.Cleansed():
                others["cleanse"] = "cleansed"
            case e.Displaced(how=how, tile=tile):
                others["tile"] = f"{_DISPLACEMENTS[how].removeprefix('is ')} to {NAMES[tile]}"
    shield = [f"shield took {absorbed}"] if absorbed else []
    if hp is None or (absorbed and not lost and not gained):
        return [*shield, *others.values()]
    signs = [f"−{lost}"] if lost else []
    if gained or not lost:
        signs.append(f"+{gained}")
    return [f"{' '.join(signs)} ({f'{hp} HP' if hp else 'defeated'})", *shield, *others.values()]
