"""Why a computer player would take an action."""

from engine.core.words import listed
from engine.whisperer.rules.actions import Action, Aim, Attack, Charge, Play, Raid, Use
from engine.whisperer.rules.field import Field
from engine.whisperer.rules.state import OPPONENT, UNAIMED


def explain(field: Field, action: Action) -> str:
    fatal = field.settings.fatal
    match action:
        case Play(card, bargain, target):
            if target != UNAIMED:
                return f"{card.name} does the most good aimed at {_name(field, target)}."
            if bargain:
                keyword = card.bargain[0].title()
                return f"{keyword} gets you {card.name} for {action.price} instead of {card.cost}."
            return (
                f"{card.name} is the best use of your devotion, and raises your {card.element.title()} total."
            )
        case Charge(defender, (attacker,)):
            return explain(field, Attack(attacker, defender))
        case Charge(defender, team):
            return f"{listed(soul.mark for soul in team)} together destroy {defender.title}."
        case Attack(attacker, defender) if defender:
            if defender.health - attacker.attack > fatal:
                return f"{attacker.title} wears {defender.title} down for a later blow: damage stays."
            if attacker.health - defender.attack > fatal:
                return f"{attacker.title} destroys {defender.title} and survives."
            return f"{attacker.title} for {defender.title} is a trade worth making."
        case Attack() | Raid():
            return "Attack the opponent, who is open to it and does not hit back."
        case Use(constant, target):
            aimed = f" on {_name(field, target)}" if target != UNAIMED else ""
            return f"Use {field.cards[constant.card].name}{aimed}: it is free, once a turn."
        case Aim(target):
            card = field.cards[field.waiting()[0].card]
            return f"{card.name} does the most good aimed at {_name(field, target)}."
    return "End the turn: nothing else that you can do would leave you better off."


def _name(field: Field, target: int) -> str:
    if target == OPPONENT:
        return "the opponent"
    piece = next(piece for piece in field.state.pieces if piece.uid == target)
    name = field.cards[piece.card].name
    return f"{piece.who.mark} {name}" if piece.slot else name
