"""Events as lines of the log."""

from collections.abc import Iterable

from engine.core.contract import player
from engine.core.events import Event
from engine.core.words import counted, listed
from engine.whisperer.rules import events as ev
from engine.whisperer.rules.event_bases import LifeLoss, Who
from engine.whisperer.rules.souls import Cards
from engine.whisperer.rules.state import MAX_TRIGGERS
from engine.whisperer.text.card_text import bonus, element_name


def word(cards: Cards, event: Event) -> str:
    if phrase := effect_phrase(cards, event):
        return f"{cards[source_of(event)].name}: {phrase}."
    return _set_up(cards, event) or _action(cards, event) or _consequence(cards, event)


def source_of(event: Event) -> str:
    """The card whose effect this is; "" for any other event."""
    return getattr(event, "source", "")


def title(cards: Cards, piece: Who) -> str:
    name = cards[piece.card].name
    return f"{name} ({piece.mark})" if piece.slot else name


def titles(cards: Cards, pieces: Iterable[Who]) -> str:
    return listed([title(cards, piece) for piece in pieces])


def left(loss: LifeLoss) -> str:
    return f"({max(0, loss.life)} left)"


def _names(cards: Cards, ids: Iterable[str]) -> str:
    return listed([cards[card].name for card in ids])


def _set_up(cards: Cards, event: Event) -> str:
    match event:
        case ev.DeckChosen(seat):
            return f"{player(seat)} has chosen a deck."
        case ev.Tossed(first):
            return f"{player(first)} wins the toss and will go first."
        case ev.Dealt(seat, dealt):
            return f"{player(seat)} is dealt {_names(cards, dealt)}."
        case ev.HandSettled(seat):
            return f"{player(seat)} has settled on a hand."
        case ev.Repaid(piece):
            return f"{player(piece.seat)} goes second, and so starts with {title(cards, piece)}."
        case ev.Swapped(seat, replaced, dealt):
            return f"{player(seat)} swaps {_names(cards, replaced)} for {_names(cards, dealt)}."
    return ""


def _action(cards: Cards, event: Event) -> str:
    match event:
        case ev.Played(seat, played, price, bargain):
            card = cards[played]
            how = f" with {card.bargain[0].title()}" if bargain else ""
            return f"{player(seat)} plays {card.name} for {price} {card.element.title()}{how}."
        case ev.GaveUp(_, played, buried, pieces):
            given = listed([*(cards[each].name for each in buried), *(title(cards, each) for each in pieces)])
            if cards[played].recursion:
                return f"Recursion vanquishes {given}."
            return f"Heavenborn shuffles {given} into the deck."
        case ev.Used(seat, used):
            return f"{player(seat)} uses {cards[used].name}."
        case ev.Aimed(seat, aimed, target):
            whom = title(cards, target) if target else player(1 - seat)
            return f"{player(seat)} aims {cards[aimed].name} at {whom}."
        case ev.Fought(attacker, defender, dealt, taken):
            return f"{title(cards, attacker)} attacks {title(cards, defender)}: deals {dealt}, takes {taken}."
        case ev.Hit(seat, amount, _, attacker):
            return f"{title(cards, attacker)} hits {player(seat)} for {amount} {left(event)}."
        case ev.TurnEnded(seat):
            return f"{player(seat)} ends the turn."
    return ""


def _consequence(cards: Cards, event: Event) -> str:
    match event:
        case ev.TurnBegan(seat, number):
            return f"{player(seat)} begins turn {number}."
        case ev.Drew(seat, card):
            return f"{player(seat)} draws {cards[card].name}."
        case ev.Fatigued(seat, amount):
            return f"{player(seat)} draws from an empty deck and loses {amount} life {left(event)}."
        case ev.HandFull(seat, card):
            return f"{player(seat)} has a full hand, so {cards[card].name} goes to the graveyard."
        case ev.Overwhelmed(seat, amount):
            return f"Overwhelm: {amount} damage to {player(seat)} {left(event)}."
        case ev.Destroyed(piece):
            return f"{title(cards, piece)} is destroyed."
        case ev.Woke(piece):
            return f"{title(cards, piece)} leaves Stasis."
        case ev.TargetGone(source):
            return f"{cards[source].name} does nothing: its target has gone."
        case ev.ChainCut(effects):
            return f"After {effects} effects in a row, the rest of the chain is cut off."
        case ev.TriggersSpent(triggers):
            span = "in this match" if triggers > MAX_TRIGGERS else "this turn"
            return f"After {triggers:,} triggers, nothing more triggers {span}."
    raise ValueError(f"Whisperer has no words for {event!r}.")


def effect_phrase(cards: Cards, event: Event) -> str:
    """What a card's effect did, to follow the card's name; "" for any other event."""
    match event:
        case ev.LifeLost(seat, amount):
            return f"{amount} damage to {player(seat)} {left(event)}"
        case ev.LifeGained(_, seat, amount, life):
            return f"{player(seat)} gains {amount} life (now {life})"
        case ev.Damaged(_, pieces, amount):
            return f"{amount} damage to {titles(cards, pieces)}"
        case ev.Healed(_, piece, amount):
            return f"{title(cards, piece)} heals {amount}"
        case ev.Buffed(_, pieces, attack, health, grant):
            return f"{bonus(attack, health, grant)} to {titles(cards, pieces)}"
        case ev.PutInStasis(_, pieces, turns):
            return f"Stasis {turns} on {titles(cards, pieces)}"
        case ev.Woke(piece, source) if source:
            return f"{title(cards, piece)} leaves Stasis"
        case ev.Protected(_, pieces):
            return f"Stasis protects {titles(cards, pieces)}"
        case ev.Struck(_, pieces):
            return f"strikes {titles(cards, pieces)}"
        case ev.Vanquished(piece):
            return f"{title(cards, piece)} is vanquished"
        case ev.Returned(piece):
            fate = "returns to its owner's hand" if cards[piece.card].number else "vanishes"
            return f"{title(cards, piece)} {fate}"
        case ev.CardsDrawn(_, seat, count):
            return f"{player(seat)} draws {counted(count, 'card')}"
        case ev.Milled(_, seat, milled):
            return f"{player(seat)} buries {_names(cards, milled)}"
        case ev.Summoned(_, piece):
            return f"summons {title(cards, piece)}{' from the graveyard' if cards[piece.card].number else ''}"
        case ev.Recalled(_, seat, card):
            return f"{player(seat)} takes {cards[card].name} back from the graveyard"
        case ev.DevotionRefilled(_, _, element, amount):
            return f"refills {amount} devotion to {element_name(element)}"
        case ev.DevotionGained(_, _, element, amount):
            return f"+{amount} total devotion to {element_name(element)}"
        case ev.NoRoom(_, card):
            return f"there is no room for {cards[card].name}"
        case ev.NothingBuried():
            return "finds no such soul in the graveyard"
    return ""
