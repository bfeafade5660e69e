"""Rules text, generated from a card's data so that it cannot drift from what the card does."""

import re

from engine.core.words import counted, listed
from engine.whisperer.content.cards import ELEMENTS, TRAITS, Ability, Aura, Card, Content, Effect, Trait, When
from engine.whisperer.rules.checks import aim_text
from engine.whisperer.rules.state import MAX_SOULS

_LEADS: dict[When, str] = {
    "cast": "",
    "introduce": "Introduce: ",
    "downfall": "Downfall: ",
    "once-a-turn": "Once a turn: ",
    "turn-start": "As your turn starts, ",
    "turn-end": "As your turn ends, ",
    "attacks": "After this attacks, ",
    "ally-enters": "When a soul of yours enters, ",
    "ally-falls": "When a soul of yours is destroyed, ",
    "enemy-falls": "When an enemy soul is destroyed, ",
    "you-play": "When you play a card, ",
    "you-cast": "When you cast a swift, ",
    "you-draw": "When you draw a card, ",
    "you-gain": "When you gain life, ",
}
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight")
_WHOM = {
    "self": "this",
    "it": "it",
    "you": "yourself",
    "opponent": "the opponent",
    "enemies": "every enemy soul",
    "all-souls": "every soul",
    "random-enemy": "a random enemy soul",
}
_PHRASES = {
    "damage": "deal {amount} to {whom}",
    "heal": "heal {whom} by {amount}",
    "buff": "give {whom} {bonus}",
    "stasis": "put {whom} in Stasis {amount}",
    "wake": "free {whom} from Stasis",
    "destroy": "destroy {whom}",
    "vanquish": "vanquish {whom}",
    "return": "return {whom} to hand",
    "gain": "gain {amount} life",
    "draw": "draw {cards}",
    "mill": "put your deck's top {top} in your graveyard",
    "summon": "summon {tokens}",
    "revive": "summon your graveyard's costliest soul of cost {amount} or less",
    "recall": "take back your graveyard's costliest soul of cost {amount} or less",
    "devote": "gain {amount} total devotion to {element}",
    "regain": "refill {amount} devotion to {element}",
}


def element_name(element: str | None) -> str:
    return "every element" if element in ("every", None) else str(element).title()


def bonus(attack: int, health: int, grant: Trait | None) -> str:
    """Such as "+2/+1 and Soulwalk"."""
    parts = [f"{attack:+}/{health:+}".replace("-", "−")] if attack or health else []
    return " and ".join([*parts, grant.title()] if grant else parts)


def facts(card: Card) -> str:
    """Its kind and numbers, on one line."""
    stats = f" · {card.attack}/{card.health}" if card.kind == "soul" else ""
    cost = f"cost {card.cost}" if card.number else "token"
    return f"{card.element.title()} {card.kind} · {cost}{stats}"


def combat_keywords(card: Card, traits: int) -> list[str]:
    """The keywords that matter on the battlefield, for a soul that has these traits."""
    found = [trait.title() for trait, bit in TRAITS.items() if traits & bit]
    return [*found, f"Flurry {card.flurry}"] if card.flurry > 1 else found


def keywords(card: Card) -> list[str]:
    keyword, price = card.bargain
    held = (
        (keyword, f"{keyword.title()} {price}"),
        (card.recursion, "Recursion"),
        (card.heavenborn, "Heavenborn"),
        (card.stasis, f"Stasis {card.stasis}"),
    )
    return [text for has, text in held if has] + combat_keywords(card, card.traits)


def sentences(content: Content, card: Card) -> list[str]:
    """All of a card's text but its keywords."""
    found = [ability_text(content, card, ability) for ability in card.abilities]
    if card.aura:
        found.append(_aura_text(card, card.aura))
    if card.shields:
        whole = len(set(card.shields)) == len(ELEMENTS)
        which = "" if whole else f"{listed([element.title() for element in card.shields])} "
        totals = "totals" if card.shields[1:] else "total"
        found.append(f"Other elements' cards do not lower your {which}{totals}.")
    return found


def rules_text(content: Content, card: Card) -> str:
    return " ".join([*(f"{keyword}." for keyword in keywords(card)), *sentences(content, card)])


def ability_text(content: Content, card: Card, ability: Ability) -> str:
    target, phrases, previous = aim_text(ability), [], ""
    # "It" must not be able to mean two souls.
    is_mixed = ability.aim and any(
        each.to in ("self", "it", "random-enemy") or each.token or each.do in ("revive", "recall")
        for each in ability.effects
    )
    if card.kind == "soul" and ability.when != "downfall":
        target = target.replace("one of your", "one of your other")
    for effect in ability.effects:
        if effect.to == "target":
            whom, target = target, "the target" if is_mixed else "it"
        elif (
            effect.to == "it"
            and len(ability.effects) > 1
            and any(each.to != "it" for each in ability.effects)
        ):
            whom = "the newcomer"
        else:
            whom = _allies(card) if effect.to == "allies" else _WHOM[effect.to]
        phrase = _phrase(content, effect, whom)
        repeats = effect.do == previous and effect.do in ("damage", "devote")
        phrases.append(phrase.partition(" ")[2] if repeats else phrase)
        previous = effect.do
    lead, body = _LEADS[ability.when], listed(phrases)
    if ability.when == "cast" and card.kind == "constant":
        lead = "As this enters, "
    elif ability.when == "ally-enters" and card.kind == "soul":
        lead = "When another soul of yours enters, "
    return f"{lead}{body}." if lead.endswith(", ") else f"{lead}{body[0].upper()}{body[1:]}."


def _phrase(content: Content, effect: Effect, whom: str) -> str:
    return _PHRASES[effect.do].format(
        amount=effect.amount,
        whom=whom,
        bonus=bonus(effect.attack, effect.health, effect.grant),
        cards=counted(effect.amount, "card"),
        tokens=_tokens(content.by_id[effect.token], effect.amount) if effect.token else "",
        top="card" if effect.amount == 1 else f"{effect.amount} cards",
        element=element_name(effect.element),
    )


def _tokens(token: Card, amount: int) -> str:
    if amount == 1:
        return token.with_stats
    count = _COUNTS[amount - 2] if amount <= MAX_SOULS else f"{amount} ×"
    is_regular = re.fullmatch("[A-Za-z]*[bdgklmprtw]|[A-Za-z]*[^a]n", token.name)
    return f"{count} {token.attack}/{token.health} {token.name}{'s' if is_regular else ' tokens'}"


def _allies(card: Card, element: str = "") -> str:
    return f"your {'other ' if card.kind == 'soul' else ''}{element}souls"


def _aura_text(card: Card, aura: Aura) -> str:
    element = f"{aura.element.title()} " if aura.element else ""
    whom = _allies(card, element) if aura.to == "allies" else f"enemy {element}souls"
    return f"{whom[0].upper()}{whom[1:]} have {bonus(aura.attack, aura.health, aura.grant)}."
