"""The steps that play a card: which, at what, and for which souls."""

from functools import lru_cache, partial

from engine.core.contract import IllegalAction, Option, Step, Words
from engine.core.words import listed
from engine.whisperer import actions
from engine.whisperer.card_text import ability_text, rules_text
from engine.whisperer.cards import Ability, Card
from engine.whisperer.effects.moves import Play
from engine.whisperer.field import Field, Offering
from engine.whisperer.forecast import Forecast, forecast, idle_text, play_costs
from engine.whisperer.terms import Terms
from engine.whisperer.tree.options import labelled_targets, option

OTHER_PRICES = "Other prices"


def hand_step(field: Field) -> Step:
    """Each card once, at its best price. Its other price is folded away."""
    options = []
    for held in dict.fromkeys(field.side.hand):
        card = field.cards[held]
        ways = field.prices(card)
        for bargain in ways:
            is_best = len(ways) == 1 or bargain == _bargain_is_best(field, card)
            options.append(_card_option(field, Play(card, bargain), "" if is_best else OTHER_PRICES))
    if not options:
        raise IllegalAction("No card in your hand can be played now.")
    return Step(tuple(options), prompt="Which card?", title="Play a card")


def play_step(field: Field, words: Words) -> Step | None:
    """None where the words need nothing more."""
    play = actions.read_play(field, words[0])
    card, ability = play.card, play.card.on_play
    if len(words) == 1 and ability and field.aims(ability):
        options = [
            Option(token, label, warning="safe in Stasis" * _is_protected(field, ability, uid))
            if card.takes_souls
            else option(
                token,
                label,
                partial(forecast, field, Play(card, play.bargain, uid)),
                play.price,
                _price(play),
            )
            for token, label, uid in labelled_targets(field, ability)
        ]
        return aim_step(field, card, ability, options)
    if not card.takes_souls:
        return None
    target, picked = actions.read_target(field, card, ability, words[1:])
    return _offering_step(field, Play(card, play.bargain, target), picked)


def aim_step(field: Field, card: Card, ability: Ability, options: list[Option]) -> Step:
    return Step(tuple(options), prompt=aim_prompt(field, card, ability), title=f"Aim {card.name} at what?")


def aim_prompt(field: Field, card: Card, ability: Ability) -> str:
    return f"{card.name}: choose its target. {ability_text(field.terms.content, card, ability)}"


@lru_cache(maxsize=1024)
def card_note(terms: Terms, card_id: str) -> str:
    card = terms.cards[card_id]
    kind = f"{card.attack}/{card.health} soul" if card.kind == "soul" else card.kind.title()
    return f"{kind}. {rules_text(terms.content, card)}".strip()


def _bargain_is_best(field: Field, card: Card) -> bool:
    """Burst costs devotion for good, so it is best only when what it saves would pay for another card."""
    if not card.burst:
        return True
    have, hand = field.side.available[card.pool], list(field.side.hand)
    hand.remove(card.id)
    others = [field.cards[held] for held in hand]
    return any(
        other.pool == card.pool and have - card.cost < (other.burst or other.cost) <= have - card.burst
        for other in others
    )


def _price(play: Play) -> str:
    return f"{play.price} {play.card.element.title()}"


def _card_option(field: Field, play: Play, group: str) -> Option:
    card = play.card
    final = not (card.takes_souls or field.aims(card.on_play))
    foresee = partial(forecast if final else _costs_so_far, field, play)
    way = card.bargain[0].title() if play.bargain else "full price" if group else ""
    label = f"{card.name} ({way})" if way else card.name
    text = card_note(field.terms, card.id)
    return option(play.token, label, foresee, play.price, _price(play), final=final, text=text, group=group)


def _costs_so_far(field: Field, play: Play) -> Forecast:
    return Forecast(
        [*_needs_battlefield(field, play.card), *idle_text(field, play), *play_costs(field, play)], []
    )


def _is_protected(field: Field, ability: Ability, target: int) -> bool:
    harms = any(effect.do in ("damage", "destroy") for effect in ability.effects if effect.to == "target")
    return harms and any(soul.in_stasis and soul.piece.uid == target for soul in field.enemies)


def _needs_battlefield(field: Field, card: Card) -> list[str]:
    if not card.takes_souls:
        return []
    buried = tuple(each for each in field.offerings(card).values() if each.piece is None)
    return ["a soul must leave your battlefield"] if actions.offering_shortfall(field, card, buried) else []


def _offering_step(field: Field, play: Play, picked: Words) -> Step:
    card = play.card
    offered = actions.read_offerings(field, card, picked)
    shortfall = actions.offering_shortfall(field, card, offered)
    fate = "vanquish" if card.recursion else "shuffle into your deck"
    title = "Vanquish which souls?" if card.recursion else "Shuffle which souls away?"
    options = tuple(
        _offering(field, token, each) for token, each in field.offerings(card).items() if token not in picked
    )
    many = max(1, min(len(options), actions.MAX_OFFERED - len(offered)))
    if shortfall:
        return Step(options, prompt=f"{shortfall} Pick which to {fate}.", many=many, title=title)
    places = {
        "battlefield": [f"{each.piece.who.mark} {each.card.name}" for each in offered if each.piece],
        "graveyard": [each.card.name for each in offered if not each.piece],
    }
    given = "; ".join(f"{listed(names)} from your {place}" for place, names in places.items() if names)
    foresee = partial(forecast, field, Play(card, play.bargain, play.target, offered))
    return Step(
        options if len(offered) < actions.MAX_OFFERED else (),
        True,
        f"To play {card.name} you {fate}: {given}.",
        option("", f"Play {card.name}", foresee, play.price, _price(play)),
        many,
        title=title,
    )


def _offering(field: Field, token: str, offering: Offering) -> Option:
    worth = f"Counts for {offering.card.cost}."
    if offering.piece is None:
        return Option(token, f"{offering.card.name} (graveyard)", note=worth)
    soul = next(soul for soul in field.own if soul.piece is offering.piece)
    return Option(token, soul.label, warning="leaves the battlefield", note=worth)
