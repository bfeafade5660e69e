"""Each event as a line of the log."""

from collections.abc import Iterable

from engine.cataclysm import events as e
from engine.cataclysm.card_text import POINTS_ORDERS, condition_name, condition_text, order_text, points_text
from engine.cataclysm.grid import NAMES, NOWHERE
from engine.cataclysm.rulebook import Rulebook
from engine.cataclysm.state import MAX_LEVEL, POINTS, Condition
from engine.cataclysm.stats import CRITICAL_DIE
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


def name_of(book: Rulebook, who: e.Who) -> str:
    return book.characters[who.character].name


def word(book: Rulebook, event: Event) -> str:
    match event:
        case e.MapChosen(name):
            return f"The map is {name}."
        case e.OrderSettled(order):
            return f"The order is {', '.join(name_of(book, who) for who in order)}."
        case e.RotationBegan(rotation):
            levelled = f": everyone is level {rotation - 1}" if rotation - 1 <= MAX_LEVEL else ""
            return f"Rotation {rotation} begins{levelled}."
        case e.StormBroke():
            return "The storm breaks. From now on every rotation ends by taking HP from everyone."
        case e.Paused(deciding):
            return f"{listed(name_of(book, who) for who in deciding)} may react."
        case e.OrderGiven(subject, order) if subject == POINTS:
            return f"Your order for new points: {POINTS_ORDERS[order]}."
        case e.OrderGiven(subject, order):
            return f"Your order for {book.abilities[subject].name}: {order_text(order)}."
        case e.Answered(card):
            return f"You choose {book.abilities[card].name}." if card else "The REACT on offer goes unused."
    return _deed(book, event) or _result(book, event)


def _deed(book: Rulebook, event: Event) -> str:
    """What a character did, or "" for any other event."""
    match event:
        case e.Picked(who):
            return f"{player(who.seat)} picks {name_of(book, who)}, {book.characters[who.character].title}."
        case e.RolledForOrder(who, (first, second)):
            return f"{name_of(book, who)} rolls {first} + {second} = {first + second} for the order."
        case e.WentNext(who):
            return f"{name_of(book, who)} goes next."
        case e.TurnEnded(who, will):
            return f"{name_of(book, who)} ends the turn with {will} Will."
        case e.Learned(who, card, ""):
            return f"{name_of(book, who)} locks in {book.cards[card].name}."
        case e.Learned(who, card, old):
            return f"{name_of(book, who)} swaps {book.cards[old].name} for {book.cards[card].name}."
        case e.Trained(who, points, gained, hp):
            grown = f", and gains {gained} HP ({hp} HP)" if gained else ""
            return f"{name_of(book, who)} trains {points_text(points)}{grown}."
        case e.Prayed(who):
            return f"{name_of(book, who)} prays: {prayer_text(book, event)}."
        case e.Moved(who, route, cost):
            return f"{name_of(book, who)} moves from {NAMES[route[0]]} to {NAMES[route[-1]]} for {cost} Will."
        case e.Used(cost=cost):
            return f"{use_text(book, event)} for {cost} Will."
    return ""


def _result(book: Rulebook, event: Event) -> str:
    match event:
        case e.Missed(ability=ability):
            return f"{book.abilities[ability].name} misses."
        case e.Hit(who, amount=amount, hp=hp, absorbed=absorbed):
            shield = f", and a shield {absorbed}" if absorbed else ""
            return f"{name_of(book, who)} takes {amount}{shield}{_left(hp)}; {roll_text(event)}."
        case e.Healed(who, "", by, amount=amount, hp=hp):
            special = book.characters[by.character].special.name
            return f"{special} heals {name_of(book, who)} {amount} ({hp} HP)."
        case e.Healed(who, amount=amount, hp=hp):
            return f"{name_of(book, who)} heals {amount} ({hp} HP)."
        case e.Recovered(who, amount, hp):
            return f"{name_of(book, who)} recovers {amount} ({hp} HP)."
        case e.Hurt(who, cause, amount, hp):
            return f"{_HURTS[cause].format(name=name_of(book, who), amount=amount)}{_left(hp)}."
        case e.Defeated(who):
            return f"{name_of(book, who)} is defeated!"
        case e.Affected(who, _, kind, amount, turns):
            return f"{name_of(book, who)} gains {condition_text(Condition(kind, amount, turns))}."
        case e.Boosted(who, _, boost, amount):
            return _BOOSTS[boost].format(name=name_of(book, who), amount=amount)
        case e.Cleansed(who):
            return f"{name_of(book, who)} is rid of every harmful effect."
        case e.Displaced(who, how=how, tile=tile):
            return f"{name_of(book, who)} {_DISPLACEMENTS[how]} to {NAMES[tile]}."
    raise TypeError(f"{type(event).__name__} is not an event of Cataclysm.")


def _left(hp: int) -> str:
    return f" ({hp} HP left)" if hp else ""


def prayer_text(book: Rulebook, prayed: e.Prayed) -> str:
    text = " + ".join(map(str, prayed.dice))
    special = book.characters[prayed.who.character].special.name
    for change, cause in ((prayed.luck, special), (prayed.inspire, "Inspire"), (-prayed.sap, "Sap")):
        if change:
            text += f" {'+' if change > 0 else '−'} {abs(change)} ({cause})"
    return f"{text} = {prayed.will} Will"


def use_text(book: Rulebook, used: e.Used, aimed: bool = True) -> str:
    ability = book.abilities[used.ability]
    text = f"{name_of(book, used.who)} {'reacts with' if ability.trigger else 'uses'} {ability.name}"
    if not aimed:
        return text
    if used.target:
        return f"{text} on {name_of(book, used.target)}"
    return text if used.tile == NOWHERE else f"{text} at {NAMES[used.tile]}"


def roll_text(hit: e.Hit) -> str:
    if not hit.roll:
        return "a sure critical"
    return f"d{CRITICAL_DIE}: {hit.roll}{', a critical' * hit.critical}"


def changes_text(book: Rulebook, events: Iterable[Event]) -> str:
    """What became of each character, as in "Nyx −12 (40 HP), Burn 2, pushed to i5; Davin +3 (71 HP)"."""
    concerning: dict[e.Who, list[Event]] = {}
    for event in events:
        if isinstance(event, Result):
            concerning.setdefault(event.who, []).append(event)
    changes = ((who, _changes(own)) for who, own in concerning.items())
    return "; ".join([f"{name_of(book, who)} {', '.join(parts)}" for who, parts in changes if parts])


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
    shield = [f"shield took {absorbed}"] * bool(absorbed)
    if hp is None or (absorbed and not lost and not gained):
        return [*shield, *others.values()]
    signs = [f"−{lost}"] * bool(lost) + [f"+{gained}"] * bool(gained or not lost)
    return [f"{' '.join(signs)} ({f'{hp} HP' if hp else 'fatal'})", *shield, *others.values()]
